"""The questions that only New Frontiers has."""
