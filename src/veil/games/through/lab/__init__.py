"""Exact odds and playtest questions."""
