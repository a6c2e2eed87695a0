"""The book of a game: one renderer for the Rules page, the published site and the PDF."""
