"""The page of `simkit difficulty`."""
