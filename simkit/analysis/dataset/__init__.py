"""Opening a run: its tables, SQL on them, replays, and what a reader must know of it."""
