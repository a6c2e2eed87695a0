"""What a seat can do at any table, whichever game is played there."""
