"""The editor of a table's own pack. Its forms and cards are derived from the pack's types."""
