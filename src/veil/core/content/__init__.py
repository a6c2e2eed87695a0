"""What people write: files, packs, rule values and scenes, and the reader of them all."""
