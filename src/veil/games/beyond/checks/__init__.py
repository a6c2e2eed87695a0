"""Checks: the deck, the draw, and the decision that follows."""
