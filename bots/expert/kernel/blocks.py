"""A game's inputs to the net, as named blocks of rows.

A weights file keeps its rows by block. So a block may grow at its end, and a new one may follow the
others of its group, and older files still play as they did. No other change is allowed.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

Sizes = Mapping[str, int]
"""The number of rows in each block, by name and in order."""


class Block(int):
    """To kernel code it is a constant: the block's first row."""

    name: str
    size: int

    def __new__(cls, first_row: int, name: str, size: int) -> Self:
        block = super().__new__(cls, first_row)
        block.name, block.size = name, size
        return block


@dataclass(frozen=True)
class Inputs:
    """The blocks of each group. A block has no spare rows at its end, and a name of its own."""

    card: Sizes
    """What a card does, wherever it is."""
    empire: Sizes
    """Of any seat. A rival's inputs go on with `rival`, and the mover's with `table`."""
    rival: Sizes
    table: Sizes
    item: Sizes
    """One card in hand, or one option."""
    steps: int
    """The kinds of decision."""

    def __getitem__(self, name: str) -> Block:
        rival, own = {**self.empire, **self.rival}, {**self.empire, **self.table}
        for sizes in (self.card, rival, own, self.item):
            if name in sizes:
                return Block(first_rows(sizes)[name], name, sizes[name])
        raise KeyError(name)


def first_rows(sizes: Sizes) -> dict[str, int]:
    """Where each block begins."""
    counts = list(sizes.values())
    return {name: sum(counts[:place]) for place, name in enumerate(sizes)}
