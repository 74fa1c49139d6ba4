"""Searching for the set-ups that give one bot a win rate."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from simkit.analysis.stats.wilson import Floats
from simkit.lab.tune.lineups import Lineup
from simkit.lab.tune.opponent.choosing import choose
from simkit.lab.tune.opponent.margins import MarginModel, win_rates
from simkit.lab.tune.opponent.playing import Sitting, Table
from simkit.lab.tune.opponent.set_ups import Candidate, Card, SetUp, SetUps

FIRST_TRIES, FIRST_SHARE = 8, 0.2
"""So many set-ups of a world are drawn by lot, and play this part of its games."""
LATER_TRIES = 10
"""Then the model's choice is played, so many times over."""


def _forecast(
    model: MarginModel, world: str, trust: float, set_ups: Sequence[SetUp]
) -> tuple[Floats, Floats]:
    """With more `trust`, a set-up that has not been played is held against it less."""
    traits = np.ones(1)
    player = model.surface(world, set_ups).at(traits)
    errors = (1 - trust) * model.errors(world, set_ups, traits)
    low, rates, high = (win_rates(player, n * errors) for n in (-1, 0, 1))
    return rates, (high - low) / 2


def tune_for_bot(
    table: Table,
    set_ups: SetUps,
    lineup: Lineup,
    goals: Mapping[str, float],
    within: float,
    games: int,
) -> dict[str, Candidate]:
    """A set-up for each world of `goals`, after so many games of each."""

    def sittings(card: Card, share: float) -> list[Sitting]:
        each = math.ceil(share * games)
        if len(card) == len(set_ups.worlds):
            return [Sitting(lineup, card, each * len(card))]
        return [Sitting(lineup, {world: set_up}, each) for world, set_up in card.items()]

    def chosen(trust: float) -> dict[str, Candidate]:
        model = MarginModel(set_ups, table.outcomes)
        return {
            world: choose(set_ups, world, goal, within, partial(_forecast, model, world, trust))
            for world, goal in goals.items()
        }

    def drawn(world: str) -> SetUp:
        candidates = set_ups.candidates(world)
        return candidates[lots.integers(len(candidates))].set_up

    lots = np.random.default_rng(lineup.seed)
    cards = [{world: drawn(world) for world in goals} for _ in range(FIRST_TRIES)]
    table.play([one for card in cards for one in sittings(card, FIRST_SHARE / FIRST_TRIES)])
    for trust in np.linspace(1, 0, LATER_TRIES):
        card = {world: candidate.set_up for world, candidate in chosen(trust).items()}
        table.play(sittings(card, (1 - FIRST_SHARE) / LATER_TRIES))
    return chosen(0)
