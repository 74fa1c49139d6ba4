"""Training the net. Threads play and sum slopes; this one moves the weights."""

from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from simkit.core.bot import Bot
from simkit.core.learning import Arrays, Course, Learner, Spread

from .drills import Drill, Lesson, run_drill
from .kernel.layers import SHAPES, Part
from .optimiser import Optimiser
from .weights import LARGEST, Weights, write_weights

FIRST_DRILL = 1500
LONGEST_DRILL = 7000
"""In decisions. Drills lengthen as what is left to learn gets harder to tell from luck."""
DRILLS_PER_STEP = 4
"""Or one for each thread, if there are more."""
DRILLS_BEFORE_DISTILLING = 26_000
"""Until then, a new net's forecasts are too poor to teach its policy."""
PLAIN_COURSE = 200_000
"""In games. A longer fine-tuning has time to settle, so it starts with larger steps and drills."""
MOST_BOLDNESS = 4.5
WARM_UP_STEPS = 30
DECAY = 0.04
AVERAGED_STEPS = 200
_SLOWER = {Part.CARD_TO_RIVAL: 0.4, Part.CARD_TO_TRUNK: 0.4, Part.CARD_TO_ITEM: 0.6}


@dataclass(frozen=True)
class Pace:
    """Settings that go evenly from one value to another through a course."""

    rate: float
    sharpness: float
    margin_worth: float

    def towards(self, end: "Pace", share: float) -> "Pace":
        pairs = zip(vars(self).values(), vars(end).values(), strict=True)
        return Pace(*(first + (last - first) * min(1, share) for first, last in pairs))


FROM_NOTHING = Pace(rate=2.5e-3, sharpness=1, margin_worth=0.35)
FINE_TUNING = Pace(rate=2e-4, sharpness=2, margin_worth=0.2)
FINISH = Pace(rate=3e-5, sharpness=2.5, margin_worth=0.2)


class NetLearner(Learner):
    """The weights that it saves are a running mean, which plays better than the latest."""

    def __init__(
        self, course: Course, weights: Weights, pace: Pace, make_bot: Callable[[Weights], Bot]
    ) -> None:
        self.course, self.pace, self.make_bot = course, pace, make_bot
        self.games = course.games
        self.weights = dict(weights)
        self.mean = {part: matrix.copy() for part, matrix in weights.items()}
        self.optimisers = {part: Optimiser(rows, wide) for part, (rows, _, wide) in SHAPES.items()}
        self.games_played = self.steps = self.drills = 0
        self.afresh = pace is FROM_NOTHING
        longer = min(MOST_BOLDNESS, max(1, course.length / PLAIN_COURSE))
        self.boldness = 1 if self.afresh else longer

    def _pace(self) -> Pace:
        first = replace(self.pace, rate=self.boldness * self.pace.rate)
        return first.towards(FINISH, self.games_played / self.course.length)

    def _next_drill(self) -> Drill:
        number, pace = self.drills, self._pace()
        self.drills += 1
        distilling = not self.afresh or number >= DRILLS_BEFORE_DISTILLING
        wanted = min(LONGEST_DRILL, int(self.boldness * FIRST_DRILL) + number // 5)
        decisions = wanted // 2 if distilling else wanted
        return Drill(number, self.weights, pace.sharpness, pace.margin_worth, distilling, decisions)

    def _step(self, slopes: list[Weights]) -> None:
        self.steps += 1
        rate = self._pace().rate * min(1, self.steps / WARM_UP_STEPS)
        moved = {}
        for part, optimiser in self.optimisers.items():
            total = np.add.reduce([drill[part] for drill in slopes]) / len(slopes)
            change = optimiser.direction(total, self.steps) - DECAY * self.weights[part]
            change *= rate * _SLOWER.get(part, 1)
            moved[part] = np.clip(self.weights[part] + change, -LARGEST, LARGEST)
            self.mean[part] += (moved[part] - self.mean[part]) / min(
                AVERAGED_STEPS, 1 + self.steps / 8
            )
        # Drills under way keep the weights that they were given.
        self.weights = moved

    def _steps_here(self, jobs: int, per_step: int) -> Generator[list[Lesson]]:
        pending: deque[Future[Lesson]] = deque()
        with ThreadPoolExecutor(jobs) as pool:
            while True:
                while len(pending) < per_step * 3 // 2:
                    pending.append(pool.submit(run_drill, self.course, self._next_drill()))
                yield [pending.popleft().result() for _ in range(per_step)]

    def _steps_spread(self, spread: Spread, per_step: int) -> Generator[list[Lesson]]:
        while True:
            yield spread(run_drill, [self._next_drill() for _ in range(per_step)])

    def learn(self, jobs: int, spread: Spread | None = None) -> Generator[None]:
        per_step = max(DRILLS_PER_STEP, jobs)
        steps = self._steps_spread(spread, per_step) if spread else self._steps_here(jobs, per_step)
        with threadpool_limits(1), closing(steps):
            while self.games_played < self.course.length:
                slopes, games = zip(*next(steps), strict=True)
                self._step(list(slopes))
                self.games_played += sum(games)
                yield

    def bot(self) -> Bot:
        return self.make_bot({part: matrix.copy() for part, matrix in self.mean.items()})

    def save_weights(self, path: Path) -> None:
        write_weights(self.mean, self.games[0].name, path)

    def checkpoint(self) -> Arrays:
        arrays = {"counts": np.array([self.games_played, self.steps, self.drills])}
        for part, optimiser in self.optimisers.items():
            layer = {"weights": self.weights[part], "averaged": self.mean[part], **vars(optimiser)}
            arrays |= {f"{part.name}.{name}": array for name, array in layer.items()}
        return arrays

    def restore(self, checkpoint: Arrays) -> None:
        self.games_played, self.steps, self.drills = checkpoint["counts"].tolist()
        for part, optimiser in self.optimisers.items():
            self.weights[part] = checkpoint[f"{part.name}.weights"]
            self.mean[part] = checkpoint[f"{part.name}.averaged"]
            for name in vars(optimiser):
                setattr(optimiser, name, checkpoint[f"{part.name}.{name}"])
