"""An adventure's way from scene to scene."""
