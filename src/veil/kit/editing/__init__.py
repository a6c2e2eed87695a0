"""Two people's edits of one thing, put together."""
