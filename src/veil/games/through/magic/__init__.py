"""Spells, and the effects that spells and items are made of."""
