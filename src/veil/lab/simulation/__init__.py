"""Many runs by bots on the real engine, and what they came to."""
