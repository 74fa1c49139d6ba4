"""A run's folder: its manifest, shards, seals and lock."""
