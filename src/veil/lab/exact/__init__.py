"""Exact odds that belong to no one game."""
