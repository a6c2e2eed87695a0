"""The Baize, its hands, and the effects that they pay for."""
