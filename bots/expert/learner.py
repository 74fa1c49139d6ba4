"""Training the net. Worker threads play and sum gradients; the caller's updates the weights."""

from collections import deque
from collections.abc import Callable, Generator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from simkit.core.bot import Bot
from simkit.core.errors import InputError
from simkit.core.learning import Arrays, Learner, Spread, TrainingPlan, TrainingSettings

from .kernel.hooks import Style
from .kernel.layers import Layer
from .minibatch import Minibatch, MinibatchResult, play_minibatch
from .optimiser import Optimiser
from .recipe import Recipe, SavedTraining
from .shape import Weights, Widths
from .weights import (
    MAX_WEIGHT,
    in_todays_blocks,
    quantized,
    read_weights,
    stored_blocks,
    write_weights,
)

MINIBATCHES_PER_STEP = 4
"""Or one for each thread, if there are more."""
WARM_UP_STEPS = 30
_RATE_SCALES = {Layer.CARD_TO_RIVAL: 0.4, Layer.CARD_TO_TRUNK: 0.4, Layer.CARD_TO_ITEM: 0.6}


class NetLearner(Learner):
    """The weights that it saves are a running mean, which plays better than the latest."""

    def __init__(
        self,
        plan: TrainingPlan,
        weights: Weights,
        settings: TrainingSettings,
        recipe: Recipe,
        make_bot: Callable[[Weights, str], Bot],
    ) -> None:
        self.plan, self.settings, self.recipe, self.make_bot = plan, settings, recipe, make_bot
        self.game = plan.games[0].name
        self.games_played = self.minibatches = 0
        self.target = weights if settings.exploit else None
        self._start_from(weights, {layer: matrix.copy() for layer, matrix in weights.items()})

    def _start_from(self, weights: Weights, mean: Weights) -> None:
        """With a new optimiser, which warms up."""
        self.weights, self.mean, self.steps = weights, mean, 0
        self.optimisers = {layer: Optimiser(*matrix.shape) for layer, matrix in weights.items()}
        self.recipe = self.recipe.model_copy(update={"widths": Widths.of(weights)})
        self.settings = self.settings.model_copy(update={"recipe": self.recipe.model_dump()})

    @property
    def _progress(self) -> float:
        return self.games_played / self.plan.length

    def _next_minibatch(self) -> Minibatch:
        self.minibatches += 1
        return Minibatch(
            self.minibatches - 1, self.weights, self.recipe, self._progress, self.target
        )

    def _step(self, gradients: list[Weights]) -> None:
        self.steps += 1
        recipe, warmth = self.recipe, min(1, self.steps / WARM_UP_STEPS)
        learning_rate = recipe.learning_rate.at(self._progress) * warmth
        averaged = min(recipe.averaged_steps, 1 + self.steps / 8)
        moved = {}
        for layer, optimiser in self.optimisers.items():
            total = np.add.reduce([minibatch[layer] for minibatch in gradients]) / len(gradients)
            change = optimiser.direction(total, self.steps)
            change -= recipe.weight_decay * self.weights[layer]
            change *= learning_rate * _RATE_SCALES.get(layer, 1)
            moved[layer] = np.clip(self.weights[layer] + change, -MAX_WEIGHT, MAX_WEIGHT)
            self.mean[layer] += (moved[layer] - self.mean[layer]) / averaged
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

    def bot(self, style: str = "plain") -> Bot:
        return self.make_bot({layer: matrix.copy() for layer, matrix in self.mean.items()}, style)

    def styles(self) -> Mapping[str, Bot]:
        return {style.name.lower(): self.bot(style.name) for style in Style}

    def save_weights(self, path: Path) -> None:
        training = SavedTraining(
            settings=self.settings, games_played=self.games_played, minibatches=self.minibatches
        )
        write_weights(self.mean, self.game, path, training.model_dump())

    def has_weights_of(self, path: Path) -> bool:
        try:
            saved = read_weights(path, self.game).weights
        except InputError:
            return False
        return all(np.array_equal(quantized(saved[at]), quantized(self.mean[at])) for at in Layer)

    def checkpoint(self) -> Arrays:
        arrays = {"counts": np.array([self.games_played, self.steps, self.minibatches])}
        arrays["blocks"] = stored_blocks(self.weights, self.game)
        for layer, optimiser in self.optimisers.items():
            state = {
                "weights": self.weights[layer],
                "averaged": self.mean[layer],
                **vars(optimiser),
            }
            arrays |= {f"{layer.name}.{name}": array for name, array in state.items()}
        return arrays

    def restore(self, checkpoint: Arrays) -> None:
        self.games_played, steps, self.minibatches = checkpoint["counts"].tolist()

        def stored(name: str) -> Weights:
            matrices = {layer: checkpoint[f"{layer.name}.{name}"] for layer in Layer}
            return in_todays_blocks(matrices, checkpoint, self.game)

        self._start_from(stored("weights"), stored("averaged"))
        # The optimiser's state mixes a layer's rows, so it is of no use once they have changed.
        if np.array_equal(checkpoint.get("blocks", []), stored_blocks(self.weights, self.game)):
            self.steps = steps
            for layer, optimiser in self.optimisers.items():
                for name in vars(optimiser):
                    setattr(optimiser, name, checkpoint[f"{layer.name}.{name}"])
