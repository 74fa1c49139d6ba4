"""Finding the smallest edit that reaches some targets, with few games.

Each edit is first tried alone. Then the smallest candidate that might reach the targets has its
games doubled, over and over. A poor one soon cannot reach them, and so gets no more games.
`edit_model.py` defines a way and a miss.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from simkit.analysis.stats.wilson import Floats
from simkit.core.tunables import KeyPath, Tunable
from simkit.lab.tune.edit_model import EditModel, Reading, Steps

DOUBLINGS = 3
BEAM = 40
MOST_STEPS = 40
OPTIMISM_Z = 1.3
"""Standard errors by which a candidate may seem to miss, and still get more games."""
SAFETY_Z = 2.0
"""Standard errors by which a winner must clear its targets, so that fresh games bear it out."""
TIGHTEST_LIMIT = 0.5
"""That safety margin leaves at least this share of a target's tolerance."""
SIDE_EFFECT = 0.25
"""What an edit to one card does to another, as a part of what it does to its own."""

Play = Callable[[Steps, int], Reading | None]
"""Plays a candidate on so many deals. None if the rules forbid it."""


class Edits:
    """The ways of some tunables, in one list."""

    def __init__(self, tunables: Sequence[Tunable]) -> None:
        self.tunables = tunables
        self.ways = [way for tunable in tunables for way in tunable.ways]
        self.tunable_of = np.repeat(
            np.arange(len(tunables)), [len(tunable.ways) for tunable in tunables]
        )
        self.none: Steps = (0,) * len(self.ways)

    def changes(self, steps: Steps) -> dict[KeyPath, object]:
        """The scenario's keys that a candidate sets."""
        values = [tunable.now for tunable in self.tunables]
        turned = [
            (int(self.tunable_of[way]), self.ways[way][n - 1]) for way, n in enumerate(steps) if n
        ]
        for number, value in turned:
            values[number] = value
        changes = {}
        for number, value in turned:
            tunable = self.tunables[number]
            phrases = (
                v for d, v in zip(self.tunables, values, strict=True) if d.path == tunable.path
            )
            changes[tunable.path] = (
                "; ".join(filter(None, phrases)) if tunable.shares_key else value
            )
        return changes


def _further(steps: Steps, way: int) -> Steps:
    return (*steps[:way], steps[way] + 1, *steps[way + 1 :])


