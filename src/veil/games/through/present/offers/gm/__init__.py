"""What only the GM is offered."""
