"""The `heuristic` bot's judgement of the card game, as kernel code."""
