"""What lets kernel code run as Python or as C: records, vectors, and the switch between the two."""
