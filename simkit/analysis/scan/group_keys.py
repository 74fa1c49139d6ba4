"""The names and rounds by which games are grouped, settled before any is counted."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import polars as pl

from simkit.analysis.dataset.sample import Sample
from simkit.core.lexicon import Lexicon

STAGES = ("opening", "early", "middle", "late")
GOAL_ROUNDS = 10


def round_ending(lengths: pl.DataFrame, share: float) -> int:
    """The round by which this share of the games has ended."""
    games = pl.col("games")
    return int(lengths.sort("rounds").filter(games.cum_sum() >= share * games.sum())["rounds"][0])


def _names(columns: Iterable[Iterable[str | None]]) -> tuple[str, ...]:
    return tuple(sorted({name for column in columns for name in column if name is not None}))


@dataclass(frozen=True)
class GroupKeys:
    """Samples that are compared share one, so that their groups line up."""

    lexicon: Lexicon
    cards: tuple[str, ...]
    start_worlds: tuple[str, ...]
    goals: tuple[str, ...]
    bots: tuple[str, ...]
    endings: tuple[str, ...]
    seats: int
    last_round: int
    """By which nearly every game has ended."""
    stage_ends: tuple[int, int]
    """The last rounds of the early and middle game: thirds of the median length."""

    @classmethod
    def of(cls, *samples: Sample) -> "GroupKeys":
        """The rounds are those of the first."""
        third = round_ending(samples[0].outcomes, 0.5) / 3
        early = max(1, round(third))
        return cls(
            lexicon=samples[0].lexicon,
            cards=_names(sample.card_info["card"] for sample in samples),
            start_worlds=_names(sample.start_worlds for sample in samples),
            goals=_names([g["name"] for g in s.manifest.rules["goals"]] for s in samples),
            bots=_names(sample.manifest.bots for sample in samples),
            endings=_names(sample.outcomes["end_reason"] for sample in samples),
            seats=max(sample.players for sample in samples),
            last_round=max(1, round_ending(samples[0].outcomes, 0.95)),
            stage_ends=(early, max(early + 1, round(2 * third))),
        )

    @property
    def rounds(self) -> range:
        """Those that tables by round list."""
        return range(1, self.last_round + 1)

    @property
    def goal_rounds(self) -> range:
        """A few evenly spaced rounds, up to `last_round` or just past it."""
        step = math.ceil(self.last_round / GOAL_ROUNDS)
        return range(step, self.last_round + step, step)

    @property
    def stage_spans(self) -> dict[str, str]:
        """Each stage in words."""
        early, middle = self.stage_ends
        spans = [
            f"round {first}" if first == last else f"rounds {first} to {last}"
            for first, last in ((1, early), (early + 1, middle))
        ]
        return dict(
            zip(STAGES, ["the opening deal", *spans, f"round {middle + 1} on"], strict=True)
        )
