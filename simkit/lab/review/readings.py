"""How strong a piece is in some games, and how often it is played.

Strength is in winning chance, and has its own meaning for each `Role`.
"""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from simkit.analysis.measures.effects import ANY_STAGE
from simkit.analysis.measures.registry import QUESTIONS
from simkit.analysis.scan.group_keys import GroupKeys
from simkit.analysis.scan.one_pass import scan
from simkit.analysis.stats.censoring import BIAS_BOUND
from simkit.analysis.stats.wilson import Floats, critical
from simkit.lab.review.moments import moments_of
from simkit.lab.review.studio import ForkOrder, Played, Studio
from simkit.lab.review.subjects import Piece, Role, Row

FORK_ROUNDS = 3
"""By then most cards have been placed or given up."""
GAMES_PER_BARRED_FORK = 16
_TABLES = {
    Role.DRAWN: ("card_effects", "cards"),
    Role.CHOSEN: ("cards",),
    Role.START: ("start_worlds",),
    Role.GOAL: ("goals", "charted_goals"),
}


class Estimate(NamedTuple):
    """With its 95% interval."""

    value: float
    low: float
    high: float
    n: int = 0
    """The draws, seats, games or forks behind it."""

    @classmethod
    def around(cls, value: float, half_width: float, n: int = 0) -> "Estimate":
        """One whose interval is as wide on either side."""
        return cls(value, value - half_width, value + half_width, n)

    @classmethod
    def mean_of(cls, values: Floats) -> "Estimate":
        """Of independent values, less those that are NaN. With under two, it could be anything."""
        known = values[~np.isnan(values)]
        if len(known) < 2:
            return cls.around(0, 1)
        # A few values can agree by chance, so the variance counts one upset more.
        variance = (len(known) * known.var() + 0.25) / (len(known) - 1)
        half_width = critical() * math.sqrt(variance / len(known))
        return cls.around(float(known.mean()), half_width, len(known))

    @property
    def half_width(self) -> float:
        return (self.high - self.low) / 2

    def less(self, other: "Estimate") -> "Estimate":
        """The difference from one that is of other games."""
        doubt = math.hypot(self.half_width, other.half_width)
        return Estimate.around(self.value - other.value, doubt, self.n)

    def times(self, scale: float, plus: float = 0) -> "Estimate":
        """For a scale that is not negative."""
        value, low, high = (number * scale + plus for number in self[:3])
        return Estimate(value, low, high, self.n)


@dataclass(frozen=True)
class Reading:
    """Each interval is widened by the most that unfinished games could move it."""

    strength: Estimate | None = None
    use: Estimate | None = None
    """Placed when seen, chosen when offered, or claimed. A start world that is dealt has none."""
    round: float | None = None
    """In which it is placed or claimed, on average."""
    usual_use: float = 0
    """Under a style: that of the published cards of its type."""
    earned: float = 1
    """Under a style: the share of its use that the card would lose without its powers and VP."""


def _estimate(row: Row | None, name: str) -> Estimate | None:
    if row is None or row[f"{name}_low"] is None or not math.isfinite(row[BIAS_BOUND]):
        return None
    leeway = row[BIAS_BOUND]
    low, high = row[f"{name}_low"] - leeway, row[f"{name}_high"] + leeway
    return Estimate(row[name], low, high, row[f"{name}_n"])


