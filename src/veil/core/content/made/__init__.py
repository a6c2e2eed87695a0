"""The pack that a table makes, an entry at a time, and the zip in which it travels."""
