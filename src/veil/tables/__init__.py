"""Internal: seats, the log of commands, undo and storage, for any game on the protocol."""
