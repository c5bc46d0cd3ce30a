"""Everything on the screen. The mathematics is in `objectives`."""
