"""Experiments that play more games. Nothing here names a game."""
