"""Where a piece stands among its published peers."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from simkit.analysis.measures.cards import DEAD_SHARE
from simkit.analysis.stats.verdicts import shrink
from simkit.analysis.stats.wilson import critical
from simkit.lab.review.readings import Estimate, Reading

TOO_STRONG, IN_RANGE, DEAD, UNCLEAR = "too strong", "in range", "dead", "unclear"
TOP_SHARE = 0.95
FEWEST_PEERS = 4
RESAMPLES = 400
TOLERANCE = 0.15
"""Of the way from the median to a limit. An interval may reach so far past it, and be in range."""
USE_TOLERANCE = 0.25
"""The same, of the least use."""
IDLE_SHARE = 0.2
"""Of the peers: those that are played least, and so show what a useless card does."""


@dataclass(frozen=True)
class Standard:
    """The range that the published pieces of one role set."""

    strengths: Mapping[str, float]
    uses: Mapping[str, float]
    top: Estimate
    bottom: Estimate
    median: float
    idle: float
    """The strength of a piece that nobody plays."""
    least_use: float

    @classmethod
    def of(cls, peers: Mapping[str, Reading]) -> "Standard | None":
        """None if too few could be measured."""
        known = {name: one.strength for name, one in peers.items() if one.strength}
        if len(known) < FEWEST_PEERS:
            return None
        measured = np.array([strength.value for strength in known.values()])
        errors = np.array([strength.half_width for strength in known.values()]) / critical()
        # Luck spreads the measured values too widely, and shrinking them too narrowly.
        shrunk = measured.mean() + shrink(measured - measured.mean(), errors)
        values = (measured + shrunk) / 2
        redrawn = values + errors * np.random.default_rng(0).normal(size=(RESAMPLES, len(values)))

        def limit(sign: int) -> Estimate:
            found, widest, others = (
                np.quantile(sign * each, TOP_SHARE, axis=-1, method="inverted_cdf")
                for each in (values, measured, redrawn)
            )
            doubt = math.hypot(critical() * others.std(), widest - found)
            return Estimate.around(sign * float(found), doubt)

        strengths = dict(zip(known, values.tolist(), strict=True))
        uses = {name: one.use.value for name, one in peers.items() if one.use}
        idlest = sorted(strengths, key=lambda name: uses.get(name, 0))
        idle = np.mean([strengths[name] for name in idlest[: math.ceil(IDLE_SHARE * len(known))]])
        least_use = DEAD_SHARE * sum(uses.values()) / max(1, len(uses))
        middle = float(np.median(values))
        return cls(strengths, uses, limit(1), limit(-1), middle, float(idle), least_use)

    def percentile(self, strength: float) -> float:
        """The share of the peers that are weaker, from 0 to 100."""
        return 100 * sum(peer < strength for peer in self.strengths.values()) / len(self.strengths)

    def tolerance(self, limit: Estimate) -> float:
        """For `top` or `bottom`."""
        return TOLERANCE * abs(limit.value - self.median)

    def _is_beyond(self, strength: Estimate | None, limit: Estimate, sign: int) -> bool | None:
        if strength is None:
            return None
        beyond = sign * (strength.value - limit.value)
        doubt = math.hypot(strength.half_width, limit.half_width)
        if beyond > doubt:
            return True
        return False if beyond <= 0 and beyond + doubt < self.tolerance(limit) else None

    def is_too_strong(self, reading: Reading) -> bool | None:
        """None while the games leave it open."""
        return self._is_beyond(reading.strength, self.top, 1)

    def is_dead(self, readings: Sequence[Reading]) -> bool | None:
        """For all of some players. A piece that nobody can decline is dead if it is the weakest."""
        if not self.uses:
            return self._is_beyond(readings[0].strength, self.bottom, -1)
        found = [self._is_unplayed(reading) for reading in readings]
        return False if False in found else (None if None in found else True)

    def _is_unplayed(self, reading: Reading) -> bool | None:
        use = reading.use and reading.use.times(reading.earned)
        least = max(self.least_use, DEAD_SHARE * reading.usual_use)
        if use and use.value >= least and use.low >= least * (1 - USE_TOLERANCE):
            return False
        return True if use and use.high < least else None

    def verdict(self, reading: Reading, styled: Sequence[Reading] = ()) -> str:
        """`styled` are the piece's readings under the expert's styles."""
        too_strong, dead = self.is_too_strong(reading), self.is_dead([reading, *styled])
        if too_strong or dead:
            return TOO_STRONG if too_strong else DEAD
        return UNCLEAR if too_strong is None or dead is None else IN_RANGE
