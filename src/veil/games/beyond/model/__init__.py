"""The state, the content and the rule values."""
