"""The page of `simkit train`."""
