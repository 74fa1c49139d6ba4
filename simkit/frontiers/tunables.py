"""The small edits that a designer might try on a tile, a goal or the house rules."""

from typing import Any

from simkit.core.pieces.tunables import PieceTunables
from simkit.core.tunables import KeyPath, Tunable, numeric_ways, value_in
from simkit.frontiers.ruleset import Ruleset
from simkit.frontiers.settings import Settings
from simkit.frontiers.tiles.goal_tiles import GoalTile
from simkit.frontiers.tiles.tile import MAX_COST, MAX_VP, TILES, Tile

MOST_HOUSE_STEPS = 6
MOST_GOAL_NUMBER = 30
_NEW_HOME_POWERS = {
    "other": ["starting credits +{}", "starting credits -{}"],
    "settle": ["military +{}", "military -{}"],
    "trade": ["gain {} credits more"],
}


def value_at(ruleset: Ruleset, path: KeyPath) -> Any:
    """The value in force for a scenario's key, or None."""
    found = ruleset.settings.model_dump() | {
        "house": ruleset.settings.house_rules,
        "cards": {name: tile.row() for name, tile in ruleset.catalog.cards.items()},
        "goal_tiles": {
            goal.name: {"counts": list(goal.counts), "points": list(goal.points)}
            for goal in ruleset.goals
        },
    }
    return value_in(found, path)


def house_tunables(settings: Settings) -> list[Tunable]:
    """The four numbers that end a game."""
    now = settings.house_rules
    moves = {
        "chip_pool": (range(1, 1001), settings.players),
        "colonist_pool": (range(5, 1001), settings.players),
        "colonies_end": (range(1, 13), 1),
        "spaces_end": (range(1, 21), 1),
    }
    return [
        Tunable(("house", key), now[key], numeric_ways(now[key], allowed, MOST_HOUSE_STEPS, step))
        for key, (allowed, step) in moves.items()
    ]


def tile_tunables(tile: Tile) -> list[Tunable]:
    """Its points, its price and each power; a home colony has no price, but may gain a power."""
    tunables = PieceTunables(TILES, tile)
    if tile.home:
        return [tunables.points(MAX_VP), *tunables.powers(_NEW_HOME_POWERS)]
    people = [tunables.number("colonists", range(1, 3))] if tile.colonists else []
    price = tunables.number("cost", range(MAX_COST + 1))
    return [tunables.points(MAX_VP), price, *people, *tunables.powers({})]


def _shifts(numbers: tuple[int, ...]) -> tuple[tuple[list[int], ...], ...]:
    """All of a goal's counts, or its points, move together."""
    allowed = range(1 - min(numbers), MOST_GOAL_NUMBER - max(numbers) + 1)
    ways = numeric_ways(0, allowed, MOST_GOAL_NUMBER // 2)
    return tuple(tuple([number + shift for number in numbers] for shift in way) for way in ways)


def goal_tunables(goal: GoalTile) -> list[Tunable]:
    """Its points, and the counts that earn them."""
    return [
        Tunable(("goal_tiles", goal.name, key), list(numbers), _shifts(numbers), goal.name)
        for key, numbers in (("points", goal.points), ("counts", goal.counts))
    ]
