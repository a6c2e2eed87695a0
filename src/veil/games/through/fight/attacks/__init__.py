"""One attack, from its target to the blow or the maneuver."""
