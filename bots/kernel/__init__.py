"""Compiled code for any game."""
