"""The net's first judgement of one decision, for `simkit.evaluate`."""

from pathlib import Path
from typing import Any

from scipy.special import softmax

from .bots import ExpertBot
from .kernel.network import Forecast, evaluate

INVERSE_TEMPERATURE = 2.5
"""That of self-play at the end of the usual recipe."""


def judge(observation: Any, weights: Path | None) -> tuple[float, dict[int, float]]:
    """The seat's chance of winning, and the policy's chance of each option by its place."""
    searcher = ExpertBot(depth=0, weights=weights).memory(observation._variant())
    activations = searcher.activations
    evaluate(searcher.net, observation._address(), activations)
    choices = activations.choices[: activations.choice_count]
    chances = softmax([INVERSE_TEMPERATURE * choice.logit for choice in choices]).tolist()
    policy = {choice.option: chance for choice, chance in zip(choices, chances, strict=True)}
    return activations.forecasts[Forecast.WIN], policy
