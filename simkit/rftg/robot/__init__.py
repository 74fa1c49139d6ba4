"""The solitaire robot's values, and how a study tunes them. Its rules are in the kernel."""
