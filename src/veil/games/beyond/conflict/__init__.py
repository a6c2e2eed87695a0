"""Rounds and turns against foes."""
