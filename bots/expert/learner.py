"""Training the net. Worker threads play and sum gradients; the caller's updates the weights."""

from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from simkit.core.bot import Bot
from simkit.core.learning import Arrays, Learner, Spread, TrainingPlan

from .kernel.layers import SHAPES, Layer
from .minibatch import Minibatch, MinibatchResult, play_minibatch
from .optimiser import Optimiser
from .weights import MAX_WEIGHT, Weights, write_weights

FIRST_MINIBATCH = 1500
LARGEST_MINIBATCH = 7000
"""In decisions. Minibatches grow through training, as the gradient gets noisier."""
MINIBATCHES_PER_STEP = 4
"""Or one for each thread, if there are more."""
MINIBATCHES_BEFORE_DISTILLING = 26_000
"""Until then, a new net's forecasts are too poor to teach its policy."""
SHORT_FINE_TUNING_GAMES = 200_000
"""A longer fine-tuning has time to converge, so it starts with larger steps and minibatches."""
LARGEST_STEP_SCALE = 4.5
WARM_UP_STEPS = 30
WEIGHT_DECAY = 0.04
AVERAGED_STEPS = 200
_RATE_SCALES = {Layer.CARD_TO_RIVAL: 0.4, Layer.CARD_TO_TRUNK: 0.4, Layer.CARD_TO_ITEM: 0.6}


@dataclass(frozen=True)
class Hyperparameters:
    """They are annealed linearly through the training, towards `FINAL`."""

    learning_rate: float
    inverse_temperature: float
    margin_value: float

    def towards(self, end: "Hyperparameters", share: float) -> "Hyperparameters":
        pairs = zip(vars(self).values(), vars(end).values(), strict=True)
        return Hyperparameters(*(first + (last - first) * min(1, share) for first, last in pairs))


FROM_SCRATCH = Hyperparameters(learning_rate=2.5e-3, inverse_temperature=1, margin_value=0.35)
FINE_TUNING = Hyperparameters(learning_rate=2e-4, inverse_temperature=2, margin_value=0.2)
FINAL = Hyperparameters(learning_rate=3e-5, inverse_temperature=2.5, margin_value=0.2)


class NetLearner(Learner):
    """The weights that it saves are a running mean, which plays better than the latest."""

    def __init__(
        self,
        plan: TrainingPlan,
        weights: Weights,
        settings: Hyperparameters,
        make_bot: Callable[[Weights], Bot],
    ) -> None:
        self.plan, self.settings, self.make_bot = plan, settings, make_bot
        self.games = plan.games
        self.weights = dict(weights)
        self.mean = {layer: matrix.copy() for layer, matrix in weights.items()}
        self.optimisers = {
            layer: Optimiser(rows, wide) for layer, (rows, _, wide) in SHAPES.items()
        }
        self.games_played = self.steps = self.minibatches = 0
        self.afresh = settings is FROM_SCRATCH
        longer = min(LARGEST_STEP_SCALE, max(1, plan.length / SHORT_FINE_TUNING_GAMES))
        self.step_scale = 1 if self.afresh else longer

    def _current_settings(self) -> Hyperparameters:
        first = replace(self.settings, learning_rate=self.step_scale * self.settings.learning_rate)
        return first.towards(FINAL, self.games_played / self.plan.length)

    def _next_minibatch(self) -> Minibatch:
        number, settings = self.minibatches, self._current_settings()
        self.minibatches += 1
        distilling = not self.afresh or number >= MINIBATCHES_BEFORE_DISTILLING
        wanted = min(LARGEST_MINIBATCH, int(self.step_scale * FIRST_MINIBATCH) + number // 5)
        decisions = wanted // 2 if distilling else wanted
        return Minibatch(
            number,
            self.weights,
            settings.inverse_temperature,
            settings.margin_value,
            distilling,
            decisions,
        )

    def _step(self, gradients: list[Weights]) -> None:
        self.steps += 1
        learning_rate = self._current_settings().learning_rate * min(1, self.steps / WARM_UP_STEPS)
        moved = {}
        for layer, optimiser in self.optimisers.items():
            total = np.add.reduce([minibatch[layer] for minibatch in gradients]) / len(gradients)
            change = optimiser.direction(total, self.steps) - WEIGHT_DECAY * self.weights[layer]
            change *= learning_rate * _RATE_SCALES.get(layer, 1)
            moved[layer] = np.clip(self.weights[layer] + change, -MAX_WEIGHT, MAX_WEIGHT)
            self.mean[layer] += (moved[layer] - self.mean[layer]) / min(
                AVERAGED_STEPS, 1 + self.steps / 8
            )
        # Minibatches under way keep the weights that they were given.
        self.weights = moved

    def _steps_here(self, jobs: int, per_step: int) -> Generator[list[MinibatchResult]]:
        pending: deque[Future[MinibatchResult]] = deque()
        with ThreadPoolExecutor(jobs) as pool:
            while True:
                while len(pending) < per_step * 3 // 2:
                    pending.append(pool.submit(play_minibatch, self.plan, self._next_minibatch()))
                yield [pending.popleft().result() for _ in range(per_step)]

    def _steps_spread(self, spread: Spread, per_step: int) -> Generator[list[MinibatchResult]]:
        while True:
            yield spread(play_minibatch, [self._next_minibatch() for _ in range(per_step)])

    def learn(self, jobs: int, spread: Spread | None = None) -> Generator[None]:
        per_step = max(MINIBATCHES_PER_STEP, jobs)
        steps = self._steps_spread(spread, per_step) if spread else self._steps_here(jobs, per_step)
        with threadpool_limits(1), closing(steps):
            while self.games_played < self.plan.length:
                gradients, games = zip(*next(steps), strict=True)
                self._step(list(gradients))
                self.games_played += sum(games)
                yield

    def bot(self) -> Bot:
        return self.make_bot({layer: matrix.copy() for layer, matrix in self.mean.items()})

    def save_weights(self, path: Path) -> None:
        write_weights(self.mean, self.games[0].name, path)

    def checkpoint(self) -> Arrays:
        arrays = {"counts": np.array([self.games_played, self.steps, self.minibatches])}
        for layer, optimiser in self.optimisers.items():
            state = {
                "weights": self.weights[layer],
                "averaged": self.mean[layer],
                **vars(optimiser),
            }
            arrays |= {f"{layer.name}.{name}": array for name, array in state.items()}
        return arrays

    def restore(self, checkpoint: Arrays) -> None:
        self.games_played, self.steps, self.minibatches = checkpoint["counts"].tolist()
        for layer, optimiser in self.optimisers.items():
            self.weights[layer] = checkpoint[f"{layer.name}.weights"]
            self.mean[layer] = checkpoint[f"{layer.name}.averaged"]
            for name in vars(optimiser):
                setattr(optimiser, name, checkpoint[f"{layer.name}.{name}"])
