"""What a piece would be after an edit, found from forks or from short runs."""

import itertools
import math
from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from simkit.analysis.stats.wilson import Floats, critical
from simkit.core.errors import InputError
from simkit.core.judging import Forked
from simkit.lab.review.edits import PieceEdits
from simkit.lab.review.moments import moments_of
from simkit.lab.review.readings import FORK_ROUNDS, Estimate, Reading, Readings
from simkit.lab.review.studio import ForkOrder, Played, Studio
from simkit.lab.review.subjects import Changes, Piece, Role, with_edits
from simkit.lab.review.verdicts import Standard
from simkit.lab.tune.edit_model import Steps

ROUGH_SHARE = 4
"""A rough forecast has this many times fewer games or forks."""
FORKS_PER_GAME = 0.4
"""For a full forecast, beside the games of a review's first look."""
START_ROUNDS = 4
NET_DOUBT = 0.25
"""Of a change that forks find: how far the net's forecasts may have it wrong."""
SCALE_DEVIATION = 0.3
"""Of the prior, around 1, for a card's measured strength over that which its forks find."""
RARE_USE = 0.05
"""Steadies the ratio between two rates of use."""
TRUST_IN_CHECK = 0.7


@dataclass(frozen=True)
class Forecast:
    """Of one edit."""

    strength: Estimate
    change: Estimate
    """From the piece as it is."""
    use: float | None


class Forecaster(ABC):
    """For one piece, whose strength has been measured."""

    def __init__(self, studio: Studio, run: Played, edits: PieceEdits, reading: Reading) -> None:
        assert reading.strength is not None
        self.studio, self.run, self.edits, self.piece = studio, run, edits, edits.piece
        self.strength, self.use = reading.strength, reading.use and reading.use.value
        self._made: dict[Steps, tuple[bool, Forecast | None]] = {}
        self._made[edits.none] = True, Forecast(self.strength, Estimate(0, 0, 0), self.use)
        self._shift, self._use_ratio = 0.0, 1.0

    @abstractmethod
    def _make(self, edits: Sequence[Changes], full: bool) -> list[Forecast | None]:
        """None for an edit that the rules forbid, or that no game shows."""

    def _corrected(self, steps: Steps) -> Forecast | None:
        found = self._made[steps][1]
        if found is None or steps == self.edits.none:
            return found
        use = found.use and min(1, found.use * self._use_ratio)
        return replace(found, strength=found.strength.times(1, self._shift), use=use)

    def forecasts(self, edits: Sequence[Steps], full: bool = False) -> list[Forecast | None]:
        """Each is the fullest that has been made."""
        new = [s for s in dict.fromkeys(edits) if s not in self._made or full > self._made[s][0]]
        made = self._make([self.edits.changes(steps) for steps in new], full) if new else []
        self._made |= {steps: (full, found) for steps, found in zip(new, made, strict=True)}
        return [self._corrected(steps) for steps in edits]

    def correct(self, steps: Steps, measured: Reading) -> None:
        """Move all forecasts towards what fresh games show of one edit."""
        if (found := self._made[steps][1]) and measured.strength:
            self._shift = TRUST_IN_CHECK * (measured.strength.value - found.strength.value)
            if found.use is not None and measured.use:
                self._use_ratio = (measured.use.value + RARE_USE / 5) / (found.use + RARE_USE / 5)

    def _allows(self, changes: Changes) -> bool:
        try:
            with_edits(self.run.game, {self.piece: changes})
        except InputError:
            return False
        return True


