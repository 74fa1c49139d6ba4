"""Cards and goals as data, and which of them a scenario plays with."""
