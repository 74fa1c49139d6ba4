"""A position's JSON values as a table. Nothing unchecked reaches the kernel."""

import functools
import json
from pathlib import Path
from typing import Any

from simkit.core.errors import InputError, mistakes_at
from simkit.core.files.validation import validate
from simkit.core.names import look_up
from simkit.frontiers.catalog import ACTIONS
from simkit.frontiers.kernel.actions import note_full_mats
from simkit.frontiers.kernel.flow import advance
from simkit.frontiers.kernel.invariants import Fault, first_fault
from simkit.frontiers.kernel.powers import refresh_powers
from simkit.frontiers.kernel.rules import ANY_KIND
from simkit.frontiers.kernel.setup import set_out, stack_size
from simkit.frontiers.kernel.table import (
    Colony,
    Ending,
    Phase,
    Player,
    Step,
    Table,
    Zone,
    colony_of,
    disk_count,
)
from simkit.frontiers.positions.goals import read_goals
from simkit.frontiers.positions.keys import FORMAT, Position, Seat
from simkit.frontiers.positions.progress import kind_bit, read_progress
from simkit.frontiers.ruleset import Ruleset
from simkit.frontiers.settings import read_settings
from simkit.frontiers.tiles.tile import KIND_NAMES


@functools.lru_cache(maxsize=32)
def _ruleset(scenario: str) -> Ruleset:
    settings = read_settings(json.loads(scenario))
    if settings.card_file:
        raise InputError("a position's scenario names no file; list changed tiles under 'cards'")
    return Ruleset.from_settings(settings, Path())


class _Reader:
    def __init__(self, ruleset: Ruleset, position: Position) -> None:
        self.position, self.catalog, self.rules = position, ruleset.catalog, ruleset.rules
        self.table = Table()
        set_out(self.table, self.rules, position.key)

    def _development(self, name: str) -> int:
        tile = self.catalog.number(name)
        if not self.rules.world_count < tile <= self.rules.last_development:
            raise InputError(f"{name!r} is not a development")
        return tile

    def set_sides(self) -> None:
        """A pair shows the side that is named or built, and otherwise the first game's."""
        built = (name for seat in self.position.players for name in seat.developments)
        with mistakes_at("sides"):
            shown = set(map(self._development, self.position.sides))
        shown |= set(map(self.catalog.find, built))
        for tile in range(self.rules.world_count + 1, self.rules.last_development + 1):
            printed = self.rules.tiles[tile]
            if printed.reverse and {tile, printed.reverse} <= shown:
                names = " and ".join(map(repr, self.catalog.named([tile, printed.reverse])))
                raise InputError(f"{names} are the two sides of one tile")
            hidden = printed.reverse in shown or (printed.side == 2 and tile not in shown)
            self.table.stock[tile] = (
                0 if printed.reverse and hidden else stack_size(self.rules, tile)
            )

    def take_world(self, name: str, zone: Zone, holders: int) -> int:
        """Out of the bag."""
        tile, table = self.catalog.number(name), self.table
        if self.rules.world_count < tile <= self.rules.last_development:
            raise InputError(f"{name!r} is not a world")
        if table.zones[tile] > Zone.BAG:
            raise InputError(f"{name!r} is in two places")
        if self.rules.tiles[tile].is_home and zone not in (Zone.COLONY, Zone.REPLACED):
            raise InputError(f"{name!r} is a home colony")
        table.zones[tile], table.holders[tile] = zone, holders
        return tile

    def _colony(self, player: Player, name: str) -> Colony:
        tile = self.catalog.number(name)
        if self.table.zones[tile] != Zone.COLONY or self.table.holders[tile] != 1 << player.seat:
            raise InputError(f"{name!r} is not one of its colonies")
        return colony_of(player, tile)

    def _take_good(self, kind: int) -> int:
        if self.table.goods[kind] == 0:
            raise InputError(f"the supply has too few {KIND_NAMES[kind]} goods")
        self.table.goods[kind] -= 1
        return kind

    def _read_colonies(self, player: Player, seat: Seat) -> None:
        for colony, name in zip(player.colonies, seat.colonies, strict=False):
            colony.tile = self.take_world(name, Zone.COLONY, 1 << player.seat)
            self.table.colonist_pool -= self.rules.tiles[colony.tile].colonists
        player.colony_count = len(seat.colonies)

    def _read_explored(self, player: Player, seat: Seat) -> None:
        for index, name in enumerate(seat.explored):
            player.explored[index] = self.take_world(name, Zone.EXPLORED, 1 << player.seat)
        player.explored_count = len(seat.explored)

    def _read_developments(self, player: Player, seat: Seat) -> None:
        table = self.table
        for index, name in enumerate(seat.developments):
            tile = player.developments[index] = self._development(name)
            if table.stock[tile] == 0 or table.holders[tile] & (1 << player.seat):
                raise InputError(f"no copy of {name!r} is left for this seat")
            table.stock[tile] -= 1
            table.holders[tile] |= 1 << player.seat
            player.spaces += self.rules.tiles[tile].spaces
        player.development_count = len(seat.developments)

    def _read_goods(self, player: Player, seat: Seat) -> None:
        for name in dict.fromkeys(seat.goods):
            colony = self._colony(player, name)
            printed = self.rules.tiles[colony.tile].kind
            kind = kind_bit(seat.goods[name]) if isinstance(seat.goods, dict) else printed
            if kind == ANY_KIND:
                raise InputError(f"say which kind is on {name!r}, with a table of names and kinds")
            if kind & printed == 0:
                raise InputError(f"{name!r} cannot hold that good")
            colony.good = colony.good or self._take_good(kind)

    def _read_stockpile(self, player: Player, seat: Seat) -> None:
        for kind in seat.stockpile.goods:
            player.stocked_goods[self._take_good(kind_bit(kind))] += 1
        for name in seat.stockpile.worlds:
            self.take_world(name, Zone.STOCKPILE, 1 << player.seat)
        player.stocked_worlds = len(seat.stockpile.worlds)
        player.stocked_credits = seat.stockpile.credits

    def _read_offered(self, player: Player, seat: Seat) -> None:
        homes = [*map(self.catalog.number, seat.offered), 0, 0]
        if not all(self.rules.tiles[home].is_home for home in homes if home):
            raise InputError("only home colonies can be offered")
        player.offered[:] = homes[:2]

    def _read_home(self, player: Player, seat: Seat) -> None:
        player.home = self.catalog.number(seat.home) if seat.home else player.colonies[0].tile

    def _read_actions(self, player: Player, seat: Seat) -> None:
        for name in seat.actions:
            action = ACTIONS[look_up("action", name, ACTIONS)]
            if action == (Phase.RETREAT if self.rules.has_goals else Phase.CHART):
                raise InputError(
                    f"{name!r} is not in play {'with' if self.rules.has_goals else 'without'} goals"
                )
            if self.table.selected & (1 << action):
                raise InputError(f"{name!r} is selected twice")
            player.actions |= 1 << action
            self.table.selected |= 1 << action

    def _read_placed(self, player: Player, seat: Seat) -> None:
        for name in seat.placed:
            if self.catalog.number(name) in player.developments:
                player.new_development = self.catalog.number(name)
            else:
                self._colony(player, name).fresh = True
        player.changed = bool(seat.placed or seat.replaced)

    def _read_replaced(self, player: Player, seat: Seat) -> None:
        for name in seat.replaced:
            self.take_world(name, Zone.REPLACED, 1 << player.seat)

    def _read_produced(self, player: Player, seat: Seat) -> None:
        for name in seat.produced:
            self._colony(player, name).produced = True

    def _read_kind(self, player: Player, seat: Seat) -> None:
        player.kind = kind_bit(seat.kind) if seat.kind else 0

    def read_seat(self, number: int, seat: Seat) -> None:
        """The pools keep what the seats do not have."""
        player = self.table.players[number]
        player.credits, player.chips, player.colonists = seat.credits, seat.chips, seat.colonists
        player.picks = seat.picks
        self.table.chip_pool -= seat.chips
        self.table.colonist_pool -= seat.colonists
        keys = ["colonies", "explored", "developments", "goods", "stockpile", "offered", "home"]
        within = ["placed", "replaced", "produced", "kind"]
        for key in [*keys, "actions", *within]:
            with mistakes_at(f"players[{number}].{key}"):
                if key in within and getattr(seat, key) and self.position.progress is None:
                    raise InputError("needs an action in 'progress'")
                getattr(self, f"_read_{key}")(player, seat)
        if self.table.colonist_pool < 0:
            raise InputError(f"players: the game has only {self.rules.colonist_pool} colonists")

    def read_track(self) -> None:
        """The disks that have selected are those in front."""
        table, disks = self.table, disk_count(self.rules)
        track = self.position.track or table.track[:disks]
        if sorted(track) != sorted(table.track[:disks]):
            raise InputError(f"track: give the seat of each disk, such as {table.track[:disks]}")
        table.track[:disks] = track
        table.disk = table.selected.bit_count()
        for seat, given in enumerate(self.position.players):
            if len(given.actions) != track[: table.disk].count(seat):
                raise InputError(f"players[{seat}].actions: disks select in the track's order")


