"""The games that a person is compared with: those of `players.py`, against set-ups drawn by lot.

They do not depend on the person, so a longer history needs no new games.
"""

import dataclasses
import itertools
import math
from collections import defaultdict
from collections.abc import Sequence
from importlib import resources
from pathlib import Path
from typing import NamedTuple

import numpy as np

from simkit.analysis.stats.wilson import Floats
from simkit.lab.tune.lineups import Lineup
from simkit.lab.tune.opponent.margins import MarginModel, win_rates
from simkit.lab.tune.opponent.players import OUTSIDERS, PLAIN, PRIORS, SKILLS, Manner, traits
from simkit.lab.tune.opponent.playing import Sitting, Table
from simkit.lab.tune.opponent.set_ups import SetUp, SetUps
from simkit.runs.bots.styles import STYLES, expert_at, style_bots

GAMES_FOR_A_CARD = 1600
MOST_CARDS = 6
"""For each player."""
BLIND_SHARE, DRAWS = 1 / 3, 3
"""After this part of the cards, each set-up is the most even of so many."""
OUTSIDER_SHARE = 1.2
"""Of the games, beside those in `SKILLS`. Each has as many cards as one skill in all styles."""
SURVEY_SHARE = 2
"""Of the study's games, for each world."""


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
    data, players = Path(str(resources.files("simkit_data"))), list[_Player]()
    # A run that shows a net unchanged speaks for all who play by it.
    checked = defaultdict[bool, set[Path]](set)

    def add(bot: str, share: float, skill: int, manner: Manner) -> None:
        own = dataclasses.replace(lineup, role="survey", bots=bot, bot_folder=data)
        specs = own.specs(set_ups.scenario)
        specs[:] = [dataclasses.replace(s, own_runs=checked["weights=" in bot]) for s in specs]
        players.append(_Player(own, share, traits([skill], [manner])))

    for skill, style in itertools.product(SKILLS, styles):
        bot = expert_at(skill) + f":style={style}" * (style != PLAIN)
        add(bot, SKILLS[skill], skill, Manner(1, style))
    for bot, shares in zip(OUTSIDERS.values(), np.eye(len(OUTSIDERS)), strict=True):
        for _ in styles:
            add(bot, OUTSIDER_SHARE, 0, Manner(1, outsiders=tuple(shares)))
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
