"""The built-in bots. They register through the `simkit.bots` entry-point group."""
