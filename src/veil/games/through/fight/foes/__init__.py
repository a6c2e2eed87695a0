"""What foes plan, show and carry through."""
