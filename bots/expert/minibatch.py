"""A minibatch: a few games of one scenario, and the gradients that they give the net."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from simkit.core.bot import CompiledBot, Entrant, link_bot
from simkit.core.compiling.native import Record, address_of
from simkit.core.compiling.vectors import aligned
from simkit.core.kernel.batch import MAX_PARTNERS
from simkit.core.kernel.keys import deal_key, derive, fraction
from simkit.core.learning import TrainingPlan

from ..knowledge import Variety, knowledge_of
from .kernel.card_embeddings import backprop_cards
from .kernel.layers import Net
from .kernel.self_play import SelfPlay, play_games
from .nets import learned_weights, load_net, zero_gradients
from .recipe import Recipe
from .shape import Weights
from .workspace import allocate_records

MINIBATCHES_PER_EXTRA_DECISION = 5

MinibatchResult = tuple[Weights, int]
"""The gradients, and the number of games."""


@dataclass(frozen=True)
class Minibatch:
    """What to play, and with which weights and settings."""

    number: int
    weights: Weights
    recipe: Recipe
    progress: float
    """The share of the training's games that are played."""
    target: Weights | None = None
    """Of every other seat, if the learner is an exploiter."""


class _Workspace:
    """One thread's working memory."""

    def __init__(self, partners: Sequence[Entrant], variant: Any) -> None:
        bots = [partner.make() for partner in partners]
        compiled = [
            bot for bot in bots if isinstance(bot, CompiledBot) and bot.compiled_address(variant)
        ]
        self.partners = compiled[:MAX_PARTNERS]
        self.play = aligned(SelfPlay)
        self.net, self.gradients, self.target = aligned(Net), aligned(Net), aligned(Net)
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


def _follow_recipe(play: SelfPlay, minibatch: Minibatch) -> None:
    recipe, sizes = minibatch.recipe, minibatch.recipe.minibatch
    play.inverse_temperature = recipe.inverse_temperature.at(minibatch.progress)
    play.searcher.margin_value = recipe.margin_value.at(minibatch.progress)
    play.forecast_lambda, play.policy_lambda = recipe.forecast_lambda, recipe.policy_lambda
    play.sparring, play.styled = recipe.sparring, recipe.styled
    play.distillation = recipe.distillation if minibatch.number >= recipe.distil_after else 0
    play.undistilled = recipe.undistilled if play.distillation else 1
    wanted = min(sizes.largest, sizes.first + minibatch.number // MINIBATCHES_PER_EXTRA_DECISION)
    play.wanted = wanted // 2 if play.distillation else wanted


def _variety(recipe: Recipe, key: int) -> Variety:
    return Variety(
        round(100 * recipe.themed_openings),
        derive(key, 1) if fraction(derive(key, 0)) < recipe.edited_cards else None,
        derive(key, 4) if fraction(derive(key, 3)) < recipe.invented_cards else None,
    )


def play_minibatch(plan: TrainingPlan, minibatch: Minibatch) -> MinibatchResult:
    """In any thread, on any machine."""
    workspace, game = _workspace_for(plan), plan.games[minibatch.number % len(plan.games)]
    play, key, recipe = workspace.play, deal_key(plan.seed, minibatch.number), minibatch.recipe
    variety = _variety(recipe, key)
    rules = knowledge_of(game.name).prepare(workspace.set_up, game, workspace.net, variety)
    workspace.records = allocate_records(play.searcher, game.name)
    load_net(minibatch.weights, game.name, rules, workspace.net)
    if minibatch.target:
        play.searcher.rivals_net = load_net(minibatch.target, game.name, rules, workspace.target)
    zero_gradients(minibatch.weights, workspace.gradients)
    play.players, play.key = game.players, derive(key, 2)
    _follow_recipe(play, minibatch)
    # A partner has studied the scenario's own cards, and would misjudge edited ones.
    own_cards = variety.edits is None and variety.inventions is None
    play.partner_count = len(workspace.partners) if own_cards else 0
    for policy, partner in zip(play.partners, workspace.partners, strict=False):
        link_bot(policy, partner, game.variant)
    play_games(play)
    backprop_cards(workspace.net, workspace.gradients)
    gradients = {
        layer: weights.copy() for layer, weights in learned_weights(workspace.gradients).items()
    }
    return gradients, play.games
