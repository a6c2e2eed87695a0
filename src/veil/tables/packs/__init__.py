"""A table's packs: the game that they make, and working on the table's own."""
