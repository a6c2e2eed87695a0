"""Keeping an open page current, by working out only what has changed."""
