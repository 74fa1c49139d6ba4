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
from simkit.lab.tune.opponent.margins import ANY_PLAYER, MarginModel, Prior, win_rates
from simkit.lab.tune.opponent.playing import Sitting, Table
from simkit.lab.tune.opponent.set_ups import SetUp, SetUps
from simkit.runs.bots.styles import STYLES, style_bots

BEST_SKILL = 10
SKILLS = {0: 1, 3: 1, 6: 1, 9: 0.7}
"""Each one's share of the games. The best is ten times as slow, and lies in line with these."""
PLAIN = "plain"
GAMES_FOR_A_CARD = 1600
MOST_CARDS = 6
"""For each player."""
BLIND_SHARE, DRAWS = 1 / 3, 3
"""After this part of the cards, each set-up is the most even of so many."""
SURVEY_SHARE = 1.3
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
    """A row for each player: 1, the skill, its curve (straight off the scale), and each style."""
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


class _Player(NamedTuple):
    lineup: Lineup
    share: float
    traits: Floats


def _players(set_ups: SetUps, lineup: Lineup, styles: Sequence[str]) -> list[_Player]:
    players, checked = [], set[Path]()
    for skill, style in itertools.product(SKILLS, styles):
        bot = expert_at(skill) + f":style={style}" * (style != PLAIN)
        own = dataclasses.replace(lineup, role="survey", bots=bot)
        # They are one net, so a run that shows it unchanged speaks for them all.
        specs = own.specs(set_ups.scenario)
        specs[:] = [dataclasses.replace(spec, own_runs=checked) for spec in specs]
        players.append(_Player(own, SKILLS[skill], traits([skill], [style])))
    return players


def survey_games(set_ups: SetUps, games: int) -> float:
    """About how many it plays, for a study of so many games."""
    return SURVEY_SHARE * games * len(set_ups.worlds)


def take_survey(table: Table, set_ups: SetUps, lineup: Lineup, games: int) -> Survey:
    """Each run has a set-up for every world, drawn by lot.

    Few people play a hopeless game twice, so the later runs lean to those that are a contest.
    """
    styles = [PLAIN, *style_bots(set_ups.scenario.game)]
    players, lots = _players(set_ups, lineup, styles), np.random.default_rng(lineup.seed)
    cards = min(MOST_CARDS, math.ceil(games / GAMES_FOR_A_CARD)) * (1 + len(STYLES)) // len(styles)
    each = survey_games(set_ups, games) / (cards * sum(player.share for player in players))

    def drawn(world: str, player: _Player, model: MarginModel | None) -> SetUp:
        if model is None:
            return set_ups.at_random(world, lots)
        some = [set_ups.at_random(world, lots) for _ in range(DRAWS)]
        rates = win_rates(model.surface(world, some).at(player.traits))
        return some[abs(rates - 0.5).argmin()]

    model, blind = None, math.ceil(cards * BLIND_SHARE)
    for count in filter(None, (blind, cards - blind)):
        table.play(
            [
                Sitting(
                    player.lineup,
                    {world: drawn(world, player, model) for world in set_ups.worlds},
                    math.ceil(each * player.share),
                    tuple(player.traits[0]),
                )
                for player in players * count
            ]
        )
        model = MarginModel(set_ups, table.outcomes, PRIORS)
    assert model is not None
    return Survey(set_ups, model, styles)
