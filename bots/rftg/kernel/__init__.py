"""The heuristic's judgement and the net's inputs, compiled."""
