"""The one pass over a run that answers every question."""
