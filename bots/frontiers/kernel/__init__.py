"""The bots' compiled code for New Frontiers."""
