"""The expert as the judge of positions and of stored picks."""

import functools
import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from simkit.core.bot import BEST_SKILL, CompiledBot
from simkit.core.compiling.engine import c_address
from simkit.core.compiling.native import address_of, python_hook
from simkit.core.judging import Forked, Forks, Judge, Moment
from simkit.core.kernel.keys import derive
from simkit.core.kernel.ledger import JUDGING, Ledger

from .bots import ExpertBot, MctsBot
from .forking import play_forks
from .kernel import judging
from .kernel.hooks import Style
from .kernel.network import Forecast, evaluate
from .kernel.search import pick_by_net
from .manners import knows_style, skills
from .weights import shipped_weights

INVERSE_TEMPERATURE = 2.5
"""That of self-play at the end of the usual recipe."""
WORST_LOGIT = -25.0
"""Against the best option's. No pick counts as worse, not even one that the net never makes."""
COLD = 0.1
"""The temperature that stands for 0, so that a near tie may go either way."""
SEARCHES = 2
SEARCH_PRIOR = 1.0
SEARCH_TEMPERATURE = 0.5
"""What a search may pick is judged by so many, and by the policy, which counts as so many more."""
EFFORT = {
    "doubt": 1.0,
    "small_loss": 0.06,
    "patience": 2.0,
    "least_loss": 0.01,
    "most_deals": 8,
    "endgame": 0.6,
    "large_loss": 0.2,
    "far_rounds": 2,
    "far_deals": 10,
}
"""The fields of `judging.Judge`. `benchmarks.annotating` measures what they cost and give."""
EFFORT_BY_GAME = {
    # With no shortcuts, and a turn for every seat in each action, its rollouts take far longer.
    "frontiers": {
        "doubt": 0.7,
        "small_loss": 0.1,
        "least_loss": 0.025,
        "most_deals": 4,
        "large_loss": 0.3,
        "far_deals": 6,
    }
}


class ExpertJudge(Judge):
    """The net's forecast, and rollouts by its policy."""

    def __init__(self, variant: Any, weights: Path | None) -> None:
        self.variant, self.bot = variant, ExpertBot(weights=weights)
        # This refuses a file that is not of weights for this game.
        self.bot.memory(variant)
        self.file = weights or shipped_weights(variant)

    @property
    def weights(self) -> str:
        return f"{self.file.name} ({hashlib.sha256(self.file.read_bytes()).hexdigest()[:12]})"

    def evaluate(self, observation: Any) -> tuple[float, dict[int, float]]:
        searcher = self.bot.memory(self.variant)
        activations = searcher.activations
        evaluate(searcher.net, observation._address(), activations)
        choices = activations.choices[: activations.choice_count]
        chances = softmax([INVERSE_TEMPERATURE * choice.logit for choice in choices]).tolist()
        policy = {choice.option: chance for choice, chance in zip(choices, chances, strict=True)}
        return activations.forecasts[Forecast.WIN], policy

    @functools.cached_property
    def _styled(self) -> dict[str, ExpertBot]:
        weights, game = self.bot._model_for(self.variant).weights, self.variant.game
        known = (style.name.lower() for style in Style if knows_style(weights, game, style))
        return {style: ExpertBot(weights=self.file, style=style) for style in known}

    @property
    def styles(self) -> list[str]:
        return list(self._styled)

    @property
    def skills_shape(self) -> tuple[int, int]:
        return len(self._styled), BEST_SKILL + 1

    def _pick(self, bot: CompiledBot, observation: Any, key: int) -> int:
        memory, options = address_of(bot.memory(self.variant)), observation._table.option_count
        return pick_by_net(observation._address(), memory, options, derive(JUDGING, key))

    def _chances(self, bot: ExpertBot, observation: Any) -> NDArray[np.float64]:
        searcher = bot.memory(self.variant)
        activations, logits = searcher.activations, np.full(observation._table.option_count, -1e9)
        searcher.hasty = 1
        self._pick(bot, observation, 0)
        for choice in activations.choices[: activations.choice_count]:
            logits[choice.option] = choice.logit
        logits = np.maximum(logits - logits.max(), WORST_LOGIT)
        temperatures, hasty = np.array(skills(self.variant)).T[..., None]
        policies = np.exp(logits / np.maximum(temperatures, COLD))
        policies /= policies.sum(axis=1, keepdims=True)
        searcher.hasty = 0
        searched = np.exp(logits / SEARCH_TEMPERATURE)
        searched *= SEARCH_PRIOR / searched.sum()
        for key in range(SEARCHES):
            searched[self._pick(bot, observation, key)] += 1
        return np.asarray(hasty * policies + (1 - hasty) * searched / searched.sum())

    def chances_by_skill(self, observation: Any) -> NDArray[np.float64]:
        return np.array([self._chances(bot, observation) for bot in self._styled.values()])

    @functools.cached_property
    def _adviser(self) -> MctsBot:
        return MctsBot(weights=self.file)

    def best_pick(self, observation: Any) -> int:
        return self._pick(self._adviser, observation, 0)

    def link(self, ledger: Ledger) -> object:
        searcher, judge = self.bot.make_memory(self.variant), judging.Judge()
        searcher.margin_value, judge.searcher = 0, searcher
        for field, value in (EFFORT | EFFORT_BY_GAME.get(self.variant.game, {})).items():
            setattr(judge, field, value)
        ledger.judge.function = c_address(judging.judge_pick) or python_hook(judging.judge_pick)
        ledger.judge.memory, ledger.verdict = address_of(judge), judge.verdict
        return searcher, judge

    def play_forks(self, forks: Forks, moments: Sequence[Moment]) -> Forked:
        return play_forks(self.bot.memory(self.variant), forks, moments)
