"""Text for a person who plays at the terminal."""

import os
import shutil
import textwrap

import click

NARROWEST, WIDEST = 40, 120


def width() -> int:
    """That of a line."""
    return max(NARROWEST, min(WIDEST, shutil.get_terminal_size((100, 0)).columns - 1))


def say(*lines: str, bold: str = "", hanging: bool = False) -> None:
    """Print each, folded. The rest of an indented line, or if asked of any, hangs under its start.

    `bold` is a part that a terminal makes stand out.
    """
    plain = not bold or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    for line in "\n".join(lines).split("\n"):
        start = len(line) - len(line.lstrip(" 0123456789"))
        indent = " " * (start + 4) * (hanging or line.startswith(" "))
        text = textwrap.fill(line, width(), subsequent_indent=indent, break_on_hyphens=False)
        click.echo(text if plain else text.replace(bold, click.style(bold, bold=True), 1))
