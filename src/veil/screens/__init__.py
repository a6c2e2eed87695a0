"""Internal: what a seat sees. It needs no server and no database."""
