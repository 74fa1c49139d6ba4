"""Which forced action is best, and which trail it by more than luck."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from simkit.analysis.stats.verdicts import FEWEST_DEALS
from simkit.analysis.stats.wilson import ALPHA, Floats, clustered_wilson
from simkit.lab.openings.experiment import FREE
from simkit.lab.tournament.ratings import fixed_half_width

BEST, CLOSE, WORSE = "best", "within the noise", "worse"
BETTER = "better when possible"
"""Only an action that is too seldom possible to be the `BEST` can be."""
UNTESTED = "too few games"
USUALLY = 0.5
"""The `BEST` is possible in at least this share of the games in which the commonest action is."""

_ESTIMATES = {
    name + end: pl.Int64 if end == "_n" else pl.Float64
    for name in ("win_rate", "gap")
    for end in ("", "_low", "_high", "_n")
}
_COLUMNS = {
    "action": pl.String,
    **_ESTIMATES,
    "verdict": pl.String,
    "possible": pl.Float64,
    "chosen": pl.Float64,
    "usually_with": pl.String,
}


@dataclass(frozen=True)
class _Arm:
    """The games of one action, with a row for each deal and a column for each rotation."""

    win: Floats
    made: Floats
    """1 where the seat made the call. Elsewhere the rules forbade it, or the game was over."""
    unfinished: Floats

    @classmethod
    def of(cls, games: pl.DataFrame, action: str, rotations: int) -> "_Arm":
        calls = games["calls"]
        made = calls.is_not_null() if action == FREE else calls.list.contains(action)
        columns = games["win"], made.fill_null(False), games["unfinished"]
        return cls(*(c.cast(pl.Float64).to_numpy().reshape(-1, rotations) for c in columns))

    def win_rate(self) -> dict[str, Any]:
        totals, sizes = (self.win * self.made).sum(axis=1), self.made.sum(axis=1)
        if not sizes.any():
            return {"win_rate_n": 0}
        rate = totals.sum() / sizes.sum()
        sums = sizes.sum(), (sizes**2).sum(), ((totals - rate * sizes) ** 2).sum()
        low, high = map(float, clustered_wilson(rate, np.count_nonzero(sizes), *sums))
        return {
            "win_rate": rate,
            "win_rate_low": low,
            "win_rate_high": high,
            "win_rate_n": int(sums[0]),
        }

    def leads(self, other: "_Arm") -> Floats:
        """Its wins less the other's, for each deal in which the seat made both calls."""
        both = self.made * other.made
        sizes = both.sum(axis=1)
        leads: Floats = ((self.win - other.win) * both).sum(axis=1)[sizes > 0] / sizes[sizes > 0]
        return leads

    def gap(self, best: "_Arm", alpha: float) -> dict[str, Any]:
        """The interval is widened so that it holds however unfinished games would have ended."""
        if not len(leads := self.leads(best)):
            return {"gap_n": 0, "verdict": UNTESTED}
        gap, both = float(leads.mean()), self.made * best.made
        leeway = ((self.unfinished + best.unfinished) * both).sum() / both.sum()
        half_width = 0 if self is best else fixed_half_width(leads, alpha) + leeway
        low, high = max(-1.0, gap - half_width), min(1.0, gap + half_width)
        verdict = BEST if self is best else WORSE if high < 0 else BETTER if low > 0 else CLOSE
        verdict = verdict if len(leads) >= FEWEST_DEALS else UNTESTED
        return {
            "gap": gap,
            "gap_low": low,
            "gap_high": high,
            "gap_n": len(leads),
            "verdict": verdict,
        }


def _best(arms: Mapping[str, _Arm], free: _Arm) -> _Arm:
    """By its gain on the bot's own choice, since two actions may be possible in different games."""
    most = max(arm.made.sum() for arm in arms.values())
    usual = [arm for arm in arms.values() if arm.made.sum() >= USUALLY * most]
    return max(usual, key=lambda arm: arm.leads(free).mean() if most else 0)


def _usually_with(games: pl.DataFrame, action: str) -> str | None:
    """The commonest other call of the round, where a seat makes two."""
    calls = games["calls"].filter(games["calls"].list.contains(action)).to_list()
    others = Counter(other for both in calls for other in both if other != action)
    return others.most_common(1)[0][0] if others else None


def ranking(games: Mapping[str, pl.DataFrame], rotations: int) -> pl.DataFrame:
    """A row for each action, the best first, and then one for `FREE`. See `Played.games`.

    The best is picked after the fact, so the gaps' intervals allow for every pair of actions.
    """
    arms = {action: _Arm.of(frame, action, rotations) for action, frame in games.items()}
    free = arms.pop(FREE)
    best, pairs = _best(arms, free), len(arms) * (len(arms) - 1) / 2
    reached = max(1, free.made.sum())
    rows = [
        {
            "action": action,
            **arm.win_rate(),
            **arm.gap(best, ALPHA / pairs),
            "possible": min(1, arm.made.sum() / reached),
            "chosen": games[FREE]["calls"].list.contains(action).sum() / reached,
            "usually_with": _usually_with(games[action], action),
        }
        for action, arm in arms.items()
    ]
    rows.sort(key=lambda row: (row["verdict"] != BEST, -row.get("gap", -2)))
    rows.append({"action": FREE, **free.win_rate(), **free.gap(best, ALPHA / len(arms))})
    return pl.DataFrame(rows, _COLUMNS)


def by_start_world(games: Mapping[str, pl.DataFrame], rotations: int) -> pl.DataFrame:
    """`ranking` for each start world, as if the games with any other had ended before the round."""
    frames = []
    for world in games[FREE]["start_world"].unique().sort():
        calls = pl.when(pl.col("start_world") == world).then(pl.col("calls"))
        own = {action: frame.with_columns(calls=calls) for action, frame in games.items()}
        frames.append(ranking(own, rotations).select(pl.lit(world).alias("start_world"), pl.all()))
    return pl.concat(frames)
