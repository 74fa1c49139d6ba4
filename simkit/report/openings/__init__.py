"""The page of `simkit openings`."""
