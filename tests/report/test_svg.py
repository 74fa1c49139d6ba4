"""A page's figures take a short cut to SVG, and must look as matplotlib would save them."""

import io
import itertools
import re
from xml.etree import ElementTree

import polars as pl
import pytest

from simkit.report.parts import figures
from simkit.report.parts.canvas import styled, to_svg

NAMES = ["Io", "Vega", "WWWWWWWWWW WWWWWWWWWW", "a name so long that it needs a second line", "Mu"]
RATES = pl.DataFrame(
    [(a, b, n / 25) for n, (a, b) in enumerate(itertools.product(NAMES, NAMES))],
    ["row", "column", "rate"],
    orient="row",
)
ESTIMATES = RATES.filter(column="Io").with_columns(rate_low=0.0, rate_high=0.9)


def marks(svg):
    """Each text and line that shows, with its place to a hundredth of a point."""
    found = []
    for element in ElementTree.fromstring(svg).iter():
        if element.tag.endswith(("}text", "}path")):
            keys = (element.get(key, "") for key in ("x", "y", "d", "transform", "style"))
            mark = f"{element.text} {' '.join(keys)}"
            found.append(re.sub(r"\d+\.\d+", lambda number: f"{float(number[0]):.2f}", mark))
    return sorted(found)


@pytest.mark.parametrize(
    "draw",
    [
        lambda: figures.estimates(ESTIMATES, "row", "rate", "Rate", ("par", 0.5)),
        lambda: figures.grid(RATES, "row", "column", "rate", "Rate"),
    ],
    ids=["rows", "grid"],
)
def test_the_short_cut_draws_what_savefig_does(draw):
    saved, quick = io.BytesIO(), marks(to_svg(draw()))
    with styled():
        draw().savefig(saved, format="svg")
    assert quick == marks(saved.getvalue())
    assert any(mark.startswith("Vega") for mark in quick)


def test_a_grid_has_each_cells_number():
    svg = ElementTree.fromstring(to_svg(figures.grid(RATES, "row", "column", "rate", "Rate")))
    numbers = [text.text for text in svg.iterfind(".//{*}text") if text.text.isdecimal()]
    assert numbers == [str(percent) for percent in range(0, 100, 4)]
