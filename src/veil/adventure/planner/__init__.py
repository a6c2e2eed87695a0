"""The planner: a bot that tries its moves out on the real engine, and knows no game."""
