"""Beyond's share of the language of triggers (G3)."""
