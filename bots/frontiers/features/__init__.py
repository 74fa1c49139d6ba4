"""New Frontiers as the net's inputs, as kernel code."""
