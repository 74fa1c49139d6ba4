"""One variant's observation array and action space."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from simkit.core.base.bindings import Bindings, Table
from simkit.core.base.catalog import BaseCatalog
from simkit.core.errors import EngineError
from simkit.core.kernel.encoding import (
    MAX_LENGTH,
    NO_ACTION,
    NUMBER_BYTES,
    STRETCH_BYTES,
    Layout,
    Writer,
)

Array = NDArray[np.float32]
Mask = NDArray[np.bool_]
ONE = ("",)
"""The labels of a block that is one number."""


class Encoding(ABC):
    """What each number of the observation array means, and which option each action is."""

    version: ClassVar[int]
    """It changes whenever a number or an action moves, or changes its meaning."""
    decisions: ClassVar[tuple[str, ...]]
    """Every kind of decision that the game has."""
    _first_by_seat: ClassVar[IntEnum]
    """The first of the blocks that have a row for each seat."""

    def __init__(
        self, kernel: Bindings, catalog: BaseCatalog[Any], rules: Any, goals: Sequence[str]
    ) -> None:
        self._kernel, self._catalog, self._rules, self._goals = kernel, catalog, rules, goals
        self._names = sorted(catalog.cards)
        self._layout = layout = Layout()
        places = {name: place for place, name in enumerate(self._names)}
        for card, name in enumerate(catalog.names[1:], start=1):
            layout.names[card] = places[name]
        for place, kind in enumerate(self.decisions):
            layout.kinds[kernel.steps[kind.upper()]] = place
        self._blocks: dict[str, slice] = {}
        self.labels = tuple(self._lay_out_blocks())
        """A name for each number of the array."""
        self.actions = tuple(self._number_actions())
        """The text of each action's option."""
        layout.size, layout.action_count = len(self.labels), len(self.actions)
        assert max(layout.size, layout.action_count) <= MAX_LENGTH
        assert layout.size * NUMBER_BYTES >= STRETCH_BYTES

    @property
    def blocks(self) -> dict[str, slice]:
        """Where each block lies in the array."""
        return self._blocks.copy()

    @abstractmethod
    def _block_labels(self) -> Mapping[IntEnum, Sequence[str]]:
        """For each of the kernel's blocks, in order; none for one that this variant lacks."""

    @abstractmethod
    def _option_codes(self) -> Iterable[int]:
        """Those of all the options that this variant could offer."""

    def _cards_by_name(self) -> list[int]:
        """The kernel's numbers, in an order that does not depend on a sheet's."""
        names = self._catalog.names
        return sorted(range(1, len(names)), key=names.__getitem__)

    def _lay_out_blocks(self) -> list[str]:
        labels: list[str] = []
        seats = ["own", *(f"rival_{row}" for row in range(1, self._rules.players))]
        for block, parts in self._block_labels().items():
            name, start = block.name.lower(), len(labels)
            self._layout.starts[block], self._layout.widths[block] = start, len(parts)
            for seat in seats if block >= self._first_by_seat else [""]:
                labels += (":".join(filter(None, (name, seat, part))) for part in parts)
            if parts:
                self._blocks[name] = slice(start, len(labels))
        return labels

    def _number_actions(self) -> dict[str, int]:
        """Options with the same text, such as two copies of a card, are one action."""
        numbers: dict[str, int] = {}
        by_code = np.ctypeslib.as_array(self._layout.actions)
        by_code[:] = NO_ACTION
        for code in self._option_codes():
            by_code[code] = numbers.setdefault(str(self._catalog.option(code)), len(numbers))
        return numbers

    def _view(self, table: Table, seat: int) -> tuple[Array, Mask]:
        """A seat's array and its mask."""
        array, mask = np.empty(len(self.labels), np.float32), np.zeros(len(self.actions), np.bool_)
        writer = Writer()
        writer.layout, writer.array, writer.mask = self._layout, array.ctypes.data, mask.ctypes.data
        self._kernel.write_view(table, seat, writer)
        if writer.incomplete:
            options = map(self._catalog.option, table.options[: table.option_count])
            missing = sorted(set(map(str, options)) - set(self.actions))
            raise EngineError(f"the action space lacks {', '.join(missing)}")
        return array, mask

    def __repr__(self) -> str:
        sizes = f"{len(self.labels):,} numbers, {len(self.actions):,} actions"
        return f"<Encoding, version {self.version}: {sizes}>"
