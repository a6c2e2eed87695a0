"""G3: what the rules tell the triggers, what they can see, and when they fire."""
