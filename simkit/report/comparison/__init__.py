"""The page of `simkit compare`."""
