"""Tables as aligned text. Nothing is cut, wrapped or read as markup."""

import re
from collections.abc import Collection, Sequence

from rich.cells import cell_len

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def _visible(text: str) -> str:
    return _CONTROL.sub(lambda match: repr(match[0])[1:-1], text)


def text_table(
    columns: Sequence[str], rows: Sequence[Sequence[str]], right: Collection[int] = ()
) -> str:
    """A header, a rule and a line for each row. `right` numbers the columns aligned right."""
    cells = [[_visible(cell) for cell in row] for row in (columns, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])

    def padded(number: int, cell: str) -> str:
        space = " " * (widths[number] - cell_len(cell))
        return space + cell if number in right else cell + space

    return "\n".join("  ".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in cells)
