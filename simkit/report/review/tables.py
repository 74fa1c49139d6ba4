"""A review's findings as tables. Each has a row or more for every piece."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import polars as pl

from simkit.analysis.measures.cards import RATE
from simkit.analysis.stats.rates import SUFFIXES
from simkit.lab.review.assessment import Assessment, Edit
from simkit.lab.review.forecasts import Forecast
from simkit.lab.review.readings import Estimate, Reading

Cells = dict[str, Any]

_TEXTS = ("card", "verdict", "like", "suggestion", "role", "alternatives", "edit", "kind", "style")
_WHOLE = ("cost", "fair_cost_least", "fair_cost_most")
_FLAGS = ("confirmed", "fair")


def _estimate(name: str, estimate: Estimate | None) -> Cells:
    return dict(
        zip((name + end for end in SUFFIXES), estimate or (None, None, None, 0), strict=True)
    )


def _reading(reading: Reading | None, prefix: str = "") -> Cells:
    reading = reading or Reading()
    return _estimate(f"{prefix}effect", reading.strength) | _estimate(prefix + RATE, reading.use)


def _forecast(forecast: Forecast) -> Cells:
    return (
        _estimate("effect", forecast.strength)
        | {RATE: forecast.use}
        | _estimate("change", forecast.change)
    )


def _type_of(column: str) -> type[pl.DataType]:
    if column in _TEXTS or column in _FLAGS:
        return pl.String if column in _TEXTS else pl.Boolean
    return pl.Int64 if column in _WHOLE or column.endswith("_n") else pl.Float64


def _frame(rows: Iterable[Cells], columns: Iterable[str]) -> pl.DataFrame:
    return pl.DataFrame(list(rows), {column: _type_of(column) for column in columns})


def _names(*estimates: str) -> list[str]:
    return [name + end for name in estimates for end in SUFFIXES]


def _verdict_row(one: Assessment) -> Cells:
    edit, fair = one.suggestion, one.fair_costs
    return {
        "card": one.piece.name,
        "verdict": one.verdict,
        "percentile": one.percentile,
        "like": "; ".join(one.like),
        "suggestion": edit and edit.words,
        "confirmed": edit and edit.confirmed,
        "alternatives": "; or ".join(other.words for other in one.alternatives) or None,
        "fair_cost_least": min(fair, default=None),
        "fair_cost_most": max(fair, default=None),
        "role": one.piece.role.value,
        "round_placed": one.reading.round,
        "effect_limit": one.standard and one.standard.top.value,
        **_reading(one.reading),
        **_reading(edit.fresh if edit else None, "suggested_"),
    }


def verdicts(assessments: Sequence[Assessment]) -> pl.DataFrame:
    """`review.csv`."""
    first = "card", "verdict", "percentile", RATE, "like", "suggestion", "confirmed", "alternatives"
    more = "fair_cost_least", "fair_cost_most", "role", "round_placed"
    estimates = _names("effect", RATE, "suggested_effect", f"suggested_{RATE}")
    return _frame(map(_verdict_row, assessments), [*first, *more, *estimates, "effect_limit"])


def _edit_rows(one: Assessment) -> Iterator[Cells]:
    kinds: dict[str, Iterable[Edit]] = {
        "suggestion": filter(None, [one.suggestion]),
        "alternative": one.alternatives,
        "step": one.steps.values(),
    }
    found = [(kind, edit.words, edit.forecast) for kind, edits in kinds.items() for edit in edits]
    found += [("power", f"remove '{power}'", without) for power, without in one.powers.items()]
    for kind, words, forecast in found:
        yield {"card": one.piece.name, "edit": words, "kind": kind, **_forecast(forecast)}


def edits(assessments: Sequence[Assessment]) -> pl.DataFrame:
    """The forecast of each edit that the page names."""
    rows = (row for one in assessments for row in _edit_rows(one))
    frame = _frame(rows, ["card", "edit", "kind", *_names("change", "effect"), RATE])
    return frame.unique(["card", "edit"], keep="first", maintain_order=True)


def prices(assessments: Sequence[Assessment]) -> pl.DataFrame:
    """The forecast at each cost."""
    rows = (
        {"card": one.piece.name, "cost": price.cost, "fair": price.cost in one.fair_costs}
        | _forecast(price.forecast)
        for one in assessments
        for price in one.prices
    )
    return _frame(rows, ["card", "cost", "fair", *_names("effect"), RATE])


def styles(assessments: Sequence[Assessment]) -> pl.DataFrame:
    """Each piece in games where every seat plays one style."""
    rows = (
        {"card": one.piece.name, "style": style, **_reading(reading)}
        for one in assessments
        for style, reading in one.styles.items()
    )
    return _frame(rows, ["card", "style", *_names("effect", RATE)])
