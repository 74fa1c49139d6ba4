"""The questions that a report asks of any game, by topic."""
