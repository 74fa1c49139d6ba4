"""Build tools. They are not installed."""
