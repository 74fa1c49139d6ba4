"""Long runs that measure the engine or hunt for its faults."""
