"""Compiled code that every game shares."""
