"""The playtest report: studies of a game, their findings, and the page that shows them."""
