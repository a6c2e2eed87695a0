"""A pack's goals, and the runs that decide them."""
