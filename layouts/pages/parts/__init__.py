"""The settings, actions and controls that several pages share."""
