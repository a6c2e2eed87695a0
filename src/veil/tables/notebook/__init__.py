"""What a table writes and pictures beside its log. Undo never reaches it."""
