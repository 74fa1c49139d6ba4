"""Finding the smallest edit that reaches some targets, with few games.

Each edit is first tried alone. Then the smallest candidate that might reach the targets has its
games doubled, over and over. A poor one soon cannot reach them, and so gets no more games.
A card that must stay played is one more target, which can be missed only from above.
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
LARGER_BY = 2
"""Steps by which another edit may exceed the winner."""
MOST_REFUSED = 400
CANDIDATES_FOR_ANOTHER = 2
"""The search for each other edit gets this many candidates' games."""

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

    `subjects` names each target's card. A reading has a miss for each, and then one for each card
    of `kept_played`. `scales` is what one step usually does to each miss.
    """

    def __init__(
        self,
        edits: Edits,
        subjects: Sequence[str],
        scales: Floats,
        play: Play,
        deals: int,
        kept_played: Sequence[str] = (),
    ) -> None:
        self.edits, self.play, self.deals = edits, play, deals
        self.played: dict[Steps, Reading] = {}
        self.refused: set[Steps] = set()
        self.chosen: list[Steps] = []
        owners = [edits.tunables[number].subject for number in edits.tunable_of.tolist()]
        concerns = [
            [s == owner or not s or owner not in subjects for s in subjects]
            + [card == owner or owner not in kept_played for card in kept_played]
            for owner in owners
        ]
        self.concerns = np.array(concerns, np.bool_).reshape(len(owners), len(scales))
        self.scales = scales * np.where(self.concerns, 1, SIDE_EFFECT)
        self.tried = np.zeros(len(edits.ways), np.bool_)
        self.limits = np.ones(len(scales))
        self.one_sided = np.arange(len(scales)) >= len(subjects)
        # With many targets, hardly any candidate is lucky, or safe, on all at once.
        self.optimism_z, self.safety_z = np.array([OPTIMISM_Z, SAFETY_Z]) / len(subjects) ** 0.25

    def _distance(self, misses: Floats) -> Floats:
        return np.where(self.one_sided, np.maximum(0, misses), abs(misses))

    def _kills(self, misses: Floats) -> bool:
        return bool((misses[self.one_sided] > 1).any())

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
        wanted = self.concerns[:, self._distance(misses) > self.limits].any(axis=1) & ~self.tried
        for way in np.flatnonzero(wanted):
            self._advance(_further(self.edits.none, int(way)))
        self.tried |= wanted
        return bool(wanted.any())

    def _loss(self, misses: Floats) -> Floats:
        distance = self._distance(misses)
        beyond = np.maximum(0, distance - self.limits)
        loss: Floats = (beyond**2 + 0.05 * distance**2).sum(axis=-1)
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
        return self._is_done(steps) and bool(
            (self._distance(self.played[steps].misses) <= self.limits).all()
        )

    def _is_new(self, steps: Steps) -> bool:
        """Whether it is neither chosen, nor a chosen edit with others added."""
        for chosen in self.chosen:
            covers = all(mine >= theirs for mine, theirs in zip(steps, chosen, strict=True))
            if steps == chosen or (covers and steps.count(0) < chosen.count(0)):
                return False
        return True

    def _next(self, may_add: bool, most_steps: int = MOST_STEPS) -> tuple[Steps, bool]:
        """The smallest candidate that may reach the targets, or else the nearest; and which."""
        model, nearest = self._model(), (True, np.inf, self.edits.none)
        for level in self._levels(model):
            if sum(level[0]) > most_steps:
                break
            if not (
                level := [s for s in level if (may_add or s in self.played) and self._is_new(s)]
            ):
                continue
            misses, errors = model.forecast(level)
            may_reach = (self._distance(misses) <= self.limits + self.optimism_z * errors).all(
                axis=1
            )
            losses = self._loss(misses)
            for place in losses.argsort():
                steps = level[int(place)]
                if self._reaches(steps) if self._is_done(steps) else may_reach[place]:
                    return steps, True
                # Each step adds 2% to the loss, which favours smaller edits.
                loss = losses[place] * 1.02 ** sum(steps)
                nearest = min(nearest, (self._kills(misses[place]), loss, steps))
        return nearest[2], False

    def run(self, most_candidates: int) -> Steps:
        """The winner, played on every deal. `most_candidates` counts those of two steps or more."""
        start = self.play(self.edits.none, self.deals)
        assert start is not None
        self.played[self.edits.none] = start
        self.chosen = [self._winner(start, most_candidates) if self.edits.ways else self.edits.none]
        return self.chosen[0]

    def run_on(self, count: int) -> list[Steps]:
        """Up to so many more edits that reach the targets, and are not much larger."""
        winner = self.chosen[0]
        allowed = self._deals_played() + count * CANDIDATES_FOR_ANOTHER * self.deals
        while any(winner) and len(self.chosen) <= count and len(self.refused) < MOST_REFUSED:
            steps, may_reach = self._next(True, sum(winner) + LARGER_BY)
            if may_reach and self._is_done(steps):
                self.chosen.append(steps)
            elif may_reach and self._deals_played() < allowed:
                self._advance(steps)
            else:
                break
        return self.chosen[1:]

    def _deals_played(self) -> int:
        return sum(reading.deals for reading in self.played.values())

    def _winner(self, start: Reading, most_candidates: int) -> Steps:
        self.limits = np.maximum(TIGHTEST_LIMIT, 1 - self.safety_z * start.errors)
        self._try_ways(start.misses)
        while True:
            may_add = sum(sum(steps) > 1 for steps in self.played) < most_candidates
            steps, _ = self._next(may_add and len(self.refused) < 10 * most_candidates)
            if not self._is_done(steps):
                self._advance(steps)
            elif self._reaches(steps):
                return steps
            elif not (may_add and self._try_ways(self.played[steps].misses)):
                return self._fallback()

    def _fallback(self) -> Steps:
        """Of those played in full: the smallest that is within the targets, or the nearest.

        One that kills a card is taken only if all do.
        """

        def rank(steps: Steps) -> tuple[bool, float, int, float]:
            misses = self.played[steps].misses
            worst = float(abs(misses[~self.one_sided]).max())
            return self._kills(misses), max(1, worst), sum(steps), worst

        return min(filter(self._is_done, self.played), key=rank)
