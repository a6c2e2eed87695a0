"""Play that needs no person: bots and the automatic GM."""
