"""A table as JSON values, with tiles by name."""

from typing import Any

from simkit.frontiers.kernel.goals import ANY_GOAL
from simkit.frontiers.kernel.rules import GOAL_COUNT, MAX_TILE_POWERS
from simkit.frontiers.kernel.table import Ending, Phase, Player, Step, Table, Zone
from simkit.frontiers.positions.keys import FORMAT, TURN_FIELDS
from simkit.frontiers.ruleset import Ruleset
from simkit.frontiers.tiles.tile import KIND_NAMES
from simkit.frontiers.views import TableView

_KINDS = {bit: name for bit, name in KIND_NAMES.items() if name != "any"}


def _without_empty(keys: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value}


def _seat(view: TableView, player: Player) -> dict[str, Any]:
    table, names, empire = view._table, view._names, view._empire(player.seat)
    colonies = player.colonies[: player.colony_count]

    def held(zone: Zone) -> list[str]:
        return [
            name
            for tile, name in enumerate(names)
            if table.zones[tile] == zone and table.holders[tile] == 1 << player.seat
        ]

    stockpile = {
        "goods": [name for bit, name in _KINDS.items() for _ in range(player.stocked_goods[bit])],
        "worlds": held(Zone.STOCKPILE),
        "credits": player.stocked_credits,
    }
    placed = [*(colony.tile for colony in colonies if colony.fresh), player.new_development]
    plain = ("colonies", "developments", "explored", "goods", "credits", "chips", "colonists")
    return _without_empty(
        {
            **{key: getattr(empire, key) for key in (*plain, "actions")},
            "stockpile": _without_empty(stockpile),
            "home": names[player.home],
            "offered": [names[home] for home in player.offered if home],
            "picks": player.picks,
            "kind": _KINDS.get(player.kind),
            "placed": [names[tile] for tile in placed if tile],
            "replaced": held(Zone.REPLACED),
            "produced": [names[colony.tile] for colony in colonies if colony.produced],
        }
    )


def _goals(ruleset: Ruleset, table: Table) -> dict[str, Any]:
    goals, names = table.goals, ruleset.catalog.goal_names
    if not names:
        return {}
    kept = [
        {"name": names[goals.order[at]], "seat": goals.keepers[at], "round": goals.rounds[at]}
        | _without_empty({"face_down": goals.face_down and at == goals.in_play - 1})
        for at in range(goals.in_play)
    ]
    beliefs = [
        [
            [name for goal, name in enumerate(names) if bits != ANY_GOAL and bits >> goal & 1]
            for bits in goals.could_be[seat * GOAL_COUNT :][:GOAL_COUNT]
        ]
        for seat in range(ruleset.rules.players)
    ]
    stack = [names[goal] for goal in goals.order[goals.in_play :]]
    return {"goals": kept, "goal_stack": stack, "goal_beliefs": beliefs}


def _progress(view: TableView) -> dict[str, Any]:
    table, turn, catalog = view._table, view._table.turn, view._ruleset.catalog
    used = [
        str(catalog.use(tile * MAX_TILE_POWERS + index))
        for tile, bits in enumerate(turn.used)
        for index in range(bits.bit_length())
        if bits >> index & 1
    ]
    details = {
        **{key: getattr(turn, key) for key in TURN_FIELDS},
        "center": view.center,
        "draws": table.draws,
        "kinds_spent": [name for bit, name in _KINDS.items() if turn.kinds_spent & bit],
        "old": catalog.names[turn.old],
        "power": turn.power and str(catalog.use(turn.power)),
        "used": used,
    }
    return {
        "action": view.phase,
        "step": Step(table.step).name.lower(),
        "seat": table.seat,
        "military": table.players[table.seat].military,
        **_without_empty(details),
    }


def write_position(ruleset: Ruleset, table: Table) -> dict[str, Any]:
    """What `read_table` reads back."""
    view = TableView(ruleset, table)
    sides = [
        tile.name
        for number, tile in ruleset.catalog.numbered.items()
        if tile.pair and (table.stock[number] or table.holders[number])
    ]
    under_way = table.phase not in (Phase.SELECT, Phase.OVER)
    details = {
        "scenario": ruleset.scenario(),
        "key": table.key,
        "over": table.phase == Phase.OVER,
        "track": view.track,
        "produce_credits": table.produce_credits,
        "colonists_ran_low": bool(table.ending & Ending.COLONISTS),
        "sides": sides,
        **_goals(ruleset, table),
        "players": [_seat(view, player) for player in table.players[: ruleset.rules.players]],
        "progress": under_way and _progress(view),
    }
    return {"game": ruleset.game, "format": FORMAT, "round": table.round, **_without_empty(details)}