class ByForks(Forecaster):
    """Every edit is played from the same moments, so that nearly all luck cancels.

    Forks are short, and the net judges how they end. So they are scaled to agree with the two
    strengths that whole games have measured: the card's own, and that of a card nobody plays.
    """

    def __init__(
        self, studio: Studio, run: Played, edits: PieceEdits, reading: Reading, standard: Standard
    ) -> None:
        super().__init__(studio, run, edits, reading)
        self.is_drawn, self.idle = edits.piece.role == Role.DRAWN, standard.idle
        # Every fork of a start world takes another course, and so takes longer.
        wanted = run.sample.games * FORKS_PER_GAME / (1 if self.is_drawn else 2)
        self.moments = moments_of(run.sample, self.piece, math.ceil(wanted))
        self.own, *blank = self._fork([{}, *[edits.blank()] * self.is_drawn], full=True)
        self.blank = blank[0] if blank else self.own
        self.span = Estimate.mean_of(self.own.value - self.blank.value)
        measured = self.strength.value - self.idle
        noise = (self.span.half_width**2 + self.strength.half_width**2) / critical() ** 2
        prior, span = noise / SCALE_DEVIATION**2, self.span.value
        self.scale = max(0.0, (measured * span + prior) / (span**2 + prior))

    def _fork(self, edits: Sequence[Changes], full: bool) -> list[Forked]:
        """A full set of forks is the rough one and the rest, so that none is played twice."""
        ends = [0, -(-len(self.moments) // ROUGH_SHARE), len(self.moments)][: 2 + full]
        rounds, name = FORK_ROUNDS if self.is_drawn else START_ROUNDS, self.piece.name
        orders = [
            ForkOrder(
                self.run,
                partial(with_edits, self.run.game, {self.piece: changes}),
                [sorted(changes.items()), start, end],
                *(self.moments[start:end], rounds, name, self.is_drawn),
            )
            for changes in edits
            for start, end in itertools.pairwise(ends)
        ]
        parts, each = self.studio.fork(orders), len(ends) - 1
        return [Forked(*np.hstack(parts[at : at + each])) for at in range(0, len(parts), each)]

    def _use(self, placed: Floats) -> float | None:
        """A card may be placed after its fork ends, so this is scaled to agree with whole games."""
        if self.use is None or np.isnan(placed).all():
            return self.use
        ratio = (self.use + RARE_USE) / (np.nanmean(self.own.placed[: len(placed)]) + RARE_USE)
        return min(1.0, float(np.nanmean(placed) * ratio))

    def _forecast(self, forked: Forked) -> Forecast:
        own, blank = (each.value[: len(forked.value)] for each in (self.own, self.blank))
        change = Estimate.mean_of(forked.value - own).times(self.scale)
        # The nearer that an edit leaves a card to a blank, the more it is measured from there.
        share = 1.0
        if self.span.low > 0:
            share = min(
                1.0, max(0.0, Estimate.mean_of(forked.value - blank).value / self.span.value)
            )
        rest = Estimate.mean_of(forked.value - share * own - (1 - share) * blank).times(self.scale)
        value = self.strength.value + rest.value - (1 - share) * self.scale * self.span.value
        doubt = NET_DOUBT * min(abs(change.value), abs(value - self.idle) if self.is_drawn else 1)
        doubt = math.hypot(rest.half_width, share * self.strength.half_width, doubt)
        change_doubt = math.hypot(change.half_width, NET_DOUBT * change.value)
        return Forecast(
            Estimate.around(value, doubt, change.n),
            Estimate.around(change.value, change_doubt, change.n),
            self._use(forked.placed),
        )

    def _make(self, edits: Sequence[Changes], full: bool) -> list[Forecast | None]:
        # Each step is legal alone.
        allowed = [len(changes) == 1 or self._allows(changes) for changes in edits]
        forked = iter(self._fork([c for c, ok in zip(edits, allowed, strict=True) if ok], full))
        return [self._forecast(next(forked)) if ok else None for ok in allowed]


class ByRuns(Forecaster):
    """For a piece that every seat can see from the start, so that no game can be shared."""

    def __init__(
        self,
        studio: Studio,
        run: Played,
        edits: PieceEdits,
        reading: Reading,
        own: Collection[Piece],
    ) -> None:
        super().__init__(studio, run, edits, reading)
        self.own = own

    def _forecast(self, changes: Changes, games: int) -> Forecast | None:
        run, game = self.run, with_edits(self.run.game, {self.piece: changes})
        edited = self.studio.play("edit", game, run.seating, run.seed, games)
        found = Readings(self.studio, edited, [self.piece.role], self.own).of(self.piece)
        use = found.use and found.use.value
        strength = found.strength or (Estimate(0, 0, 0) if use == 0 else None)
        if strength is None:
            return None
        doubt = math.hypot(strength.half_width, self.strength.half_width)
        change = Estimate.around(strength.value - self.strength.value, doubt, strength.n)
        return Forecast(strength, change, use)

    def _make(self, edits: Sequence[Changes], full: bool) -> list[Forecast | None]:
        games = math.ceil(self.run.sample.games / ROUGH_SHARE / (1 if full else 2))
        return [self._forecast(each, games) if self._allows(each) else None for each in edits]
