"""Two tabletop role-playing games on one rules engine."""
