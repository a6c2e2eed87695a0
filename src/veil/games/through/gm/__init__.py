"""The GM's foes, and the GM's last word on anything."""
