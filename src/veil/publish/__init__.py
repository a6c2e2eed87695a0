"""A finished game as files to hand out."""
