"""What the built-in bots know of Race for the Galaxy."""
