"""The language in which a tile's powers are written."""
