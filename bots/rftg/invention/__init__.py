"""Random powers and cards, composed from every part of the language."""
