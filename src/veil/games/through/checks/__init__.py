"""Rolling under a stat, and its exact odds."""
