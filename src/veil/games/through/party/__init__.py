"""Characters, their growth, their gear and their vitals."""
