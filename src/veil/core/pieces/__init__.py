"""Cards, poker hands and dice."""
