"""Training the net. Threads play and sum slopes; this one moves the weights."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from simkit.core.bot import Bot, CompiledBot, Entrant, link_bot
from simkit.core.kernel.batch import MAX_PARTNERS
from simkit.core.kernel.keys import deal_key, derive, fraction
from simkit.core.learning import Arrays, Course, Learner
from simkit.core.native import address_of
from simkit.core.vectors import aligned, floats

from ..knowledge import knowledge_of
from .kernel.card_rows import learn_cards
from .kernel.layers import SHAPES, Part
from .kernel.self_play import Practice, practise
from .optimiser import Optimiser
from .weights import LARGEST, Weights, learned_cells, load_net, new_net, write_weights
from .workspace import equip

FIRST_DRILL = 1500
LONGEST_DRILL = 7000
"""In decisions. Drills lengthen as what is left to learn gets harder to tell from luck."""
DRILLS_PER_STEP = 4
"""Or one for each thread, if there are more."""
DRILLS_BEFORE_DISTILLING = 26_000
"""Until then, a new net's forecasts are too poor to teach its policy."""
EDITED_SHARE = 0.3
SPARRING_PERCENT = 10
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


class _Bench(threading.local):
    """One thread's working memory."""

    def __init__(self, partners: Sequence[Entrant], variant: Any) -> None:
        bots = [partner.make() for partner in partners]
        compiled = [
            bot for bot in bots if isinstance(bot, CompiledBot) and bot.compiled_address(variant)
        ]
        self.partners = compiled[:MAX_PARTNERS]
        self.practice = aligned(Practice)
        self.net, self.slopes = new_net(), new_net()
        kinds = knowledge_of(variant.game).records
        self.table, self.set_up = kinds["table"](), kinds["set_up"]()
        self.records = equip(self.practice.searcher, variant.game)
        self.practice.table, self.practice.set_up = address_of(self.table), address_of(self.set_up)
        self.practice.slopes = self.slopes
        self.practice.searcher.net, self.practice.searcher.rounds = self.net, 1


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

    def _drill(
        self, bench: _Bench, number: int, weights: Weights, pace: Pace
    ) -> tuple[Weights, int]:
        """Play a few games of one scenario. Returns the slopes and the number of games."""
        game, key = self.games[number % len(self.games)], deal_key(self.course.seed, number)
        practice = bench.practice
        edits = derive(key, 1) if fraction(derive(key, 0)) < EDITED_SHARE else None
        rules = knowledge_of(game.name).prepare(bench.set_up, game, bench.net, edits)
        load_net(bench.net, weights, game.name, rules)
        floats(bench.slopes.cells)[:] = 0
        practice.players, practice.key = game.players, derive(key, 2)
        practice.sharpness, practice.searcher.margin_worth = pace.sharpness, pace.margin_worth
        practice.distilling = not self.afresh or number >= DRILLS_BEFORE_DISTILLING
        practice.wanted = min(LONGEST_DRILL, int(self.boldness * FIRST_DRILL) + number // 5)
        if practice.distilling:
            practice.wanted //= 2
        practice.sparring_percent = SPARRING_PERCENT
        practice.partner_count = len(bench.partners)
        for policy, partner in zip(practice.partners, bench.partners, strict=False):
            link_bot(policy, partner, game.variant)
        practise(practice)
        learn_cards(bench.net, bench.slopes)
        slopes = {part: cells.copy() for part, cells in learned_cells(bench.slopes).items()}
        return slopes, practice.games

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

    def learn(self, jobs: int) -> Generator[None]:
        per_step = max(DRILLS_PER_STEP, jobs)
        bench = _Bench(self.course.partners, self.games[0].variant)
        pending: deque[Future[tuple[Weights, int]]] = deque()
        with threadpool_limits(1), ThreadPoolExecutor(jobs) as pool:
            while self.games_played < self.course.length:
                while len(pending) < per_step * 3 // 2:
                    drill = bench, self.drills, self.weights, self._pace()
                    pending.append(pool.submit(self._drill, *drill))
                    self.drills += 1
                slopes, games = zip(
                    *(pending.popleft().result() for _ in range(per_step)), strict=True
                )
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
