"""Dying, forgetting, and the compulsions that follow."""
