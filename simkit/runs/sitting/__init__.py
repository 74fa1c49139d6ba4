"""The games of a run that has a person at the terminal."""
