"""How seats play, and how each way fares. These are associations, not effects."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from simkit.analysis.measures.seats import POINT_OF_SCORE, SCORE, SHARE, WIN_RATE
from simkit.analysis.scan.games import Games
from simkit.analysis.scan.one_pass import Scan
from simkit.analysis.scan.questions import Question
from simkit.analysis.stats.rates import Mean, Rate, Tally, ranked
from simkit.analysis.stats.verdicts import Judge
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
CAME_UP = pl.col("share") > 0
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


def tally_actions(games: Games, counted: Cells, group: Cells, groups: int) -> Tally:
    """For some rows of `rounds`, each in a group: how often each action was chosen."""
    rows, kinds = games.rounds, len(games.group_keys.lexicon.actions)
    deal, actions = games.games["deal"][rows["game"][counted]], rows["actions"][counted]
    group = group[counted].astype(np.int64)
    row, place = np.nonzero(actions >= 0)
    chosen = games.sizes(deal[row], group[row] * kinds + actions[row, place], groups * kinds)
    return Tally(chosen, games.sizes(deal, group, groups).repeat(kinds, axis=1))


def _actions(games: Games) -> Sequence[Tally]:
    rows, rounds = games.rounds, games.group_keys.last_round
    listed = (rows["round"] <= rounds) & games.chooses[rows["seat"]]
    return [
        tally_actions(games, counted, rows["round"] - 1, rounds)
        for counted in (listed, listed & (games.win[rows["seat"]] > 0))
    ]


def _comebacks(games: Games) -> Sequence[Tally]:
    rows, rounds = games.rounds, games.group_keys.last_round
    # Rows come a whole table at a time, and the last round's leader has already won.
    going_on = (rows["round"] <= rounds) & (rows["round"] < games.games["rounds"][rows["game"]])
    score, seat = (rows[name][going_on].reshape(-1, games.players).T for name in ("score", "seat"))
    deal, win = games.seats["deal"][seat[0]], games.win[seat]
    number = rows["round"][going_on][:: games.players] - 1
    first, last = score == score.max(axis=0, initial=-(2**30)), score == score.min(0, initial=2**30)
    tallies = []
    for placed in (first, last):
        alone = placed.sum(axis=0) == 1
        tallies += games.tally(deal[alone], number[alone], rounds, (win * placed).sum(0)[alone])
    return tallies + games.tally(deal, number, rounds, (win * ~first).sum(axis=0))


TABLEAUS = Question(
    table="tableaus",
    title="Kinds of tableau",
    reads="cards",
    groups=lambda group_keys: {"kind": KINDS},
    measures=(SHARE, WIN_RATE, SCORE, Mean("chips", "Mean VP chips", POINT_OF_SCORE)),
    tally=_tableau_kinds,
)
MILITARY_AND_CHIPS = Question(
    table="military_and_chips",
    title="Military against consumption",
    groups=lambda group_keys: {"military": list(MILITARY_BANDS), "chips": list(CHIP_BANDS)},
    measures=(SHARE, WIN_RATE),
    tally=_military_and_chips,
)
ACTIONS_BY_ROUND = Question(
    table="actions",
    title="Actions by round",
    reads="rounds",
    groups=lambda group_keys: {"round": group_keys.rounds, "action": group_keys.lexicon.actions},
    measures=(Rate("chosen", "Chosen"), Rate("chosen_by_winners", "Chosen by winners")),
    tally=_actions,
)
COMEBACKS = Question(
    table="comebacks",
    title="Comebacks",
    reads="rounds",
    groups=lambda group_keys: {"round": group_keys.rounds},
    measures=(
        Rate("leader_wins", "The leader wins"),
        Rate("last_wins", "The last seat wins"),
        Rate("winner_trailed", "The winner was behind"),
    ),
    tally=_comebacks,
)
QUESTIONS = TABLEAUS, MILITARY_AND_CHIPS, ACTIONS_BY_ROUND, COMEBACKS


def tables(found: Scan, judge: Judge) -> dict[str, pl.DataFrame]:
    """Without the kinds and actions that never came up."""
    frames = {"military_and_chips": found.answers["military_and_chips"].frame().filter(CAME_UP)}
    if kinds := found.answers.get("tableaus"):
        frames["tableaus"] = ranked(kinds.frame().filter(CAME_UP), "share")
    if actions := found.answers.get("actions"):
        frames["actions"] = actions.frame().filter(pl.col("chosen").sum().over("action") > 0)
    return frames
