"""Finding and seating the bots that a run names, and telling whether they have changed."""
