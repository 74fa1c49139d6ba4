"""A letter and a percentile for each row of a table, among the others."""

import numpy as np
import polars as pl

from simkit.analysis.stats.wilson import Floats, critical

GRADES = ("A+", "A", "A-", "B+", "B", "B-", "C+", "C", "C-", "D+", "D", "D-", "F")
"""The best first. The average row gets a C."""
STEPS_PER_DEVIATION = 3
OUTLIER = 3
"""In standard deviations. A row further out counts as only this far in setting the scale."""
CLIPPINGS = 20


def _scale(values: Floats) -> tuple[float, float]:
    """A mean and a standard deviation that a few broken cards cannot stretch."""
    kept = values
    for _ in range(CLIPPINGS):
        kept = np.clip(values, *(kept.mean() + side * OUTLIER * kept.std() for side in (-1, 1)))
    return float(kept.mean()), float(kept.std())


def graded(frame: pl.DataFrame, measure: str) -> pl.DataFrame:
    """Add `grade` and `percentile`, by `shrunk`. A row without it gets neither.

    A grade is a third of the rows' standard deviation wide. Where luck is larger than that
    deviation, the usual standard error takes its place, so that a small run has mostly Cs.
    """
    shrunk, known = pl.col("shrunk"), frame.drop_nulls("shrunk")
    centre, deviation = 0.0, 1.0
    if len(known):
        centre, deviation = _scale(known["shrunk"].to_numpy())
        widths = (known[f"{measure}_high"] - known[f"{measure}_low"]).to_numpy()
        deviation = max(deviation, float(np.median(widths)) / (2 * critical()), 1e-9)
    steps = ((shrunk - centre) / deviation * STEPS_PER_DEVIATION).round()
    place = (GRADES.index("C") - steps).clip(0, len(GRADES) - 1).cast(pl.Int64)
    return frame.with_columns(
        grade=place.replace_strict(dict(enumerate(GRADES)), return_dtype=pl.String),
        percentile=100 * (shrunk.rank() - 0.5) / shrunk.count(),
    )
