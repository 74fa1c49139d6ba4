"""What a study aims at, and how far some games are from it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

import polars as pl
from pydantic import Field

from simkit.analysis.dataset.sample import Sample
from simkit.analysis.differences import differences, labels
from simkit.analysis.measures.effects import ANY_STAGE
from simkit.analysis.measures.registry import QUESTIONS
from simkit.analysis.measures.seats import BOTS
from simkit.analysis.scan.group_keys import GroupKeys
from simkit.analysis.scan.one_pass import scan
from simkit.analysis.scan.questions import Question
from simkit.analysis.stats.censoring import BIAS_BOUND
from simkit.analysis.stats.rates import SUFFIXES, Mean, Rate
from simkit.analysis.stats.verdicts import UNDECIDED
from simkit.core.errors import InputError, unknown
from simkit.core.files.validation import Model
from simkit.core.game import Game
from simkit.runs.bots.styles import STYLES
from simkit.runs.scenario import Scenario

MEASURES = {
    "win_rate": ("start_worlds", "start world"),
    "effect": ("card_effects", "card"),
    "placed_when_seen": ("cards", "card"),
    "claimed": ("goals", "goal"),
    "rounds": ("overview", None),
    "winning_score": ("overview", None),
    "margin": ("overview", None),
}
"""Each one's table, and what it is a measure of."""
SKILL = Rate("skill", "Win rate among weaker players")
STRATEGY = Rate("strategy", "Win rate among plain players")
CONTESTS = {SKILL.name: (SKILL, None), STRATEGY.name: (STRATEGY, "style")}
"""The measures of one seat that plays unlike the others, and what each is a measure of."""
WEAKER_SKILL = 5
EVEN = "even"
SOLITAIRE_MEASURES = MEASURES | {
    "win_rate": ("robot_worlds", "robot start world"),
    "overall_win_rate": ("against_robot", None),
}
"""There a win rate is the player's."""
USUAL_POINTS = 2
SOLITAIRE_POINTS = 3
REACHED, LIKELY, OUTSIDE, MISSED = "reached", "probably reached", "probably missed", "missed"
MET = REACHED, LIKELY


class TargetKeys(Model):
    """A `[target]` table."""

    measure: str = "win_rate"
    of: str | list[str] | None = None
    value: Annotated[float, Field(allow_inf_nan=False)] | str | None = None
    like: str | dict[str, Any] | None = None
    within: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None
    against: Annotated[int, Field(ge=0, le=9)] | None = None


@dataclass(frozen=True)
class Target:
    """One measure of some subjects. Rates are fractions here."""

    question: Question
    measure: Mean
    subjects: tuple[str, ...]
    """Just "" for a measure of whole games."""
    named: bool
    """Whether the study lists them. If not, any that never comes up is passed over."""
    value: float | None
    """None for par, or with `like`."""
    like: Scenario | None
    within: float
    against: int = WEAKER_SKILL
    """For `SKILL`: that of the other seats."""
    even: bool = False
    """For `STRATEGY`: whether each style is to win as often as the styles do on average."""

    @property
    def is_contest(self) -> bool:
        """Whether it needs games of its own."""
        return self.measure.name in CONTESTS


def _names(game: Game, kind: str) -> list[str]:
    if kind == "robot start world" and (opponent := game.opponent()):
        return opponent.worlds
    if kind == "style":
        return list(STYLES)
    if kind == "goal":
        return [goal["name"] for goal in game.listing("goals")]
    cards = game.card_info().to_pylist()
    return [card["card"] for card in cards if kind == "card" or card["start_world"] is not None]


def _subjects(keys: TargetKeys, kind: str | None, game: Game) -> tuple[list[str], bool]:
    if kind is None:
        if keys.of is not None:
            raise InputError(f"of: {keys.measure!r} is a measure of whole games")
        return [""], True
    names = _names(game, kind)
    if not names:
        raise InputError(f"measure: the scenario has no {kind}s")
    if keys.of is None and kind == "card":
        raise InputError("of: name the cards")
    spellings = {name.casefold(): name for name in names}
    listed = [keys.of] if isinstance(keys.of, str) else keys.of or []
    if not listed or (listed == ["all"] and "all" not in spellings and kind != "card"):
        return names, False
    for name in listed:
        if name.strip().casefold() not in spellings:
            raise unknown(kind, name, names).at("of")
    return list(dict.fromkeys(spellings[name.strip().casefold()] for name in listed)), True


def _value(keys: TargetKeys, measure: Mean) -> float | None:
    if keys.like is not None:
        if keys.value is not None:
            raise InputError("value: give either 'value' or 'like', not both")
        return None
    neutral = {"win_rate": None, "effect": 0.0, STRATEGY.name: None}
    named = ["par", *[EVEN] * (measure is STRATEGY)]
    if keys.value is None or isinstance(keys.value, str):
        if measure.name not in neutral:
            raise InputError(
                f"value: {measure.name!r} needs a number, or another scenario in 'like'"
            )
        if (keys.value or "par").lower() not in named:
            allowed = " or ".join(f'"{word}"' for word in named)
            raise InputError(f"value: should be a number or {allowed}, not {keys.value!r:.60}")
        return neutral[measure.name]
    if measure.unit == "rate" and not (keys.value == 0 or 1 <= keys.value <= 100):
        raise InputError(f"value: should be a percentage from 1 to 100, not {keys.value:g}")
    return keys.value if measure.unit == "number" else keys.value / 100


