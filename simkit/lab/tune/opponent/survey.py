"""The games that a person is compared with: the expert at several skills, in each of its styles.

They do not depend on the person, so a longer history needs no new games.
"""

import dataclasses
import itertools
import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from simkit.analysis.stats.wilson import Floats
from simkit.lab.tune.lineups import Lineup
from simkit.lab.tune.opponent.margins import ANY_PLAYER, MarginModel, Prior
from simkit.lab.tune.opponent.playing import Sitting, Table
from simkit.lab.tune.opponent.set_ups import SetUps
from simkit.runs.bots.styles import STYLES, style_bots

BEST_SKILL = 10
SKILLS = {0: 1, 3: 1, 6: 1, 9: 0.7}
"""Each one's share of the games. The best is ten times as slow, and lies in line with these."""
PLAIN = "plain"
GAMES_FOR_A_CARD = 1600
MOST_CARDS = 6
"""For each player."""
SURVEY_SHARE = 1.2
"""Of the study's games, for each world."""
PRIORS = (
    ANY_PLAYER,
    Prior(15, 0.7, 4.5, 2),
    Prior(3.5, 0.3, 3, 0.3),
    *[Prior(2, 0.4, 1.3, 0.6)] * len(STYLES),
)
"""For each column of `traits`."""


def expert_at(skill: int) -> str:
    """The bot's name."""
    return f"expert:skill={skill}"


def traits(skills: ArrayLike, styles: Sequence[str]) -> Floats:
    """A row for each player: 1, the skill, its curve, and each style. It runs straight off the scale."""
    skill = 2 * np.asarray(skills, float) / max(SKILLS) - 1
    inside = skill.clip(-1, 1)
    curve = inside * (2 * skill - inside) - 0.5
    return np.column_stack([np.ones_like(skill), skill, curve, np.array(styles)[:, None] == STYLES])


class Survey(NamedTuple):
    """What those games showed."""

    set_ups: SetUps
    model: MarginModel
    styles: list[str]
    """Those that the expert's net knows."""


def survey_sittings(set_ups: SetUps, lineup: Lineup, games: int) -> list[Sitting]:
    """Each has a set-up drawn by lot for every world."""
    styles = [PLAIN, *style_bots(set_ups.scenario.game)]
    players, checked = [], set[Path]()
    for skill, style in itertools.product(SKILLS, styles):
        bot = expert_at(skill) + f":style={style}" * (style != PLAIN)
        own = dataclasses.replace(lineup, role="survey", bots=bot)
        # They are one net, so a run that shows it unchanged speaks for them all.
        specs = own.specs(set_ups.scenario)
        specs[:] = [dataclasses.replace(spec, own_runs=checked) for spec in specs]
        players.append((own, SKILLS[skill], tuple(traits([skill], [style])[0])))
    cards = min(MOST_CARDS, math.ceil(games / GAMES_FOR_A_CARD)) * (1 + len(STYLES)) // len(styles)
    each = SURVEY_SHARE * games * len(set_ups.worlds) / (cards * len(players))
    lots = np.random.default_rng(lineup.seed)
    return [
        Sitting(
            own,
            {world: set_ups.at_random(world, lots) for world in set_ups.worlds},
            math.ceil(each * share),
            own_traits,
        )
        for _ in range(cards)
        for own, share, own_traits in players
    ]


def take_survey(table: Table, set_ups: SetUps, sittings: Sequence[Sitting]) -> Survey:
    """Play them, and fit the model."""
    table.play(sittings)
    styles = [PLAIN, *style_bots(set_ups.scenario.game)]
    return Survey(set_ups, MarginModel(set_ups, table.outcomes, PRIORS), styles)
