"""Beyond the Veil. Read in this order: model, checks, hands, party, conflict, gm, present."""
