"""Triggers in play: what they remember, what they can see, and the order in which they fire."""
