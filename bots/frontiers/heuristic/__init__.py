"""The `heuristic` bot's judgement of New Frontiers, as kernel code."""
