"""Internal: what both games stand on. Cards, dice, chance, packs and the game protocol."""
