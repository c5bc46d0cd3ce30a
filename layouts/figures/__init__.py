"""Pure functions from results to pictures. They need no server."""
