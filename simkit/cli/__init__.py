"""The `simkit` command."""

from simkit.cli.group import main

__all__ = ["main"]
