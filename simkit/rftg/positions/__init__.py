"""A game's state as JSON."""
