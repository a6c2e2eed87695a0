"""Internal: what both games do alike."""
