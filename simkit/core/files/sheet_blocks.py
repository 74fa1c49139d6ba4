"""Telling a sheet's headers and titles from its rows of cards or tiles."""

import difflib
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from simkit.core.files.cells import MAX_NAME_LENGTH
from simkit.core.files.grids import HEADER_ROWS, Line
from simkit.core.names import name_key

DELIMITERS = ",;\t|"
_MAX_TITLES = 5
"""Rows of one cell between two blocks. Any more are a list of names."""
_MISSPELLED = 0.85
"""A text that is this much like a published name is taken for that name."""


class Block(NamedTuple):
    """A header and the rows under it."""

    header: Line
    rows: list[Line]


def heading_key(text: str) -> str:
    """`start_world` for `Start world`, `START-WORLD` and so on."""
    return "_".join(re.findall(r"[^\W_]+", text.casefold()))


def _has_number(texts: Iterable[str]) -> bool:
    return any(re.fullmatch(r"\s*[+-]?\d+([.,]0+)?\s*", text) for text in texts)


def _follows(line: Line, above: Line) -> bool:
    return line.number == above.number + 1


class BlockFinder:
    """Finds the blocks of a sheet, by its columns and by the names and types of its pieces."""

    def __init__(self, columns: Sequence[str], names: Iterable[str], types: Iterable[str]) -> None:
        self.columns, self._name_column = columns, columns[0]
        self._names, self._types = set(map(name_key, names)), set(types)

    def _headings(self, line: Line) -> set[str]:
        return set(map(heading_key, line.texts().values())).intersection(self.columns)

    def most_headings(self, lines: Sequence[Line]) -> int:
        """How many columns the likeliest header names."""
        return max((len(self._headings(line)) for line in lines[:HEADER_ROWS]), default=0)

    def _is_name(self, key: str) -> bool:
        return key in self._names or (
            len(key) <= MAX_NAME_LENGTH
            and heading_key(key) not in self.columns
            and bool(difflib.get_close_matches(key, self._names, 1, _MISSPELLED))
        )

    def is_piece(self, line: Line) -> bool:
        """Whether a row gives a published name or a type, and so is no title."""
        texts = list(line.texts().values())
        if len(texts) == 1 and _has_number(parts := re.split(f"[{DELIMITERS}]", texts[0])):
            texts = parts  # It was typed with another delimiter than the rest.
        keys = [name_key(text) for text in texts]
        return (len(keys) > 1 and not self._types.isdisjoint(keys)) or any(map(self._is_name, keys))

    def _is_header(self, line: Line) -> bool:
        headings = self._headings(line)
        return (self._name_column in headings or len(headings) > 1) and not self.is_piece(line)

    def _sure_header(self, lines: Sequence[Line]) -> int | None:
        """The place of the first header that cannot be a title such as `Name, My cards`."""
        for place, line in enumerate(lines[:HEADER_ROWS]):
            headings = self._headings(line)
            if self._name_column in headings and self._is_header(line):
                following = lines[place + 1 : place + 2]
                if len(headings) > 1 or any(map(self.is_piece, following)):
                    return place
        return None

    def holds_pieces(self, lines: Sequence[Line]) -> bool:
        """Whether a worksheet is a list of pieces, with a header or without, and not just notes."""
        return self._sure_header(lines) is not None or any(
            _has_number(line.texts().values()) and self.is_piece(line)
            for line in lines[:HEADER_ROWS]
        )

    def first_header(self, lines: Sequence[Line]) -> int | None:
        """Its place among the lines."""
        if (place := self._sure_header(lines)) is not None:
            return place
        counts = [len(self._headings(line)) for line in lines[:HEADER_ROWS]]
        return counts.index(max(counts)) if any(counts) else None

    def _is_title(self, line: Line, header: Line) -> bool:
        """One cell of words, in a block's first column, left of it, or under `name`."""
        texts, headings = line.texts(), header.texts()
        if len(texts) != 1:
            return False
        ((index, text),) = texts.items()
        under_name = heading_key(headings.get(index, "")) == self._name_column
        placed = under_name or index not in headings or index == min(headings)
        return placed and any(map(str.isalpha, text)) and not self.is_piece(line)

    def _is_banner(self, line: Line, header: Line) -> bool:
        """A title that is merged across all of a block's columns, of which there are several."""
        headings = header.texts()
        across = [cell.filled for cell in line.cells[min(headings) : max(headings) + 1]]
        spans = 1 < len(headings) <= len(across) and all(across)
        return spans and self._is_title(line, header)

    def _drop_titles(self, block: Block, next_header: Line) -> None:
        """Take the next block's titles off the end of a block."""
        header, rows = block
        first = len(rows)
        while first > max(len(rows) - _MAX_TITLES, 0) and self._is_title(rows[first - 1], header):
            first -= 1
        if self._headings(header) == self._headings(next_header):
            # The header may only be repeated, so a title has to be set off by a blank row.
            while first < len(rows) and _follows(rows[first], rows[first - 1] if first else header):
                first += 1
        del rows[first:]

    def blocks(self, lines: Sequence[Line]) -> list[Block]:
        """The lines, of which the first is a header, without the titles of later blocks."""
        blocks = [Block(lines[0], [])]
        for line in lines[1:]:
            header, rows = blocks[-1]
            if self._is_header(line):
                self._drop_titles(blocks[-1], line)
                if not rows:  # It was the upper row of a header of two.
                    blocks.pop()
                blocks.append(Block(line, []))
            elif not self._is_banner(line, header):
                rows.append(line)
        return blocks
