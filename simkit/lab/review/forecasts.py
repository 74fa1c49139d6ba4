"""What a piece would be after an edit, found from forks or from short runs."""

import itertools
import math
from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass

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
MOST_FORKS = 2000
START_ROUNDS = 4
EARNING_FORKS = 1000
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
    """From the piece as its forecaster's run has it."""
    use: float | None


def _correction(start: float, forecast: float, checked: float, fresh: Estimate | None) -> float:
    """An edit that goes part of the way to the `checked` one gets that part of its error."""
    if fresh is None or checked == start:
        return 0
    return min(1, max(0, (forecast - start) / (checked - start))) * (fresh.value - checked)


class Forecaster(ABC):
    """For one piece. `reading` is of the run, in which the piece has the edit `anchor`, if any."""

    def __init__(
        self,
        studio: Studio,
        run: Played,
        edits: PieceEdits,
        reading: Reading,
        anchor: Steps | None = None,
    ) -> None:
        assert reading.strength is not None
        self.studio, self.run, self.edits, self.piece = studio, run, edits, edits.piece
        self.strength, self.use = reading.strength, reading.use and reading.use.value
        self.anchor = anchor or edits.none
        self._made: dict[Steps, tuple[bool, Forecast | None]] = {}
        self._made[self.anchor] = True, Forecast(self.strength, Estimate(0, 0, 0), self.use)
        self._checked: tuple[Forecast, Reading] | None = None

    @abstractmethod
    def _make(self, edits: Sequence[Changes], full: bool) -> list[Forecast | None]:
        """None for an edit that the rules forbid, or that no game shows."""

    def _corrected(self, steps: Steps) -> Forecast | None:
        found = self._made[steps][1]
        if found is None or self._checked is None:
            return found
        forecast, fresh = self._checked
        values = self.strength.value, found.strength.value, forecast.strength.value
        shift = TRUST_IN_CHECK * _correction(*values, fresh.strength)
        use = found.use
        if self.use is not None and use is not None and forecast.use is not None:
            use = min(1, max(0, use + _correction(self.use, use, forecast.use, fresh.use)))
        return Forecast(found.strength.times(1, shift), found.change.times(1, shift), use)

    def forecasts(self, edits: Sequence[Steps], full: bool = False) -> list[Forecast | None]:
        """Each is the fullest that has been made."""
        new = [s for s in dict.fromkeys(edits) if s not in self._made or full > self._made[s][0]]
        made = self._make([self.edits.changes(steps) for steps in new], full) if new else []
        self._made |= {steps: (full, found) for steps, found in zip(new, made, strict=True)}
        return [self._corrected(steps) for steps in edits]

    def correct(self, steps: Steps, measured: Reading) -> None:
        """Move the forecasts of like edits towards what fresh games show of one."""
        if found := self._made[steps][1]:
            self._checked = found, measured

    def anchored(self, run: Played, steps: Steps, reading: Reading) -> "Forecaster":
        """One that starts from fresh games of an edit, if it can."""
        return self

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
        self,
        studio: Studio,
        run: Played,
        edits: PieceEdits,
        reading: Reading,
        standard: Standard,
        anchor: Steps | None = None,
    ) -> None:
        super().__init__(studio, run, edits, reading, anchor)
        self.standard = standard
        self.is_drawn, self.idle = edits.piece.role == Role.DRAWN, standard.idle
        # Every fork of a start world takes another course, and so takes longer.
        wanted = min(MOST_FORKS, run.sample.games * FORKS_PER_GAME) / (1 if self.is_drawn else 2)
        self.moments = moments_of(run.sample, self.piece, math.ceil(wanted))
        own = edits.changes(self.anchor)
        self.own, *blank = self._fork([own, *[edits.blank()] * self.is_drawn], full=True)
        self.blank = blank[0] if blank else self.own
        self.span = Estimate.mean_of(self.own.value - self.blank.value)
        measured = self.strength.value - self.idle
        noise = (self.span.half_width**2 + self.strength.half_width**2) / critical() ** 2
        prior, span = noise / SCALE_DEVIATION**2, self.span.value
        self.scale = max(0.0, (measured * span + prior) / (span**2 + prior))

    def anchored(self, run: Played, steps: Steps, reading: Reading) -> Forecaster:
        return ByForks(self.studio, run, self.edits, reading, self.standard, steps)

    def _fork(self, edits: Sequence[Changes], full: bool) -> list[Forked]:
        """A full set of forks is the rough one and the rest, so that none is played twice."""
        ends = [0, -(-len(self.moments) // ROUGH_SHARE), len(self.moments)][: 2 + full]
        rounds = FORK_ROUNDS if self.is_drawn else START_ROUNDS
        orders = [
            ForkOrder(
                self.run,
                self.piece,
                changes,
                self.moments[start:end],
                rounds,
                self.is_drawn,
                start=start,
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
        # The nearer that an edit leaves a card to a blank, the more it is measured from there.
        kept = Estimate.mean_of(forked.value - blank).value
        share = min(1.0, max(0.0, kept / self.span.value)) if self.span.low > 0 else 1.0
        rest = Estimate.mean_of(forked.value - share * own - (1 - share) * blank).times(self.scale)
        change = rest.value - (1 - share) * self.scale * self.span.value
        value = self.strength.value + change
        reach = min(abs(change), abs(value - self.idle)) if self.is_drawn else change
        doubt, own_doubt = math.hypot(rest.half_width, NET_DOUBT * reach), self.strength.half_width
        return Forecast(
            Estimate.around(value, math.hypot(doubt, share * own_doubt), rest.n),
            Estimate.around(change, math.hypot(doubt, (1 - share) * own_doubt), rest.n),
            self._use(forked.placed),
        )

    def _make(self, edits: Sequence[Changes], full: bool) -> list[Forecast | None]:
        # Each step is legal alone.
        allowed = [len(changes) <= 1 or self._allows(changes) for changes in edits]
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
        return Forecast(strength, strength.less(self.strength), use)

    def _make(self, edits: Sequence[Changes], full: bool) -> list[Forecast | None]:
        games = math.ceil(self.run.sample.games / ROUGH_SHARE / (1 if full else 2))
        return [self._forecast(each, games) if self._allows(each) else None for each in edits]


def earned_share(studio: Studio, run: Played, edits: PieceEdits) -> float:
    """Of a drawn card's placements, those that it would lose without its powers and its points.

    A style is rewarded for placing any card of some sort, and so places even a useless one.
    """
    piece, moments = edits.piece, moments_of(run.sample, edits.piece, EARNING_FORKS)
    orders = [
        ForkOrder(run, piece, changes, moments, FORK_ROUNDS, follows=True)
        for changes in ({}, edits.stripped())
    ]
    own, stripped = (forked.placed for forked in studio.fork(orders))
    both = ~np.isnan(own + stripped)
    return max(0.0, 1 - float(stripped[both].sum()) / max(1.0, float(own[both].sum())))
