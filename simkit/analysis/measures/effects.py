"""What getting a card does to a seat's chances.

Which card comes off the supply is random, so its effect is the difference between the seats that
got it and the seats that got any card at a like moment. Every draw counts, so a leader, who draws
more, weighs more on both sides alike. The supply changes through a game, so each draw is set
against the win expected of a seat before that round: by its bot's own forecast, or else from what
it had drawn and placed.
"""

from collections.abc import Collection, Sequence

import numpy as np

from simkit.analysis.scan.columns import DRAWS
from simkit.analysis.scan.forecasts import (
    READS,
    SplitTally,
    forecasters,
    has_forecasts,
    steps,
    tally_parts,
)
from simkit.analysis.scan.games import Games
from simkit.analysis.scan.group_keys import STAGES
from simkit.analysis.scan.questions import Question
from simkit.analysis.stats.blending import NetErrors
from simkit.analysis.stats.rates import Tally, WinEffect
from simkit.analysis.stats.wilson import Floats
from simkit.core.play.columns import Cells

ANY_STAGE = "any"
HORIZONS = 1, 3
"""The rounds from a draw to the ends of its first two steps."""
_SHAPE = (1, 0.62, -0.1, 1.4), (0.62, 0.6, 0.1, 1.12), (-0.1, 0.1, 5, -0.5), (1.4, 1.12, -0.5, 2.7)
_OPENING = (1, 0.25, 0, 0.6), (0.25, 0.2, 0, 0.3), (0, 0, 6, 0), (0.6, 0.3, 0, 0.7)
NET_ERRORS = (
    NetErrors(0.007, _SHAPE),
    NetErrors(0.025, _OPENING),
    *(NetErrors(size, _SHAPE) for size in (0.011, 0.011, 0.007)),
)
"""For any stage, and then for each."""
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


def residuals(games: Games, draws: Floats, outcome: Floats, among: Cells | int = 1) -> Floats:
    """By round and seat: the outcome, less a linear forecast fitted to some seats' draws in it."""
    covariates, draws = _covariates(games, draws), draws * among
    weights = draws / np.maximum(1, draws.sum(axis=1, keepdims=True))
    covariates -= covariates @ weights[:, :, None]
    residual: Floats = outcome - (weights * outcome).sum(axis=1, keepdims=True)
    weighted = covariates * draws[:, None, :]
    products = weighted @ covariates.transpose(0, 2, 1)
    scale = np.einsum("rii->ri", products) / np.maximum(1, draws.sum(axis=1, keepdims=True))
    products += (RIDGE * scale + 1e-9)[:, :, None] * np.eye(covariates.shape[1])
    coefficients = np.linalg.solve(products, weighted @ residual[:, :, None])
    return residual - (coefficients.transpose(0, 2, 1) @ covariates)[:, 0]


def _rounds_drawn(games: Games) -> Cells:
    return np.minimum(games.draws["round"], _last(games)).astype(np.int64)


def _tally_draws(games: Games, number: Cells, values: Floats) -> Floats:
    """`tally_parts` by stage and card, of values that are by part, round and seat."""
    count, seat, card = len(games.group_keys.cards), games.draws["seat"], games.draws["card"]
    stage = np.searchsorted([0, *games.group_keys.stage_ends], np.arange(_last(games) + 1))
    group, cell = (count * (1 + stage)).take(number) + card, number * games.seat_count + seat
    drawn = [part.take(cell) for part in values]
    sums = tally_parts(
        games, games.seats["deal"].take(seat), group, count * (1 + len(STAGES)), drawn
    )
    stages = sums.reshape(-1, 1 + len(STAGES), count)
    stages[:, 0] = stages[:, 1:].sum(axis=1)
    return sums


def tally_effects(games: Games, outcome: Floats) -> Tally:
    """The effects on any outcome of a seat, or of a seat in each round, with no net's help."""
    number = _rounds_drawn(games)
    residual = residuals(games, _by_round(games, games.draws["seat"], number), outcome)
    size, total = _tally_draws(games, number, residual[None])
    return Tally(total, size)


def _effects(games: Games) -> Sequence[Tally]:
    if not has_forecasts(games):
        return [tally_effects(games, games.win)]
    number, knows = _rounds_drawn(games), forecasters(games)
    draws = _by_round(games, games.draws["seat"], number)
    values = steps(games, len(draws), *HORIZONS)
    weights = draws * knows / np.maximum(1, draws @ knows)[:, None]
    values -= np.einsum("prs,rs->pr", values, weights)[:, :, None] * knows
    if draws[:, ~knows].any():
        values[0][:, ~knows] = residuals(games, draws, games.win, ~knows)[:, ~knows]
    parts = _tally_draws(games, number, values)
    return [SplitTally(parts[1] + parts[2] + parts[3], parts[0]).holding(parts)]


def cards_come_by_chance(features: Collection[str]) -> bool:
    """In a draft, a seat has chosen every card of its deck."""
    return "draft" not in features


EFFECTS = Question(
    table="card_effects",
    title=lambda lexicon: f"{lexicon.card.capitalized} effects by stage",
    reads=(*DRAWS, *READS, "cards.round_placed", "card_info.cost", "card_info.vp", "players.bot"),
    in_play=lambda sample: cards_come_by_chance(sample.features),
    groups=lambda group_keys: {"stage": (ANY_STAGE, *STAGES), "card": group_keys.cards},
    measures=(WinEffect("effect", "Effect on winning", forecast=True),),
    tally=_effects,
    net_errors=NET_ERRORS,
)
