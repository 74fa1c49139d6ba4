"""The `heuristic` bot."""

from .random_bot import RandomBot


class HeuristicBot(RandomBot):
    """Judges cards by their cost, points and powers in its own position."""
