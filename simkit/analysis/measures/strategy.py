"""How seats play, and how each way fares. These are associations, not effects."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from simkit.analysis.scan.games import Games
from simkit.analysis.scan.one_pass import Scan
from simkit.analysis.scan.questions import Question
from simkit.analysis.stats.rates import Rate, Tally
from simkit.analysis.stats.verdicts import EquivalenceTest
from simkit.core.play.columns import Cells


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


ACTIONS_BY_ROUND = Question(
    table="actions",
    title="Actions by round",
    reads=("rounds.round", "rounds.actions"),
    groups=lambda group_keys: {"round": group_keys.rounds, "action": group_keys.lexicon.actions},
    measures=(Rate("chosen", "Chosen"), Rate("chosen_by_winners", "Chosen by winners")),
    tally=_actions,
    by_log_keys=True,
)
COMEBACKS = Question(
    table="comebacks",
    title="Comebacks",
    reads=("games.rounds", "rounds.round", "rounds.score"),
    groups=lambda group_keys: {"round": group_keys.rounds},
    measures=(
        Rate("leader_wins", "The leader wins"),
        Rate("last_wins", "The last seat wins"),
        Rate("winner_trailed", "The winner was behind"),
    ),
    tally=_comebacks,
)
QUESTIONS = ACTIONS_BY_ROUND, COMEBACKS


def tables(found: Scan, test: EquivalenceTest) -> dict[str, pl.DataFrame]:
    """Without the actions that never came up."""
    frames = {}
    if actions := found.answers.get("actions"):
        frames["actions"] = actions.frame().filter(pl.col("chosen").sum().over("action") > 0)
    return frames
