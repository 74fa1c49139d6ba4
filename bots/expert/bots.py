"""The `expert` and `mcts` bots."""

import functools
import math
from abc import abstractmethod
from pathlib import Path
from typing import Any

from simkit.core.bot import BEST_SKILL, Bot, CompiledBot
from simkit.core.compiling.native import PickFunction
from simkit.core.compiling.vectors import aligned
from simkit.core.errors import InputError, mistakes_at
from simkit.core.files.validation import validate
from simkit.core.kernel.batch import Schedule
from simkit.core.learning import Learner, LearningBot, TrainingPlan, TrainingSettings

from .kernel.layers import Net
from .kernel.race import Effort
from .kernel.rollout import Searcher
from .kernel.search import pick_by_net
from .kernel.tree import Tree
from .manners import COMMITMENTS, knows_style, net_name, skills, style_named
from .nets import load_net, skip_unread_inputs
from .recipe import SavedTraining, recipe_from, usual_recipe
from .shape import Weights, Widths, random_weights, widened
from .weights import WeightsFile, read_weights, shipped_weights
from .workspace import allocate_records

MAX_DEPTH = 10
WHOLE_GAME = 1000
"""A look-ahead, in rounds, that no game outlasts."""
MAX_ITERATIONS = 1_000_000
EXPERT_ROLLOUTS = 40
"""For one decision, at the most. The terms of a race are set for this budget."""
EXPERT_ROLLOUTS_BY_GAME = {"frontiers": 32}
"""With no shortcuts, and a turn for every seat in each action, its rollouts take far longer."""
EFFORT_BY_NET = {"expert": {"less_deviation": 0.3, "more_z": 0.25, "second_action_z": 0.15}}
"""The longest-trained policy errs less, so it takes more rollouts to overrule it."""
MARGIN_VALUE = 0.12
"""`Searcher.margin_value` in play."""


def _effort(variant: Any, budget: int) -> Effort:
    """A larger budget keeps close options in the race for longer, and for smaller gains."""
    effort = Effort(**EFFORT_BY_NET.get(net_name(variant), {}))
    effort.more_z += 0.14 * math.log2(budget / EXPERT_ROLLOUTS)
    effort.less_negligible = 1 - EXPERT_ROLLOUTS / budget
    return effort


def _within(name: str, value: int, least: int, most: int) -> int:
    if not least <= value <= most:
        raise InputError(f"{name} should be from {least} to {most:,}, not {value}")
    return value


class _Model:
    """Weights, and the nets made of them for the variants last played."""

    def __init__(self, file: WeightsFile) -> None:
        self.weights, self.training = file.weights, file.training
        self.net_for = functools.lru_cache(maxsize=4)(self._make_net)

    def _make_net(self, variant: Any) -> Net:
        net = load_net(self.weights, variant.game, variant.rules)
        skip_unread_inputs(net, self.weights, variant.game)
        return net


@functools.lru_cache(maxsize=8)
def _cached_model(path: Path, game: str, stamp: object) -> _Model:
    return _Model(read_weights(path, game))


def _load_model(path: Path, game: str) -> _Model:
    status = path.stat() if path.is_file() else None
    return _cached_model(path, game, status and (status.st_mtime_ns, status.st_size))


