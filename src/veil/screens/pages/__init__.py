"""Whole pages and panels, as HTML. A route only finds the seat, and sends what these give."""
