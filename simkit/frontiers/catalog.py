"""The numbers that the kernel gives tiles, powers and options, and their names."""

from collections.abc import Iterable, Sequence

from simkit.core.base.catalog import BaseCatalog
from simkit.core.decision import Option
from simkit.core.errors import unknown
from simkit.core.names import name_key
from simkit.frontiers.kernel.options import Move, argument_of, move_of
from simkit.frontiers.kernel.rules import MAX_TILE_POWERS
from simkit.frontiers.kernel.table import Phase
from simkit.frontiers.tiles.goal_tiles import GoalTile
from simkit.frontiers.tiles.tile import KIND_NAMES, Tile

ACTIONS = {phase.name.lower(): phase for phase in Phase if Phase.SELECT < phase < Phase.OVER}


def action_names(actions: int) -> tuple[str, ...]:
    """Those of a set of bits."""
    return tuple(name for name, phase in ACTIONS.items() if actions & (1 << phase))


class Catalog(BaseCatalog[Tile]):
    """Tiles are numbered from 1: the bag's worlds, then developments, then home colonies.

    Within each they go by name, so that the order of a sheet's rows changes no game.
    """

    def __init__(self, tiles: Iterable[Tile], goals: Sequence[GoalTile]) -> None:
        super().__init__(tiles)
        ordered = sorted(
            self.cards.values(), key=lambda t: (bool(t.home), t.type == "development", t.name)
        )
        self.numbered = dict(enumerate(ordered, start=1))
        self.names += [tile.name for tile in ordered]
        self.goal_names = [goal.name for goal in goals]
        self._numbers = {name_key(tile.name): number for number, tile in self.numbered.items()}

    def find(self, name: str) -> int:
        """A tile's number, or 0 if the set lacks it."""
        return self._numbers.get(name_key(name), 0)

    def number(self, name: str) -> int:
        """A tile's number."""
        if not self.find(name):
            raise unknown("tile", name[:100], self.cards)
        return self.find(name)

    def use(self, number: int) -> Option:
        """The option that uses a power."""
        tile, index = divmod(number, MAX_TILE_POWERS)
        powers = self.numbered[tile].powers
        repeats = powers[: index + 1].count(powers[index])
        detail = powers[index].text + f":power {repeats}" * (repeats > 1)
        return Option("use", self.names[tile], detail)

    def _read_option(self, code: int) -> Option:
        move, argument = Move(move_of(code)), argument_of(code)
        kind = move.name.lower()
        if move <= Move.SPEND:
            return Option(kind, self.names[argument])
        if move == Move.USE:
            return self.use(argument)
        if move == Move.ACTION:
            return Option(kind, None, Phase(argument).name.lower())
        if move == Move.KIND:
            return Option(kind, None, KIND_NAMES[argument])
        if move == Move.TAX:
            return Option("stockpile", None, str(argument))
        return Option(kind, None, self.goal_names[argument] if move <= Move.REVEAL else None)
