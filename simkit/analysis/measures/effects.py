"""What getting a card does to a seat's chances.

Which card comes off the supply is random, so its effect is the difference between the seats that
got it and the seats that got any card at a like moment. Every draw counts, so a leader, who draws
more, weighs more on both sides alike. The supply changes through a game, so each draw is set
against the win expected of a seat in that round, from what it had drawn and placed before it.
"""

from collections.abc import Collection, Sequence

import numpy as np

from simkit.analysis.scan.columns import DRAWS
from simkit.analysis.scan.games import Games
from simkit.analysis.scan.group_keys import STAGES
from simkit.analysis.scan.questions import Question
from simkit.analysis.stats.rates import Tally, WinEffect
from simkit.analysis.stats.wilson import Floats
from simkit.core.play.columns import Cells

ANY_STAGE = "any"
RIDGE = 50
"""Draws' worth of belief that nothing foretells the win, which steadies a tiny sample."""


def _by_round(games: Games, seat: Cells, number: Cells, values: Cells | None = None) -> Floats:
    """Sums with a row for each round from 0, the last of which takes all that follow."""
    rounds = _last(games) + 1
    cell = np.minimum(number, rounds - 1).astype(np.int64) * games.seat_count + seat
    sums = np.bincount(cell, values, rounds * games.seat_count)
    return sums.astype(np.float64).reshape(rounds, games.seat_count)


def _last(games: Games) -> int:
    return max(games.group_keys.last_round, games.group_keys.stage_ends[1] + 1)


def _lead(games: Games, values: Floats) -> Floats:
    """Each seat's value less its table's mean."""
    tables = values.reshape(len(values), games.count, games.players)
    means = tables @ np.full(games.players, 1 / games.players)
    lead: Floats = values - means.repeat(games.players, axis=1)
    return lead


def _covariates(games: Games, draws: Floats) -> Floats:
    """By round, covariate and seat: what was so before the round began."""
    cards = games.cards
    rows = np.flatnonzero(cards["round_placed"] >= 0)
    seat, card, number = (cards[name][rows] for name in ("seat", "card", "round_placed"))
    cost, vp = (games.printed[name].take(card) for name in ("cost", "vp"))
    gains = [draws, *(_by_round(games, seat, number, value) for value in (None, cost, vp))]
    before = [gain.cumsum(axis=0) - gain for gain in gains]
    bots = np.unique(games.seats["bot"])[1:]
    played_by = [np.broadcast_to(games.seats["bot"] == bot, draws.shape) for bot in bots]
    return np.stack([before[0], *(_lead(games, sums) for sums in before), *played_by], axis=1)


def residuals(games: Games, draws: Floats, outcome: Floats) -> Floats:
    """By round and seat: the outcome, less a linear forecast fitted to that round's draws."""
    covariates = _covariates(games, draws)
    weights = draws / np.maximum(1, draws.sum(axis=1, keepdims=True))
    covariates -= covariates @ weights[:, :, None]
    residual: Floats = outcome - (weights * outcome).sum(axis=1, keepdims=True)
    weighted = covariates * draws[:, None, :]
    products = weighted @ covariates.transpose(0, 2, 1)
    scale = np.einsum("rii->ri", products) / np.maximum(1, draws.sum(axis=1, keepdims=True))
    products += (RIDGE * scale + 1e-9)[:, :, None] * np.eye(covariates.shape[1])
    coefficients = np.linalg.solve(products, weighted @ residual[:, :, None])
    return residual - (coefficients.transpose(0, 2, 1) @ covariates)[:, 0]


def tally_effects(games: Games, outcome: Floats) -> Tally:
    """The effects on any outcome of a seat, or of a seat in each round."""
    count, seat, card = len(games.group_keys.cards), games.draws["seat"], games.draws["card"]
    number = np.minimum(games.draws["round"], _last(games)).astype(np.int64)
    residual = residuals(games, _by_round(games, seat, number), outcome)
    stage = np.searchsorted([0, *games.group_keys.stage_ends], np.arange(_last(games) + 1))
    group = (count * (1 + stage)).take(number) + card
    deal, value = games.seats["deal"].take(seat), residual.take(number * games.seat_count + seat)
    (tally,) = games.tally(deal, group, count * (1 + len(STAGES)), value)
    for sums in tally:
        stages = sums.reshape(games.deal_count, 1 + len(STAGES), count)
        stages[:, 0] = stages[:, 1:].sum(axis=1)
    return tally


def _effects(games: Games) -> Sequence[Tally]:
    return [tally_effects(games, games.win)]


def cards_come_by_chance(features: Collection[str]) -> bool:
    """In a draft, a seat has chosen every card of its deck."""
    return "draft" not in features


EFFECTS = Question(
    table="card_effects",
    title=lambda lexicon: f"{lexicon.card.capitalized} effects by stage",
    reads=(*DRAWS, "cards.round_placed", "card_info.cost", "card_info.vp", "players.bot"),
    in_play=lambda sample: cards_come_by_chance(sample.features),
    groups=lambda group_keys: {"stage": (ANY_STAGE, *STAGES), "card": group_keys.cards},
    measures=(WinEffect("effect", "Effect on winning"),),
    tally=_effects,
)
