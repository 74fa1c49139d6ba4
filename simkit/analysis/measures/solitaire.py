"""How a lone player fares against a game's `Opponent`, which reports call the robot."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from simkit.analysis.dataset.sample import Sample
from simkit.analysis.measures.seats import POINT_OF_SCORE
from simkit.analysis.scan.games import Games
from simkit.analysis.scan.one_pass import Scan
from simkit.analysis.scan.questions import Question
from simkit.analysis.stats.rates import Mean, Rate, Tally, ranked
from simkit.analysis.stats.verdicts import EquivalenceTest
from simkit.core.play.columns import Cells

_RESULTS = Rate("win_rate", "Player's win rate"), Mean("margin", "Player's margin", POINT_OF_SCORE)
ROBOT_POINTS = "robot_points"
"""The table of a game's own question, if it has one, with a measure for each source of the robot's
points and a group for each `robot_world`."""


def is_solitaire(sample: Sample) -> bool:
    """For `Aggregate.in_play`."""
    return sample.solitaire


def sides(games: Games, column: str) -> tuple[Cells, Cells]:
    """The player's values, and the robot's."""
    player, robot = games.by_game(games.seats[column]).T
    return player, robot


def _results(games: Games, group: Cells | int, groups: int) -> list[Tally]:
    player, robot = sides(games, "score")
    return games.tally(games.games["deal"], group, groups, sides(games, "win")[0], player - robot)


def _overall(games: Games) -> Sequence[Tally]:
    return _results(games, 0, 1)


def _robot_worlds(games: Games) -> Sequence[Tally]:
    return _results(games, sides(games, "start_world")[1], len(games.group_keys.start_worlds))


def _matchups(games: Games) -> Sequence[Tally]:
    (player, robot), worlds = sides(games, "start_world"), len(games.group_keys.start_worlds)
    return _results(games, np.maximum(player, 0).astype(np.int64) * worlds + robot, worlds**2)


OVERALL = Question(
    table="against_robot",
    title="Against the robot",
    reads=("players.score",),
    in_play=is_solitaire,
    groups=lambda group_keys: {},
    measures=_RESULTS,
    tally=_overall,
)
ROBOT_WORLDS = Question(
    table="robot_worlds",
    title=lambda lexicon: f"Robot {lexicon.start_world.plural}",
    reads=("players.score", "players.start_world"),
    in_play=is_solitaire,
    groups=lambda group_keys: {"robot_world": group_keys.start_worlds},
    measures=_RESULTS,
    tally=_robot_worlds,
)
MATCHUPS = Question(
    table="matchups",
    title=lambda lexicon: f"The player's {lexicon.start_world} against the robot's",
    reads=("players.score", "players.start_world"),
    in_play=is_solitaire,
    groups=lambda group_keys: {
        "start_world": group_keys.start_worlds,
        "robot_world": group_keys.start_worlds,
    },
    measures=_RESULTS,
    tally=_matchups,
)
QUESTIONS = OVERALL, ROBOT_WORLDS, MATCHUPS


def tables(found: Scan, test: EquivalenceTest) -> dict[str, pl.DataFrame]:
    """The robot's easiest world comes first."""
    if "robot_worlds" not in found.answers:
        return {}
    return {"robot_worlds": ranked(found.answers["robot_worlds"].frame(), "win_rate")}
