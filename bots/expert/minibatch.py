"""A minibatch: a few games of one scenario, and the gradients that they give the net."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from simkit.core.bot import CompiledBot, Entrant, link_bot
from simkit.core.compiling.native import Record, address_of
from simkit.core.compiling.vectors import aligned, floats
from simkit.core.kernel.batch import MAX_PARTNERS
from simkit.core.kernel.keys import deal_key, derive, fraction
from simkit.core.learning import TrainingPlan

from ..knowledge import knowledge_of
from .kernel.card_embeddings import backprop_cards
from .kernel.self_play import SelfPlay, play_games
from .weights import Weights, learned_weights, load_net, new_net
from .workspace import allocate_records

EDITED_SHARE = 0.3
"""The share of minibatches played with randomly edited cards."""
SPARRING_PERCENT = 10
"""The share of games in which other bots take some seats."""

MinibatchResult = tuple[Weights, int]
"""The gradients, and the number of games."""


@dataclass(frozen=True)
class Minibatch:
    """What to play, and with which weights and settings."""

    number: int
    weights: Weights
    inverse_temperature: float
    margin_value: float
    distilling: bool
    decisions: int


class _Workspace:
    """One thread's working memory."""

    def __init__(self, partners: Sequence[Entrant], variant: Any) -> None:
        bots = [partner.make() for partner in partners]
        compiled = [
            bot for bot in bots if isinstance(bot, CompiledBot) and bot.compiled_address(variant)
        ]
        self.partners = compiled[:MAX_PARTNERS]
        self.play = aligned(SelfPlay)
        self.net, self.gradients = new_net(), new_net()
        kinds = knowledge_of(variant.game).records
        self.table, self.set_up = kinds["table"](), kinds["set_up"]()
        self.records: list[Record] = []
        self.play.table, self.play.set_up = address_of(self.table), address_of(self.set_up)
        self.play.gradients = self.gradients
        self.play.searcher.net, self.play.searcher.rounds = self.net, 1


_local = threading.local()


def _workspace_for(plan: TrainingPlan) -> _Workspace:
    if getattr(_local, "game", None) is not plan.games[0]:
        _local.workspace = _Workspace(plan.partners, plan.games[0].variant)
        _local.game = plan.games[0]
    workspace: _Workspace = _local.workspace
    return workspace


def play_minibatch(plan: TrainingPlan, minibatch: Minibatch) -> MinibatchResult:
    """In any thread, on any machine."""
    workspace, game = _workspace_for(plan), plan.games[minibatch.number % len(plan.games)]
    play, key = workspace.play, deal_key(plan.seed, minibatch.number)
    edits = derive(key, 1) if fraction(derive(key, 0)) < EDITED_SHARE else None
    rules = knowledge_of(game.name).prepare(workspace.set_up, game, workspace.net, edits)
    workspace.records = allocate_records(play.searcher, game.name)
    load_net(workspace.net, minibatch.weights, game.name, rules)
    floats(workspace.gradients.weights)[:] = 0
    play.players, play.key = game.players, derive(key, 2)
    play.inverse_temperature = minibatch.inverse_temperature
    play.searcher.margin_value = minibatch.margin_value
    play.distilling, play.wanted = minibatch.distilling, minibatch.decisions
    play.sparring_percent, play.partner_count = SPARRING_PERCENT, len(workspace.partners)
    for policy, partner in zip(play.partners, workspace.partners, strict=False):
        link_bot(policy, partner, game.variant)
    play_games(play)
    backprop_cards(workspace.net, workspace.gradients)
    gradients = {
        layer: weights.copy() for layer, weights in learned_weights(workspace.gradients).items()
    }
    return gradients, play.games
