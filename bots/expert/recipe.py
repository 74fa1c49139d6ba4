"""How the net is trained: the `recipe` of a training's settings."""

from collections.abc import Mapping
from typing import Annotated, Any, Generic, TypeVar

from pydantic import Field

from simkit.core.files.validation import Model, validate
from simkit.core.learning import TrainingSettings

from .shape import Widths

FIRST_MINIBATCH = 1500
SHORT_FINE_TUNING_GAMES = 200_000
"""A longer fine-tuning has time to converge, so it starts with larger steps and minibatches."""
LARGEST_STEP_SCALE = 4.5
_EXPLOITER = {"distillation": 2.5, "styled": 0.4, "themed_openings": 0, "edited_cards": 0}
"""It plays the scenario as it is, and tries the styles more."""

Share = Annotated[float, Field(ge=0, le=1)]
Decisions = Annotated[int, Field(ge=100, le=1_000_000)]
T = TypeVar("T", bound=float)


class Annealed(Model, Generic[T]):
    """A number that moves evenly through the training's games."""

    first: T
    last: T

    def at(self, progress: float) -> float:
        return self.first + (self.last - self.first) * min(1, progress)


class LearningRate(Annealed[Annotated[float, Field(ge=0, le=0.1)]]):
    """Each kind has a class of its own, since pickle finds a class by its name."""


class InverseTemperature(Annealed[Annotated[float, Field(ge=0.01, le=100)]]):
    """A logit is in units of value, so the entropy bonus is `LOGIT_VALUE` over this."""


class MarginValue(Annealed[Share]):
    """`Searcher.margin_value` in training."""


class MinibatchSizes(Model):
    """Minibatches grow through training, as the gradient gets noisier."""

    first: Decisions
    largest: Decisions


class Recipe(Model):
    """`docs/training.md` says what each does."""

    widths: Widths
    learning_rate: LearningRate
    inverse_temperature: InverseTemperature
    margin_value: MarginValue
    minibatch: MinibatchSizes
    distil_after: Annotated[int, Field(ge=0)]
    """In minibatches. Until then, a new net's forecasts are too poor to teach its policy."""
    distillation: Annotated[float, Field(ge=0, le=10)] = 1
    forecast_lambda: Share = 0.92
    policy_lambda: Share = 0.8
    weight_decay: Share = 0.04
    averaged_steps: Annotated[int, Field(ge=1, le=1_000_000)] = 200
    undistilled: Share = 0.3
    sparring: Share = 0.1
    styled: Share = 0.25
    themed_openings: Share = 0.35
    edited_cards: Share = 0.3
    invented_cards: Share = 0


class SavedTraining(Model):
    """What a weights file records of the training that wrote it."""

    settings: TrainingSettings
    games_played: Annotated[int, Field(ge=0, lt=2**62)]
    minibatches: Annotated[int, Field(ge=0, lt=2**62)]


def usual_recipe(widths: Widths, settings: TrainingSettings) -> dict[str, Any]:
    """The defaults that depend on the training."""
    afresh, games = settings.afresh, settings.games
    scale = 1 if afresh else min(LARGEST_STEP_SCALE, max(1, games / SHORT_FINE_TUNING_GAMES))
    return {
        "widths": widths.model_dump(),
        "learning_rate": {"first": 2.5e-3 if afresh else scale * 2e-4, "last": 3e-5},
        "inverse_temperature": {"first": 1 if afresh else 2, "last": 2.5},
        "margin_value": {"first": 0.35 if afresh else 0.2, "last": 0.2},
        "minibatch": {"first": int(scale * FIRST_MINIBATCH), "largest": 7000},
        "distil_after": 26_000 if afresh else 0,
    } | (_EXPLOITER if settings.exploit else {})


def recipe_from(*sources: Mapping[str, Any]) -> Recipe:
    """Each source overrides those before it, key by key inside a table too."""
    keys: dict[str, Any] = {}
    for source in sources:
        for key, value in source.items():
            both_tables = isinstance(value, dict) and isinstance(keys.get(key), dict)
            keys[key] = keys[key] | value if both_tables else value
    return validate(Recipe, keys)