def read_table(data: Any) -> tuple[Ruleset, Table]:
    """The table stands at its next decision."""
    if isinstance(data, dict) and isinstance(data.get("format"), int) and data["format"] > FORMAT:
        raise InputError(f"format: this simkit reads positions of format {FORMAT}; upgrade it")
    position = validate(Position, data)
    with mistakes_at("scenario"):
        ruleset = _ruleset(json.dumps({"players": len(position.players), **position.scenario}))
    if ruleset.rules.players != len(position.players):
        raise InputError(f"players: the scenario has {ruleset.rules.players} seats")
    reader = _Reader(ruleset, position)
    table = reader.table
    table.round, table.produce_credits = position.round, position.produce_credits
    table.phase, table.step = Phase.SELECT, Step.NEXT_DISK
    reader.set_sides()
    for number, seat in enumerate(position.players):
        reader.read_seat(number, seat)
    reader.read_track()
    with mistakes_at("goals"):
        read_goals(ruleset, table, position)
    if position.progress is not None:
        with mistakes_at("progress"):
            for name in position.progress.center:
                reader.take_world(name, Zone.CENTER, 0)
            read_progress(ruleset, table, position.progress)
    else:
        for player in table.players[: ruleset.rules.players]:
            refresh_powers(table, player)
    table.ending = Ending.COLONISTS * position.colonists_ran_low
    table.ending |= Ending.CHIPS * (table.chip_pool <= 0)
    note_full_mats(table)
    table.phase = Phase.OVER if position.over else table.phase
    table.pause = True
    if not first_fault(table):
        table.pause = False
        advance(table)
    if fault := first_fault(table):
        raise InputError(f"not a legal position: {Fault(fault).name.lower().replace('_', ' ')}")
    return ruleset, table
