"""Cards whose verdict is known before any game, for checking a review."""

import random
from collections.abc import Collection, Iterator
from typing import Any

from simkit.core.game import Game
from simkit.lab.review.verdicts import DEAD, IN_RANGE, TOO_STRONG

Row = dict[str, Any]

UNPAYABLE = 12
_SLIGHT = (
    ("settle", "gain 1 card after placing an Alien world"),
    ("develop", "gain 1 card after placing a development costing 6"),
    ("explore", "see 1 more with 3+ military worlds"),
)
_LAVISH = (
    ("produce", "gain 1 card per 2 worlds"),
    ("consume", "gain 1 VP per 2 cards"),
    ("settle", "gain 2 cards after a rival places a world"),
    ("develop", "gain 2 cards after placing a development"),
    ("consume", "gain 3 cards with 2+ worlds"),
)


def _with_power(row: Row, column: str, power: str) -> Row:
    return row | {column: "; ".join(filter(None, [row[column], power]))}


def planted_cards(
    game: Game, ordinary: Collection[str], rng: random.Random
) -> Iterator[tuple[str, Row]]:
    """Without end: a verdict, and a card that should get it. One in four has a composed power.

    They are in turn a copy of an `ordinary` card, a dear card made free and worth 2 VP more or a
    cheap one given a lavish power, and a modest card at a cost that nobody can pay. A dear card
    that is only made cheap is often just as strong as the best published ones.
    """
    rows = [row for row in game.listing("cards") if row["start_world"] is None]
    usual = [row for row in rows if row["name"] in ordinary]
    dear = [row for row in rows if row["cost"] >= 5 and row["vp"] >= 3]
    cheap = [row for row in usual if row["cost"] <= 2 and row["type"] != "military world"]
    modest = [row for row in usual if row["vp"] <= 2 and not row["bonus"]]
    while True:
        composed = [rng.random() < 0.25 for _ in range(3)]
        copy, bargain, dud = rng.choice(usual), rng.choice(dear), rng.choice(modest)
        yield IN_RANGE, _with_power(copy, *rng.choice(_SLIGHT)) if composed[0] else copy
        lavish = _with_power(rng.choice(cheap), *rng.choice(_LAVISH))
        yield TOO_STRONG, lavish if composed[1] else bargain | {"cost": 0, "vp": bargain["vp"] + 2}
        dud = _with_power(dud, *rng.choice(_SLIGHT)) if composed[2] else dud
        yield DEAD, dud | {"cost": rng.randint(UNPAYABLE - 2, UNPAYABLE)}
