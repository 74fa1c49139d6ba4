"""The expert as the judge of positions and of stored picks."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from scipy.special import softmax

from simkit.core.compiling.engine import c_address
from simkit.core.compiling.native import address_of, python_hook
from simkit.core.judging import Forked, Forks, Judge, Moment
from simkit.core.kernel.ledger import Ledger

from .bots import ExpertBot
from .forking import play_forks
from .kernel import judging
from .kernel.network import Forecast, evaluate
from .weights import shipped_weights

INVERSE_TEMPERATURE = 2.5
"""That of self-play at the end of the usual recipe."""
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
