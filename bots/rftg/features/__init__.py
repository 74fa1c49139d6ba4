"""The card game as the net's inputs, as kernel code."""
