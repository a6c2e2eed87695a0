"""Internal: adventures, the automatic GM and bots, around either game."""
