"""Cards and goals, as CSV files."""