class Readings:
    """Those of one run. `own` are the designer's pieces in it."""

    def __init__(
        self, studio: Studio, run: Played, roles: Collection[Role], own: Collection[Piece]
    ) -> None:
        self.studio, self.run, self.sample = studio, run, run.sample
        questions = [QUESTIONS[table] for table in {t for role in roles for t in _TABLES[role]}]
        self._answers = scan(self.sample, GroupKeys.of(self.sample), questions).answers
        self._own = {piece.name for piece in own}
        self._rows: dict[tuple[str, str], dict[str, Row]] = {}
        self._read: dict[Piece, Reading] = {}

    def _table(self, table: str, measure: str) -> dict[str, Row]:
        """By name, with that measure's `BIAS_BOUND`."""
        if (table, measure) not in self._rows and table in self._answers:
            answer = self._answers[table]
            rows = answer.frame(measure).to_dicts()
            key = answer.keys.columns[-1]
            overall = (row for row in rows if row.get("stage", ANY_STAGE) == ANY_STAGE)
            self._rows[table, measure] = {row[key]: row for row in overall}
        return self._rows.get((table, measure), {})

    def _of(self, table: str, measure: str, piece: Piece) -> Estimate | None:
        return _estimate(self._table(table, measure).get(piece.name), measure)

    def _reading(
        self, piece: Piece, strength: Estimate | None, table: str, use: str, when: str = ""
    ) -> Reading:
        row = self._table(table, use).get(piece.name, {})
        return Reading(strength, self._of(table, use, piece), row.get(when))

    def _effect(self, piece: Piece) -> Estimate | None:
        """Against an average published card, whatever the designer's do to the average."""
        rows = self._table("card_effects", "effect")
        published = [row for name, row in rows.items() if name not in self._own]
        draws = sum(row["effect_n"] for row in published)
        usual = sum(row["effect"] * row["effect_n"] for row in published) / max(1, draws)
        effect = self._of("card_effects", "effect", piece)
        return effect and effect.times(1, -usual)

    def _start_world(self, piece: Piece) -> Reading:
        offered = self._of("start_worlds", "win_rate_when_offered", piece)
        wins = offered or self._of("start_worlds", "win_rate", piece)
        strength = wins and wins.times(1, -self.sample.par)
        return self._reading(piece, strength, "start_worlds", "chosen")

    def _goal(self, piece: Piece) -> Reading:
        if "charted_goals" in self._answers:
            wins = self._of("charted_goals", "keeper_win_rate", piece)
            strength = wins and wins.times(1, -self.sample.par)
            return self._reading(piece, strength, "charted_goals", "in_play", "round_kept")
        worth = self._of("goals", "worth", piece)
        if worth:
            row = self._table("goals", "worth")[piece.name]
            worth = worth.times(row["worth_n"] / row["claimed_n"])
        return self._reading(piece, worth, "goals", "claimed", "round_claimed")

    def _worth_of_choosing(self, pieces: Sequence[Piece]) -> dict[Piece, Estimate]:
        """What a seat that places each would lose by being barred from it."""
        most, orders = max(1, self.sample.games // GAMES_PER_BARRED_FORK), []
        for piece in pieces:
            moments = moments_of(self.sample, piece, most)
            for bars in ((), (piece.name,)):
                orders.append(ForkOrder(self.run, piece, None, moments, FORK_ROUNDS, bars=bars))
        forked = self.studio.fork(orders)
        pairs = zip(pieces, forked[::2], forked[1::2], strict=True)
        return {piece: Estimate.mean_of(free.value - barred.value) for piece, free, barred in pairs}

    def _card(self, piece: Piece, worth: Estimate | None) -> Reading:
        use = self._of("cards", "placed_when_seen", piece)
        strength = self._effect(piece) if worth is None else use and worth.times(use.value)
        return self._reading(piece, strength, "cards", "placed_when_seen", "round_placed")

    def of_all(self, pieces: Sequence[Piece]) -> dict[Piece, Reading]:
        """Each one's."""
        unread = [piece for piece in pieces if piece not in self._read]
        worths = self._worth_of_choosing([piece for piece in unread if piece.role == Role.CHOSEN])
        for piece in unread:
            other = {Role.START: self._start_world, Role.GOAL: self._goal}.get(piece.role)
            self._read[piece] = other(piece) if other else self._card(piece, worths.get(piece))
        return {piece: self._read[piece] for piece in pieces}

    def usual_use(self, peers: Collection[Piece]) -> float:
        """The mean rate at which some cards are placed."""
        uses = (self._of("cards", "placed_when_seen", peer) for peer in peers)
        values = [use.value for use in uses if use]
        return sum(values) / max(1, len(values))

    def of(self, piece: Piece) -> Reading:
        """One piece's."""
        return self.of_all([piece])[piece]
