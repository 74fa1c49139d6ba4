"""Cards and tiles as rows of a sheet."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, Generic, Protocol, TypeVar

from simkit.core.errors import InputError, raise_all
from simkit.core.files.cells import NONE, cell_text, says
from simkit.core.pieces.language import Language, Power

Conflict = tuple[str, tuple[str, ...], str]
"""Its column, the other columns that it rests on, and what is wrong."""
_REMEMBERED_ROWS = 2048
_COUNTS = ("copies", "colonists")
"""Columns in which a blank is the usual number, so that `none` has to be read as 0."""


class Piece(Protocol):
    """A card or a tile."""

    @property
    def name(self) -> str: ...

    @property
    def copies(self) -> int: ...

    @property
    def kind(self) -> str | None: ...

    @property
    def type(self) -> str: ...

    @property
    def powers(self) -> tuple[Power, ...]: ...

    @property
    def text(self) -> str: ...

    @property
    def facts(self) -> str: ...

    def row(self) -> dict[str, Any]: ...


P = TypeVar("P", bound=Piece)


def printed_facts(
    kind: str | None, goods: str | None, family: str, cost: int, vp: int, marks: Sequence[str]
) -> str:
    """Such as `Rare windfall world, cost 2, 1 VP, Rebel`."""
    price = f"{'defense' if family == 'military world' else 'cost'} {cost}"
    return ", ".join([" ".join(filter(None, [kind, goods, family])), price, f"{vp} VP", *marks])


class Form(Generic[P]):
    """One game's columns: how each is read, and what may not go together."""

    def __init__(
        self,
        make: Callable[..., P],
        readers: Mapping[str, Callable[[str], Any]],
        language: Language,
        conflicts: Callable[[P], Iterable[Conflict]],
    ) -> None:
        self._make, self.language, self._conflicts = make, language, conflicts
        powers = {name: partial(language.parse_powers, at) for name, at in language.columns.items()}
        self._readers: dict[str, Callable[[str], Any]] = {**readers, **powers}
        self.columns, self.noun = tuple(self._readers), language.noun
        self._read_json = lru_cache(_REMEMBERED_ROWS)(lambda text: self.read(json.loads(text)))

    def read_cell(self, column: str, cell: Any) -> Any:
        """One cell's value."""
        if column != "name" and says(cell, NONE):
            cell = 0 if column in _COUNTS else ""
        return self._readers[column](cell_text(cell))

    def read_cells(self, row: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, InputError]]:
        """The values of the cells that can be read, and the mistakes in the others."""
        values, mistakes = {}, {}
        for column in self.columns:
            try:
                values[column] = self.read_cell(column, row.get(column))
            except InputError as error:
                mistakes[column] = error
        return values, mistakes

    def draft(self, row: Mapping[str, Any]) -> tuple[P, dict[str, InputError]]:
        """A piece that may break the rules, and the mistakes in the cells that it lacks."""
        (values, mistakes), timed = self.read_cells(row), self.language.columns
        powers = tuple(power for column in timed for power in values.pop(column, ()))
        unread = {column: None for column in mistakes if column not in timed}
        return self._make(**values, **unread, powers=powers), mistakes

    def read(self, row: Mapping[str, Any]) -> P:
        """Read cells keyed by `columns`. Each line of the error begins with the column at fault."""
        piece, mistakes = self.draft(row)
        conflicts = [
            f"{column}: {problem}"
            for column, others, problem in self._conflicts(piece)
            if mistakes.keys().isdisjoint([column, *others])
        ]
        raise_all([*(error.at(column) for column, error in mistakes.items()), *conflicts])
        return piece

    def read_resolved(self, row: Mapping[str, Any]) -> P:
        """A row of `Game.resolved`. An experiment's variants share most, so each is read once."""
        return self._read_json(json.dumps(row))
