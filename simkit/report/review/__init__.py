"""The page of `simkit review`."""
