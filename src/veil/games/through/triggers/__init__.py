"""G3: what Through tells the triggers, and what they can see."""
