"""A game that plays in a browser. `site` writes it, and `host` answers its pages."""