class _NetBot(LearningBot):
    rounds: int
    has_tree = False
    model: _Model | None = None
    skill = BEST_SKILL

    def __init__(self, weights: Path | None, style: str) -> None:
        self.file, self.style = weights, style_named(style)

    def _model_for(self, variant: Any) -> _Model:
        if self.model:
            return self.model
        path = self.file or shipped_weights(variant)
        model = _load_model(path, variant.game)
        if not knows_style(model.weights, variant.game, self.style):
            problem = "was trained without that style; `simkit train` teaches it"
            raise InputError(f"style={self.style.name.lower()}: {path} {problem}")
        return model

    @abstractmethod
    def _budget(self, game: str) -> int:
        """The most rollouts for one decision."""

    def pick_function(self, variant: Any) -> PickFunction:
        return pick_by_net

    def make_memory(self, variant: Any) -> Searcher:
        searcher = aligned(Searcher)
        net, tree = self._model_for(variant).net_for(variant), Tree() if self.has_tree else None
        searcher.net, searcher.tree = net, tree
        vars(searcher)["kept_alive"] = net, tree, allocate_records(searcher, variant.game)
        searcher.margin_value = MARGIN_VALUE
        searcher.temperature, searcher.hasty = skills(variant)[self.skill]
        aim = searcher.usual_aim
        aim.style, aim.commitment = self.style, COMMITMENTS[self.style]
        searcher.rounds, searcher.budget = self.rounds, self._budget(variant.game)
        searcher.effort = _effort(variant, searcher.budget)
        return searcher

    def _log_forecasts(self, schedule: Schedule | None, variant: Any) -> bool:
        # A subclass with its own `choose` may ask the net about positions that never came up.
        if type(self).choose is not CompiledBot.choose:
            return False
        self.memory(variant).schedule = schedule
        return True

    def _with_weights(self, weights: Weights, style: str) -> Bot:
        bot = ExpertBot(depth=0, style=style)
        bot.model = _Model(WeightsFile(weights))
        return bot

    def _saved_training(self, variant: Any) -> SavedTraining:
        training = self._model_for(variant).training
        with mistakes_at(self.file or shipped_weights(variant)):
            if training is None:
                raise InputError("records no training to resume; leave out --resume to fine-tune")
            return validate(SavedTraining, training)

    def saved_settings(self, variant: Any) -> TrainingSettings:
        return self._saved_training(variant).settings

    def learner(self, plan: TrainingPlan, settings: TrainingSettings, resume: bool) -> Learner:
        from .learner import NetLearner

        variant = plan.games[0].variant
        start = None if settings.afresh else self._model_for(variant).weights
        saved = self._saved_training(variant) if resume else None
        usual = usual_recipe(Widths.of(start) if start else Widths(), settings)
        with mistakes_at("recipe"):
            recipe = recipe_from(usual, saved.settings.recipe if saved else {}, settings.recipe)
            if start:
                weights = widened(start, variant.game, recipe.widths, plan.seed)
            else:
                weights = random_weights(variant.game, plan.seed, recipe.widths)
        learner = NetLearner(plan, weights, settings, recipe, self._with_weights)
        if saved:
            learner.games_played, learner.minibatches = saved.games_played, saved.minibatches
        return learner


class ExpertBot(_NetBot):
    """A net learned by self-play, which looks to the end of the round where it is unsure.

    `depth` is the rounds that it looks ahead; with 0 it plays by its policy alone. `style` is
    military, consume or develop. With a `skill` below 10 it makes plausible mistakes.
    """

    def __init__(
        self,
        depth: int = 1,
        weights: Path | None = None,
        style: str = "plain",
        skill: int = BEST_SKILL,
    ) -> None:
        super().__init__(weights, style)
        self.skill = _within("skill", skill, 0, BEST_SKILL)
        self.rounds = _within("depth", depth, 0, MAX_DEPTH)

    def _budget(self, game: str) -> int:
        return EXPERT_ROLLOUTS_BY_GAME.get(game, EXPERT_ROLLOUTS)


class MctsBot(_NetBot):
    """Tree search over sampled hidden cards, guided by the expert's net.

    `iterations` is the most that one decision may take. With `rollouts`, each is played to the end
    of the game, and not judged by the net at the end of the round.
    """

    has_tree = True

    def __init__(
        self,
        iterations: int = 200,
        rollouts: bool = False,
        weights: Path | None = None,
        style: str = "plain",
    ) -> None:
        super().__init__(weights, style)
        self.iterations = _within("iterations", iterations, 1, MAX_ITERATIONS)
        self.rounds = WHOLE_GAME if rollouts else 1

    def _budget(self, game: str) -> int:
        return self.iterations
