"""The language in which a card's powers are written."""
