"""The game's part of the table page. Screens ask only `regions`."""
