"""How a lone player fares against the robot, and where the robot's points come from."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from simkit.analysis.dataset.sample import Sample
from simkit.analysis.measures.seats import POINT_OF_SCORE
from simkit.analysis.scan.games import Games
from simkit.analysis.scan.one_pass import Scan
from simkit.analysis.scan.questions import Question
from simkit.analysis.stats.rates import Mean, Rate, Tally, ranked
from simkit.analysis.stats.verdicts import Judge
from simkit.core.play.columns import Cells

_RESULTS = Rate("win_rate", "Player's win rate"), Mean("margin", "Player's margin", POINT_OF_SCORE)
SOURCES = {
    "printed": "Printed VP",
    "sixes": "6-cost cards' extra",
    "counters": "Counters",
    "chips": "VP chips",
    "prestige": "Prestige",
    "handicap": "Handicap",
}


def _is_solitaire(sample: Sample) -> bool:
    return sample.solitaire


def _sides(games: Games, column: str) -> tuple[Cells, Cells]:
    """The player's values, and the robot's."""
    player, robot = games.by_game(games.seats[column]).T
    return player, robot


def _results(games: Games, group: Cells | int, groups: int) -> list[Tally]:
    player, robot = _sides(games, "score")
    return games.tally(games.games["deal"], group, groups, _sides(games, "win")[0], player - robot)


def _overall(games: Games) -> Sequence[Tally]:
    return _results(games, 0, 1)


def _robot_worlds(games: Games) -> Sequence[Tally]:
    return _results(games, _sides(games, "start_world")[1], len(games.group_keys.start_worlds))


def _matchups(games: Games) -> Sequence[Tally]:
    (player, robot), worlds = _sides(games, "start_world"), len(games.group_keys.start_worlds)
    return _results(games, np.maximum(player, 0).astype(np.int64) * worlds + robot, worlds**2)


def _robot_points(games: Games) -> Sequence[Tally]:
    tiles = {
        name.casefold(): tile
        for name, tile in games.sample.manifest.rules["settings"]["robot"]["worlds"].items()
    }
    world, printed, bonus, placed, chips, prestige = (
        _sides(games, column)[1]
        for column in ("start_world", "card_vp", "bonus_vp", "counters", "chip_vp", "prestige_vp")
    )
    value, handicap = (
        np.array([tiles.get(w.casefold(), {}).get(key, 0) for w in games.group_keys.start_worlds])[
            world
        ]
        for key in ("counter_vp", "handicap")
    )
    points = printed, bonus - placed * value - handicap, placed * value, chips, prestige, handicap
    return games.tally(games.games["deal"], world, len(games.group_keys.start_worlds), *points)


OVERALL = Question(
    table="against_robot",
    title="Against the robot",
    in_play=_is_solitaire,
    groups=lambda group_keys: {},
    measures=_RESULTS,
    tally=_overall,
)
ROBOT_WORLDS = Question(
    table="robot_worlds",
    title="Robot start worlds",
    in_play=_is_solitaire,
    groups=lambda group_keys: {"robot_world": group_keys.start_worlds},
    measures=_RESULTS,
    tally=_robot_worlds,
)
MATCHUPS = Question(
    table="matchups",
    title="The player's start world against the robot's",
    in_play=_is_solitaire,
    groups=lambda group_keys: {
        "start_world": group_keys.start_worlds,
        "robot_world": group_keys.start_worlds,
    },
    measures=_RESULTS,
    tally=_matchups,
)
ROBOT_POINTS = Question(
    table="robot_points",
    title="The robot's points",
    in_play=_is_solitaire,
    groups=lambda group_keys: {"robot_world": group_keys.start_worlds},
    measures=tuple(Mean(name, title, POINT_OF_SCORE) for name, title in SOURCES.items()),
    tally=_robot_points,
)
QUESTIONS = OVERALL, ROBOT_WORLDS, MATCHUPS, ROBOT_POINTS


def tables(found: Scan, judge: Judge) -> dict[str, pl.DataFrame]:
    """The robot's easiest world comes first."""
    if "robot_worlds" not in found.answers:
        return {}
    return {"robot_worlds": ranked(found.answers["robot_worlds"].frame(), "win_rate")}
