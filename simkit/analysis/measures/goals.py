"""How often goals are claimed, when, what they are worth, and which start worlds they favour."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from simkit.analysis.measures.cards import POINT_OF_ROUNDS
from simkit.analysis.measures.seats import RANKING, WIN_RATE, rank_key
from simkit.analysis.scan.games import Games
from simkit.analysis.scan.one_pass import Scan
from simkit.analysis.scan.questions import Question, having
from simkit.analysis.stats.censoring import BIAS_BOUND
from simkit.analysis.stats.rates import (
    Mean,
    Moments,
    Rate,
    Tally,
    estimate_columns,
    numbers,
    ranked,
)
from simkit.analysis.stats.verdicts import FEWEST_DEALS, EquivalenceTest
from simkit.analysis.stats.wilson import ALPHA, Floats
from simkit.core.play.columns import Cells

NEVER = 10_000


def _tiles(games: Games) -> tuple[Cells, Cells, Cells]:
    """For each goal of each game: the game, the goal, and its rows of `goals` in seat order."""
    rows = games.goals
    order = np.lexsort((rows["seat"], rows["goal"], rows["game"])).reshape(-1, games.players)
    return rows["game"][order[:, 0]], rows["goal"][order[:, 0]].astype(np.int64), order


def _first_claims(games: Games, order: Cells) -> Cells:
    rounds = games.goals["first_round"]
    first: Cells = np.where(rounds >= 0, rounds, NEVER)[order].min(axis=1)
    return first


def _goals(games: Games) -> Sequence[Tally]:
    (game, goal, order), count = _tiles(games), len(games.group_keys.goals)
    deal, first = games.games["deal"][game], _first_claims(games, order)
    taken = first < NEVER
    claims = games.tally(deal, goal, count, taken)
    rounds = games.tally(deal[taken], goal[taken], count, first[taken])
    seat = games.goals["seat"][order]
    without = rank_key(games.seats["score"], games)[seat] - games.goals["vp"][order] * np.int64(
        2**16
    )
    best = without == without.max(axis=1, keepdims=True)
    gain = np.maximum(0, games.win[seat] - best / best.sum(axis=1, keepdims=True))
    tile, holder = np.nonzero(games.goals["held_at_end"][order])
    wins, worth = games.tally_seats(seat[tile, holder], goal[tile], count, gain[tile, holder])
    return [*claims, *rounds, worth, wins]


def _by_round(games: Games) -> Sequence[Tally]:
    (game, goal, order), rounds = _tiles(games), np.array(games.group_keys.goal_rounds)
    claimed = _first_claims(games, order)[:, None] <= rounds
    group = goal[:, None] * len(rounds) + np.arange(len(rounds))
    deal, count = games.games["deal"][game].repeat(len(rounds)), len(games.group_keys.goals)
    return games.tally(deal, group.ravel(), count * len(rounds), claimed.ravel())


def _by_world(games: Games) -> Sequence[Tally]:
    rows, worlds = games.goals, len(games.group_keys.start_worlds)
    world = games.seats["start_world"][rows["seat"]]
    known = world >= 0
    group = (rows["goal"].astype(np.int64) * worlds + world)[known]
    count = len(games.group_keys.goals) * worlds
    return games.tally_seats(rows["seat"][known], group, count, rows["held_at_end"][known])


_CLAIMS = "goals.goal", "goals.first_round"
_CLAIMED = Rate("claimed", "Claimed")
GOALS = Question(
    table="goals",
    title="Goals",
    reads=(*_CLAIMS, "goals.vp", "goals.held_at_end", *RANKING),
    in_play=having("claimed_goals"),
    groups=lambda group_keys: {"goal": group_keys.goals},
    measures=(
        _CLAIMED,
        Mean("round_claimed", "Mean round first claimed", POINT_OF_ROUNDS),
        Rate("worth", "Wins that hang on it"),
        Rate("holder_win_rate", "Win rate of holders"),
    ),
    tally=_goals,
)
BY_ROUND = Question(
    table="goals_by_round",
    title="Goals by round",
    reads=_CLAIMS,
    in_play=having("claimed_goals"),
    groups=lambda group_keys: {"goal": group_keys.goals, "round": group_keys.goal_rounds},
    measures=(_CLAIMED,),
    tally=_by_round,
)
BY_WORLD = Question(
    table="goals_by_world",
    title=lambda lexicon: f"Goals by {lexicon.start_world}",
    reads=("goals.goal", "goals.held_at_end", "players.start_world"),
    in_play=having("claimed_goals"),
    groups=lambda group_keys: {"goal": group_keys.goals, "start_world": group_keys.start_worlds},
    measures=(WIN_RATE, Rate("held", "Holds it at the end")),
    tally=_by_world,
)
QUESTIONS = GOALS, BY_ROUND, BY_WORLD


def _gap(one: Moments, other: Moments, alpha: float) -> tuple[Floats, Floats]:
    """Newcombe's interval for the difference between win rates in separate deals."""
    (low, high), (other_low, other_high) = (WIN_RATE.interval(m, 0, alpha) for m in (one, other))
    gap = one.mean - other.mean
    below = np.hypot(one.mean - low, other_high - other.mean)
    return gap - below, gap + np.hypot(high - one.mean, other.mean - other_low)


def favours(found: Scan) -> pl.DataFrame:
    """A start world's win rate with a goal in play, less its win rate without."""
    answer = found.answers["goals_by_world"]
    present, overall = answer.moments["win_rate"], found.answers["start_worlds"].plain["win_rate"]
    goals = len(found.group_keys.goals)
    # Every game of a deal has the same goals, so the other deals' sums are what is left.
    absent = Moments(
        *(np.tile(sums, goals) - vars(present)[n] for n, sums in vars(overall).items())
    )
    enough = np.minimum(present.deals, absent.deals) >= FEWEST_DEALS
    low, high = np.where(enough, _gap(present, absent, ALPHA / max(1, enough.sum())), np.nan)
    effect = present.mean - absent.mean
    # At worst, all of a world's unfinished games are among those without the goal.
    unfinished = np.tile(found.answers["start_worlds"].bias_bound["win_rate"], goals)
    unfinished *= np.maximum(1, present.size + absent.size)
    effects = answer.keys.with_columns(
        *estimate_columns("effect", effect, _gap(present, absent, ALPHA), present.size),
        numbers("joint_low", low),
        numbers("joint_high", high),
        numbers(
            BIAS_BOUND, answer.bias_bound["win_rate"] + unfinished / np.maximum(1, absent.size)
        ),
    )
    return effects.join(answer.frame(), on=["goal", "start_world"], maintain_order="left")


def tables(found: Scan, test: EquivalenceTest) -> dict[str, pl.DataFrame]:
    """Each goal that was in play, with its type and condition."""
    if "goals" not in found.answers:
        return {}
    tiles = pl.DataFrame(found.sample.manifest.rules["goals"]).rename({"name": "goal"})
    frame = found.answers["goals"].frame().join(tiles, on="goal", maintain_order="left")
    worlds = test.verdicts(favours(found), "effect", words=("favoured", "hindered", "balanced"))
    return {"goals": ranked(frame, "claimed"), "goals_by_world": ranked(worlds, "shrunk")}
