"""What every request meets before its route: who sent it, how much, and how often."""
