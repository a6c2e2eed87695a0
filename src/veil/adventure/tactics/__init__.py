"""How a bot plays each game, from its own view and options alone."""
