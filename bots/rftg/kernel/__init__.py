"""What the heuristic and the net's inputs share, and the hooks for search and training."""
