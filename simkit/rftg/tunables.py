"""The small edits that a designer might try on a card, a goal or the house rules."""

from typing import Any

from simkit.core.pieces.tunables import MOST_VP_STEPS, PieceTunables, rewordings
from simkit.core.tunables import KeyPath, Tunable, numeric_ways, value_in
from simkit.rftg.cards.card import CARDS, MAX_COST, MAX_VP, Card
from simkit.rftg.cards.goal_tiles import GoalTile
from simkit.rftg.robot.settings import bundled, complete, overlay
from simkit.rftg.ruleset import Ruleset
from simkit.rftg.settings import Settings

MOST_HOUSE_STEPS = 10
MOST_GOAL_STEPS = 12
_NEW_START_POWERS = {
    "other": ["start with {} cards fewer"],
    "settle": ["military +{}", "military -{}"],
    "trade": ["draw {} more"],
    "explore": ["see {} more"],
}


def value_at(ruleset: Ruleset, path: KeyPath) -> Any:
    """The value in force for a scenario's key, or None."""
    settings = ruleset.settings
    found: Any = settings.model_dump()
    found["set"], found["house"]["chip_pool"] = settings.sets[-1], settings.chip_pool
    found["cards"] = {name: card.row() for name, card in ruleset.catalog.cards.items()}
    if settings.robot is not None:
        found["robot"] = overlay(
            overlay(bundled(), settings.robot.given()), complete(settings.robot)
        )
    return value_in(found, path)


def house_tunables(settings: Settings) -> list[Tunable]:
    """The two numbers that end a game."""
    pool, end = settings.chip_pool, settings.house.tableau_end
    pools = numeric_ways(pool, range(1, 1001), MOST_HOUSE_STEPS, settings.players)
    return [
        Tunable(("house", "chip_pool"), pool, pools),
        Tunable(("house", "tableau_end"), end, numeric_ways(end, range(2, 25), MOST_HOUSE_STEPS)),
    ]


def card_tunables(card: Card) -> list[Tunable]:
    """Its points, its cost and each power; a start world has no cost, but may gain a power."""
    tunables, starts = PieceTunables(CARDS, card), card.start_world is not None
    costs = [] if starts else [tunables.number("cost", range(MAX_COST + 1))]
    return [tunables.points(MAX_VP), *costs, *tunables.powers(_NEW_START_POWERS if starts else {})]


def goal_tunables(tile: GoalTile, settings: Settings) -> list[Tunable]:
    """Its points, and each number of its condition."""
    name, vp = tile.name, tile.points(settings.house)[0]
    points = numeric_ways(vp, range(1, max(vp, MOST_VP_STEPS) + 1), vp + MOST_VP_STEPS)
    bounds = tuple(map(tuple, rewordings(tile.condition, MOST_GOAL_STEPS, least=1)))
    return [
        Tunable(("goal_tiles", name, "vp"), vp, points, name),
        Tunable(("goal_tiles", name, "condition"), tile.condition, bounds, name),
    ]
