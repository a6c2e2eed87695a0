"""What the table page shows of play, and how offers are reached."""
