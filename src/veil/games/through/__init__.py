"""Through the Veil. Read in order: model, party, checks, fight, magic, death, gm, present."""
