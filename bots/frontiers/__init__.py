"""What the built-in bots know of New Frontiers."""
