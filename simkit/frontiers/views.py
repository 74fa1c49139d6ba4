"""What everyone at the table can see, by name."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from simkit.core.base.views import BaseView
from simkit.frontiers.catalog import action_names
from simkit.frontiers.kernel.scoring import score_of, stocked_goods
from simkit.frontiers.kernel.table import Table, Zone, disk_count
from simkit.frontiers.ruleset import Ruleset
from simkit.frontiers.terminal.guide import points_of
from simkit.frontiers.tiles.tile import KIND_NAMES, Tile


@dataclass(frozen=True)
class Empire:
    """One seat, as all can see it."""

    seat: int
    colonies: tuple[str, ...]
    developments: tuple[str, ...]
    explored: tuple[str, ...]
    goods: Mapping[str, str]
    """The kind of good on each colony that has one."""
    credits: int
    chips: int
    colonists: int
    """Those unused."""
    spaces: int
    """That its developments cover."""
    military: int
    """General Military only."""
    score: int
    """Without a goal that is face down."""
    actions: tuple[str, ...]
    """Those that it has selected in this round."""
    stockpile: Mapping[str, int]
    """Its `goods`, `worlds` and `credits`."""

    @property
    def tableau(self) -> tuple[str, ...]:
        """Its colonies, then its developments."""
        return self.colonies + self.developments

    @property
    def _headline(self) -> str:
        facts = [f"chips {self.chips}", f"credits {self.credits}", f"colonists {self.colonists}"]
        facts += [f"Military {self.military}", f"mat spaces {self.spaces}"]
        facts += [f"stockpiled {item} {count}" for item, count in self.stockpile.items() if count]
        return f"Seat {self.seat}: {self.score} VP ({', '.join(facts)})"

    def __str__(self) -> str:
        rows = {
            "colonies": [name + "*" * (name in self.goods) for name in self.colonies],
            "developments": self.developments,
            "explored": self.explored,
        }
        lines = (f"  {title}: {', '.join(names)}" for title, names in rows.items() if names)
        return "\n".join([self._headline, *lines])


class TableView(BaseView[Tile, Empire]):
    """The public part of a position."""

    _ruleset: Ruleset
    _table: Table

    @property
    def track(self) -> tuple[int, ...]:
        """The seat of each disk on the priority track."""
        return tuple(self._table.track[: disk_count(self._ruleset.rules)])

    @property
    def selected(self) -> tuple[str, ...]:
        """The actions selected so far in this round."""
        return action_names(self._table.selected)

    @property
    def center(self) -> tuple[str, ...]:
        """The worlds left to pick in an Explore action."""
        return self._worlds_in(Zone.CENTER)

    @property
    def bag(self) -> tuple[str, ...]:
        """By name, since it has no order."""
        return self._worlds_in(Zone.BAG)

    @property
    def developments(self) -> Mapping[str, int]:
        """How many of each are left on the mats."""
        return {name: n for name, n in zip(self._names, self._table.stock, strict=False) if n}

    @property
    def chip_pool(self) -> int:
        """The VP chips left."""
        return max(0, self._table.chip_pool)

    @property
    def colonist_pool(self) -> int:
        """The colonists left."""
        return self._table.colonist_pool

    @property
    def produce_credits(self) -> int:
        """Those on the Produce tile."""
        return self._table.produce_credits

    @property
    def goals(self) -> Mapping[str, str]:
        """Those that are face up, and what each scores."""
        goals = self._table.goals
        tiles = (self._ruleset.goals[n] for n in goals.order[: goals.in_play - goals.face_down])
        return {tile.name: tile.text for tile in tiles}

    @property
    def _names(self) -> list[str]:
        return self._ruleset.catalog.names

    def _worlds_in(self, zone: Zone) -> tuple[str, ...]:
        zones = zip(self._names, self._table.zones, strict=False)
        return tuple(name for name, found in zones if found == zone)

    def _empire(self, seat: int) -> Empire:
        player = self._table.players[seat]
        named, goals = self._ruleset.catalog.named, self._table.goals
        colonies = player.colonies[: player.colony_count]
        return Empire(
            seat=player.seat,
            colonies=named(colony.tile for colony in colonies),
            developments=named(player.developments[: player.development_count]),
            explored=named(player.explored[: player.explored_count]),
            goods={self._names[c.tile]: KIND_NAMES[c.good] for c in colonies if c.good},
            credits=player.credits,
            chips=player.chips,
            colonists=player.colonists,
            spaces=player.spaces,
            military=player.military,
            score=score_of(self._table, player, goals.in_play - goals.face_down),
            actions=action_names(player.actions),
            stockpile={
                "goods": stocked_goods(player),
                "worlds": player.stocked_worlds,
                "credits": player.stocked_credits,
            },
        )

    def _points(self, seat: int) -> Counter[str]:
        return points_of(self._ruleset, self._table, seat)

    def _headline(self, viewer: int | None) -> str:
        goals = self._table.goals
        lines = [
            f"Round {self.round}, {self.phase}; {self.chip_pool} chips and {self.colonist_pool}"
            f" colonists left; credits on Produce {self.produce_credits}",
            f"Priority: seats {', '.join(map(str, self.track))}"
            + f"; selected {', '.join(self.selected)}" * bool(self.selected),
            *(f"Goal: {name}, {text}" for name, text in self.goals.items()),
        ]
        if goals.face_down:
            keeper = goals.keepers[goals.in_play - 1]
            tile = self._ruleset.goals[goals.order[goals.in_play - 1]]
            shown = f": {tile.name}, {tile.text}" * (viewer in (None, keeper))
            lines.append(f"Seat {keeper} has a goal face down{shown}")
        return "\n".join(lines)

    def _text(self, viewer: int | None) -> str:
        return "\n".join([self._headline(viewer), *map(str, self.players), "(* has a good)"])

    def _unplaced(self, seat: int, viewer: int | None) -> tuple[str, tuple[str, ...]]:
        return "explored worlds", self._empire(seat).explored
