"""A fight, from the declaring of actions to the last blow."""
