"""The pages of `simkit analyze` and `simkit replay --explain`."""
