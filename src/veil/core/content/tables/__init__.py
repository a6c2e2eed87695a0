"""Random tables: their entries, their ranges, and pasting one."""
