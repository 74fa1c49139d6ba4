"""Compiled code of the built-in bots."""
