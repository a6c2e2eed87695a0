"""Rolling under a stat."""
