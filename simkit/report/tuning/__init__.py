"""The page of `simkit tune`, and the solitaire robot's set-up card."""
