"""A seat's result, split by its logged forecasts into the parts that `stats.blending` weighs."""

from collections.abc import Sequence

import numpy as np

from simkit.analysis.scan.columns import FORECASTS
from simkit.analysis.scan.games import Games
from simkit.analysis.stats.rates import Tally
from simkit.analysis.stats.wilson import Floats
from simkit.core.play.columns import Cells

READS = (*FORECASTS, "players.score")


class SplitTally(Tally):
    """A tally that also has its size and then each part, as arrays like its own."""

    parts: Floats

    def holding(self, parts: Floats) -> "SplitTally":
        """Itself, with these."""
        self.parts = parts
        return self


def has_forecasts(games: Games) -> bool:
    """Whether they were read. Some seats may still have none."""
    return "win_forecasts" in games.seats


def _before_and_after(
    games: Games, column: str, first: float, result: Floats, rounds: int
) -> tuple[Floats, Floats]:
    """By round from 0 and seat: the last forecast before its events, and the first from its start.

    The result stands in for any forecast that was never made.
    """
    made = games.seats[column].T[: rounds - 1]
    before, after = np.empty((2, rounds + 1, games.seat_count))
    before[:2], after[len(made) + 1 :] = first, result
    for number, row in enumerate(made, 1):
        before[number + 1] = np.where(np.isnan(row), before[number], row)
    before[len(made) + 2 :] = before[len(made) + 1]
    for number, row in reversed(list(enumerate(made, 1))):
        after[number] = np.where(np.isnan(row), after[number + 1], row)
    after[0] = after[1]
    # Where seats act in turn, a round's first draws come before most of its forecasts.
    return before[1:] if games.sample.lexicon.actions_at_once else before[:-1], after


def steps(games: Games, rounds: int, soon: int, later: int) -> Floats:
    """By part, round from 0 and seat. The first two steps end `soon` and `later` rounds on.

    A seat with no forecasts has its whole result in the first step.
    """
    scores, span = games.by_game(games.seats["score"]), rounds + later
    margin = (scores - (scores.sum(axis=1, keepdims=True) - scores) / (games.players - 1)).ravel()
    chance, chances = _before_and_after(games, "win_forecasts", 1 / games.players, games.win, span)
    lead, leads = _before_and_after(games, "margin_forecasts", 0, margin, span)
    chance, lead, next_lead = chance[:rounds], lead[:rounds], leads[soon : soon + rounds]
    next_chance, later_chance = (chances[start : start + rounds] for start in (soon, later))
    # A point is worth most in an open game, and how much is fitted for each round.
    knows = forecasters(games)
    stakes = chance * (1 - chance) * knows
    points = stakes * (margin - lead)
    fit = np.einsum("rs,rs->r", points, games.win - chance) / (np.square(points).sum(axis=1) + 1e-9)
    worth, first = stakes * fit[:, None], next_chance - chance
    by_margin = worth * (next_lead - lead) - first * knows, worth * (margin - next_lead)
    return np.array([first, later_chance - next_chance, games.win - later_chance, *by_margin])


def forecasters(games: Games) -> Cells:
    """Whether each seat made any."""
    made: Cells = ~np.isnan(games.seats["win_forecasts"]).all(axis=1)
    return made


def tally_parts(
    games: Games, deal: Cells, group: Cells, groups: int, values: Sequence[Cells] | Floats
) -> Floats:
    """For `SplitTally.parts`."""
    tallies = games.tally(deal, group, groups, *values)
    return np.array([tallies[0].size, *(tally.total for tally in tallies)])


def tally_wins(games: Games, seat: Cells, group: Cells, groups: int) -> Tally:
    """The wins of seats, in groups that were settled before the first round."""
    if not has_forecasts(games):
        return games.tally_seats(seat, group, groups)[0]
    values = steps(games, 1, *(end + 1 for end in games.group_keys.stage_ends))[:, 0]
    # An error that the net makes for all seats alike cancels, if each part is taken from its mean.
    everyone = np.flatnonzero(games.chooses)
    values -= values[:, everyone].mean(axis=1, keepdims=True)
    common = tally_parts(games, games.seats["deal"][everyone], everyone * 0, 1, values[:, everyone])
    values[0] += games.win[everyone].mean()
    parts = tally_parts(games, games.seats["deal"][seat], group, groups, values[:, seat])
    # Those means have luck of their own. This adds it to each deal, and nothing to any total.
    common[1] = -common[2] - common[3]
    parts[1:] -= common[1:] * parts[0].sum(axis=0) / len(everyone)
    return SplitTally(*games.tally_seats(seat, group, groups)[0]).holding(parts)
