"""Journeys: maps dealt from a seed, the way across them, and the rewards won on it."""