class Search:
    """A beam search over edits, guided by an `EditModel`.

    `subjects` names each target's card, and `scales` is what one step usually does to it.
    """

    def __init__(
        self, edits: Edits, subjects: Sequence[str], scales: Floats, play: Play, deals: int
    ) -> None:
        self.edits, self.play, self.deals = edits, play, deals
        self.played: dict[Steps, Reading] = {}
        self.refused: set[Steps] = set()
        owners = [edits.tunables[number].subject for number in edits.tunable_of.tolist()]
        self.concerns = np.array(
            [[s == owner or not s or owner not in subjects for s in subjects] for owner in owners]
        )
        self.scales = scales * np.where(self.concerns, 1, SIDE_EFFECT)
        self.tried = np.zeros(len(edits.ways), np.bool_)
        self.limits = np.ones(len(subjects))
        # With many targets, hardly any candidate is lucky, or safe, on all at once.
        self.optimism_z, self.safety_z = np.array([OPTIMISM_Z, SAFETY_Z]) / len(subjects) ** 0.25

    def _is_done(self, steps: Steps) -> bool:
        return steps in self.played and self.played[steps].deals == self.deals

    def _advance(self, steps: Steps) -> None:
        before = self.played.get(steps)
        sizes = (-(-self.deals // 2**halved) for halved in range(DOUBLINGS, -1, -1))
        deals = next(size for size in sizes if before is None or size > before.deals)
        if (reading := self.play(steps, deals)) is None:
            self.refused.add(steps)
        else:
            self.played[steps] = reading

    def _try_ways(self, misses: Floats) -> bool:
        """Take one step along each new way that bears on a target that is missed."""
        wanted = self.concerns[:, abs(misses) > self.limits].any(axis=1) & ~self.tried
        for way in np.flatnonzero(wanted):
            self._advance(_further(self.edits.none, int(way)))
        self.tried |= wanted
        return bool(wanted.any())

    def _loss(self, misses: Floats) -> Floats:
        beyond = np.maximum(0, abs(misses) - self.limits)
        loss: Floats = (beyond**2 + 0.05 * misses**2).sum(axis=-1)
        return loss

    def _levels(self, model: EditModel) -> Iterator[list[Steps]]:
        """The best few candidates of each size from 0, and those of that size already played."""
        increments, ways = model.increments(), np.arange(len(self.edits.ways))
        conflicts = (self.edits.tunable_of[:, None] == self.edits.tunable_of) & (
            ways[:, None] != ways
        )
        beam = {self.edits.none: model.forecast([self.edits.none])[0][0]}
        for size in range(MOST_STEPS + 1):
            level = dict.fromkeys([*beam, *(steps for steps in self.played if sum(steps) == size)])
            if allowed := [steps for steps in level if steps not in self.refused]:
                yield allowed
            if not beam:
                return
            parents, places = list(beam), np.array(list(beam))
            misses = np.array(list(beam.values()))[:, None] + increments[ways, places]
            losses = np.where(self.tried & ~((places > 0) @ conflicts), self._loss(misses), np.nan)
            beam = {}
            for cell in np.argsort(losses, axis=None)[: 4 * BEAM]:
                parent, way = divmod(int(cell), len(ways))
                if len(beam) < BEAM and np.isfinite(losses[parent, way]):
                    beam.setdefault(_further(parents[parent], way), misses[parent, way])

    def _model(self) -> EditModel:
        return EditModel([len(way) for way in self.edits.ways], self.scales, self.played)

    def _reaches(self, steps: Steps) -> bool:
        return self._is_done(steps) and bool((abs(self.played[steps].misses) <= self.limits).all())

    def _next(self, may_add: bool) -> Steps:
        """The smallest candidate that may reach the targets, or else the one that comes nearest."""
        model, nearest = self._model(), (np.inf, self.edits.none)
        for level in self._levels(model):
            if not (level := [steps for steps in level if may_add or steps in self.played]):
                continue
            misses, errors = model.forecast(level)
            may_reach = (abs(misses) <= self.limits + self.optimism_z * errors).all(axis=1)
            losses = self._loss(misses)
            for place in losses.argsort():
                steps = level[int(place)]
                if self._reaches(steps) if self._is_done(steps) else may_reach[place]:
                    return steps
            # Each step adds 2% to the loss, which favours smaller edits.
            nearest = min(nearest, (losses.min() * 1.02 ** sum(level[0]), level[losses.argmin()]))
        return nearest[1]

    def run(self, most_candidates: int) -> Steps:
        """The winner, played on every deal. `most_candidates` counts those of two steps or more."""
        start = self.play(self.edits.none, self.deals)
        assert start is not None
        self.played[self.edits.none] = start
        self.limits = np.maximum(TIGHTEST_LIMIT, 1 - self.safety_z * start.errors)
        self._try_ways(start.misses)
        while True:
            may_add = sum(sum(steps) > 1 for steps in self.played) < most_candidates
            steps = self._next(may_add and len(self.refused) < 10 * most_candidates)
            if not self._is_done(steps):
                self._advance(steps)
            elif self._reaches(steps):
                return steps
            elif not (may_add and self._try_ways(self.played[steps].misses)):
                return self._fallback()

    def _fallback(self) -> Steps:
        """Of those played in full: the smallest that is within the targets, or the nearest."""

        def rank(steps: Steps) -> tuple[float, int, float]:
            worst = float(abs(self.played[steps].misses).max())
            return max(1, worst), sum(steps), worst

        return min(filter(self._is_done, self.played), key=rank)
