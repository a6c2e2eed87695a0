"""Moves put into words, and the forms for commands that need answers."""
