"""The page of `simkit tournament`."""
