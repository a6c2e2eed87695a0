"""The words of every prompt, option and form. `seats` gathers those of one seat."""
