"""Internal: what both games do alike, a module for each job. `model` says what it asks of them.

A game keeps its own events, since they are stored, and finishes the commands that begin here.
"""
