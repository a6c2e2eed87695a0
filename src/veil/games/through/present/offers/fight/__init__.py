"""What a fight offers."""
