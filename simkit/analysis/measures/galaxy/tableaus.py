"""What final tableaus are built on, and how each kind fares."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from simkit.analysis.measures.seats import CAME_UP, POINT_OF_SCORE, SCORE, SHARE, WIN_RATE
from simkit.analysis.scan.games import Games
from simkit.analysis.scan.one_pass import Scan
from simkit.analysis.scan.questions import Question
from simkit.analysis.stats.rates import Mean, Tally, ranked
from simkit.analysis.stats.verdicts import EquivalenceTest
from simkit.core.play.columns import Cells

GOODS = ("Novelty", "Rare", "Genes", "Alien")
KINDS = (
    "Military",
    *(f"{kind} worlds" for kind in GOODS),
    "Developments",
    "Mixed production",
    "Mixed",
)
FEWEST_OF_A_KIND = 3
MILITARY_BANDS = {"0 or less": 0, "1 or 2": 2, "3 or 4": 4, "5 or 6": 6, "7 or more": np.inf}
CHIP_BANDS = {"up to 15%": 0.15, "15 to 30%": 0.3, "30 to 45%": 0.45, "over 45%": np.inf}
"""Each band's upper end."""


def band_of(values: Cells, bands: dict[str, float]) -> Cells:
    """The place of each value's band."""
    return np.searchsorted(list(bands.values()), values)


def _tableau_kinds(games: Games) -> Sequence[Tally]:
    held = np.flatnonzero(games.cards["in_tableau"])
    seat, card = games.cards["seat"][held], games.cards["card"][held].astype(np.int64)

    def count(column: str, value: str) -> Cells:
        matches = (games.printed[column] == value).astype(np.float64)
        return np.bincount(seat, matches.take(card), games.seat_count)

    size = np.bincount(seat, minlength=games.seat_count)
    third = np.maximum(FEWEST_OF_A_KIND, size / 3)
    goods = np.array([count("kind", kind) for kind in GOODS])
    runner_up = np.sort(goods, axis=0)[-2]
    tests = [
        count("type", "military world") >= third,
        *((goods >= third) & (goods > runner_up)),
        count("type", "development") >= np.maximum(FEWEST_OF_A_KIND, size / 2),
        count("goods", "production") >= third,
        size >= 0,
    ]
    first_met = np.array(tests).argmax(axis=0)
    return games.sort_seats(first_met, len(KINDS), games.seats["score"], games.seats["chip_vp"])


def _military_and_chips(games: Games) -> Sequence[Tally]:
    chips = games.seats["chip_vp"] / np.maximum(1, games.seats["score"])
    row, column = band_of(games.seats["military"], MILITARY_BANDS), band_of(chips, CHIP_BANDS)
    return games.sort_seats(row * len(CHIP_BANDS) + column, len(MILITARY_BANDS) * len(CHIP_BANDS))


TABLEAUS = Question(
    table="tableaus",
    title=lambda lexicon: f"Kinds of {lexicon.tableau}",
    reads=(
        "cards.card",
        "cards.in_tableau",
        "card_info.type",
        "card_info.kind",
        "card_info.goods",
        "players.score",
        "players.chip_vp",
    ),
    groups=lambda group_keys: {"kind": KINDS},
    measures=(SHARE, WIN_RATE, SCORE, Mean("chips", "Mean VP chips", POINT_OF_SCORE)),
    tally=_tableau_kinds,
)
MILITARY_AND_CHIPS = Question(
    table="military_and_chips",
    title="Military against consumption",
    reads=("players.military", "players.chip_vp", "players.score"),
    groups=lambda group_keys: {"military": list(MILITARY_BANDS), "chips": list(CHIP_BANDS)},
    measures=(SHARE, WIN_RATE),
    tally=_military_and_chips,
)
QUESTIONS = TABLEAUS, MILITARY_AND_CHIPS


def tables(found: Scan, test: EquivalenceTest) -> dict[str, pl.DataFrame]:
    """Without the kinds that never came up."""
    frames = {}
    if bands := found.answers.get("military_and_chips"):
        frames["military_and_chips"] = bands.frame().filter(CAME_UP)
    if kinds := found.answers.get("tableaus"):
        frames["tableaus"] = ranked(kinds.frame().filter(CAME_UP), "share")
    return frames
