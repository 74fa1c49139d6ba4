"""`simkit tournament`: each bot against each other, and their ratings."""
