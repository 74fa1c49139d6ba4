"""Text for a person who plays at the terminal."""

import shutil
import textwrap

NARROWEST, WIDEST = 40, 120


def say(*lines: str) -> None:
    """Print each, folded to the terminal's width. One that is indented hangs under its start."""
    width = max(NARROWEST, min(WIDEST, shutil.get_terminal_size((100, 0)).columns - 1))
    for line in "\n".join(lines).split("\n"):
        indent = " " * (len(line) - len(line.lstrip(" 0123456789")) + 2) * line.startswith(" ")
        print(textwrap.fill(line, width, subsequent_indent=indent, break_on_hyphens=False))
