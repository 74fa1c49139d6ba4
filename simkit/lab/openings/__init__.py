"""`simkit openings`: forcing each action in turn, and judging the results."""
