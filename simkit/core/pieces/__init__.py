"""Cards and tiles as data: their rows, a designer's edits, and the language of powers."""