def read_target(keys: TargetKeys, game: Game, like: Scenario | None) -> Target:
    """Each line of an error begins with the key at fault."""
    name = keys.measure.strip().lower().replace(" ", "_")
    measures = SOLITAIRE_MEASURES if game.automata else MEASURES
    contests = {} if game.automata else CONTESTS
    measure: Mean
    if name in contests:
        question, (measure, kind) = BOTS, contests[name]
    elif name in measures:
        question, kind = QUESTIONS[measures[name][0]], measures[name][1]
        (measure,) = (m for m in question.measures if m.name == name.removeprefix("overall_"))
    else:
        raise unknown("measure", keys.measure, [*measures, *contests]).at("measure")
    if keys.against is not None and measure is not SKILL:
        raise InputError(f"against: is only for the measure {SKILL.name!r}")
    alone = bool(game.automata) and measure.name == "win_rate"
    subjects, named = _subjects(keys, kind, game)
    scale = 1 if measure.unit == "number" else 0.01
    usual = SOLITAIRE_POINTS if alone else USUAL_POINTS
    within = usual * measure.point if keys.within is None else keys.within * scale
    value = _value(keys, measure)
    if alone and value is None and like is None:
        value = 1 / game.seats
    against = WEAKER_SKILL if keys.against is None else keys.against
    given = EVEN if keys.value is None else str(keys.value).lower()
    even = measure is STRATEGY and like is None and given == EVEN
    return Target(question, measure, tuple(subjects), named, value, like, within, against, even)


def _estimate(source: str, name: str, less: pl.Expr | None = None) -> list[pl.Expr]:
    shifted = [pl.col(source + end) - (0 if less is None else less) for end in SUFFIXES[:3]]
    columns = [*shifted, pl.col(f"{source}_n")]
    return [column.alias(name + end) for column, end in zip(columns, SUFFIXES, strict=True)]


def measured(target: Target, sample: Sample, like: Sample | None) -> pl.DataFrame:
    """For each subject: its `value`, the `goal`, the `miss` between them, and its `leeway`."""
    question, name = target.question, target.measure.name
    if not question.suits(sample) or (like is not None and not question.suits(like)):
        raise InputError(f"target: this scenario's games have no {name!r}")
    if like is None:
        answer = scan(sample, GroupKeys.of(sample), [question]).answers[question.table]
        rows = answer.frame(name)
        rows = rows.with_columns(labels(rows.select(answer.keys.columns)))
        goal = pl.lit(sample.par if target.value is None else target.value, pl.Float64)
        columns = [*_estimate(name, "value"), goal.alias("goal"), *_estimate(name, "miss", goal)]
    else:
        rows = differences(like, sample, GroupKeys.of(like, sample), [question], 0)
        rows = rows.filter(measure=name)
        columns = [*_estimate("b", "value"), pl.col("a").alias("goal")]
        columns += _estimate("difference", "miss")
    rows = rows.filter(pl.col("detail").is_in(["", ANY_STAGE])).select(
        "subject", *columns, BIAS_BOUND
    )
    return for_every_subject(target, rows, [sample, *filter(None, [like])])


def for_every_subject(
    target: Target, rows: pl.DataFrame, samples: Sequence[Sample]
) -> pl.DataFrame:
    """Some subjects' rows, with the target's own columns, and a blank row for each other."""
    measure = target.measure
    wanted = pl.DataFrame(
        {"measure": measure.name, "subject": target.subjects, "unit": measure.unit}
    )
    rows = wanted.join(rows, on="subject", how="left", maintain_order="left")
    unknowable = any(side.caveats().mostly_unfinished for side in samples)
    return rows.with_columns(
        pl.col("^.*_n$").fill_null(0),
        pl.col(BIAS_BOUND).fill_null(math.inf if unknowable else 0),
        within=pl.lit(target.within),
    )


def status() -> pl.Expr:
    """For the rows of `measured`. Reached and missed are said of a whole interval.

    A target is undecided if its unfinished games could put the estimate on either side.
    """
    miss, within, bias = map(pl.col, ("miss", "within", BIAS_BOUND))
    low, high = pl.col("miss_low") - bias, pl.col("miss_high") + bias
    return (
        pl.when((low >= -within) & (high <= within))
        .then(pl.lit(REACHED))
        .when(miss.abs() + bias <= within)
        .then(pl.lit(LIKELY))
        .when(bias.is_infinite() | (miss.abs() - bias <= within))
        .then(pl.lit(UNDECIDED))
        .when((low <= within) & (high >= -within))
        .then(pl.lit(OUTSIDE))
        .otherwise(pl.lit(MISSED))
        .alias("status")
    )
