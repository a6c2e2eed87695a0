"""Foes in either game: mustering them, their plans and their intents."""
