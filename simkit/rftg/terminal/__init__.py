"""The card game as a person at the terminal is told it."""
