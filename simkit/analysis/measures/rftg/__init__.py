"""The questions that only Race for the Galaxy has."""
