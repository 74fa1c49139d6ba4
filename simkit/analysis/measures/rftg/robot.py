"""Where the solitaire robot's points come from."""

from collections.abc import Sequence

import numpy as np

from simkit.analysis.measures.seats import POINT_OF_SCORE
from simkit.analysis.measures.solitaire import ROBOT_POINTS, is_solitaire, sides
from simkit.analysis.scan.games import Games
from simkit.analysis.scan.questions import Question
from simkit.analysis.stats.rates import Mean, Tally

_SOURCES = {
    "printed": "Printed VP",
    "sixes": "6-cost cards' extra",
    "counters": "Counters",
    "chips": "VP chips",
    "prestige": "Prestige",
    "handicap": "Handicap",
}
_COLUMNS = "start_world", "card_vp", "bonus_vp", "counters", "chip_vp", "prestige_vp"


def _robot_points(games: Games) -> Sequence[Tally]:
    settings = games.sample.manifest.rules["settings"]["robot"]["worlds"]
    by_name = {name.casefold(): tile for name, tile in settings.items()}
    tiles = [by_name.get(name.casefold(), {}) for name in games.group_keys.start_worlds]
    world, printed, bonus, placed, chips, prestige = (sides(games, name)[1] for name in _COLUMNS)
    value, handicap = (
        np.array([tile.get(key, 0) for tile in tiles])[world] for key in ("counter_vp", "handicap")
    )
    points = printed, bonus - placed * value - handicap, placed * value, chips, prestige, handicap
    return games.tally(games.games["deal"], world, len(tiles), *points)


POINTS = Question(
    table=ROBOT_POINTS,
    title="The robot's points",
    reads=tuple(f"players.{name}" for name in _COLUMNS),
    in_play=is_solitaire,
    groups=lambda group_keys: {"robot_world": group_keys.start_worlds},
    measures=tuple(Mean(name, title, POINT_OF_SCORE) for name, title in _SOURCES.items()),
    tally=_robot_points,
)
QUESTIONS = (POINTS,)
