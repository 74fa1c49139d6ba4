"""Tuning a solitaire opponent to a win rate, for a bot or for a person with a history of games."""
