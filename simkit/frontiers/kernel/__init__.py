"""The rules of New Frontiers, as code that also compiles."""
