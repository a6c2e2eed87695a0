"""Characters, what befalls them, and their gear."""
