"""The figures that only cards have."""

import itertools
from collections.abc import Sequence

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Bbox

from simkit.report.parts.canvas import (
    BLUE,
    GREEN,
    INK,
    VERMILION,
    in_percent,
    label,
    named_rows,
    new_figure,
    styled,
)

LABELLED_CARDS = 14
_TYPE_MARKS = (BLUE, "D"), (GREEN, "o"), (VERMILION, "^"), (INK, "s")


def _label_outliers(figure: Figure, axes: Axes, points: Sequence[tuple[str, float, float]]) -> None:
    """Name points in the order given, wherever a name covers no other name and no point."""
    canvas = FigureCanvasAgg(figure)
    ConstrainedLayoutEngine().execute(figure)
    figure.set_layout_engine("none")
    renderer, frame = canvas.get_renderer(), axes.get_window_extent()  # type: ignore[no-untyped-call]
    dots = axes.transData.transform([(x, y) for _, x, y in points])
    taken: list[Bbox] = []
    spots = [((5, 0), "left", "center"), ((-5, 0), "right", "center")]
    spots += [((0, 5), "center", "bottom"), ((0, -5), "center", "top")]
    for name, x, y in points[: 2 * LABELLED_CARDS]:
        for offset, across, down in spots:
            text = axes.annotate(
                label(name), (x, y), offset, textcoords="offset points", ha=across, va=down, size=7
            )
            text.set_annotation_clip(False)
            text.set_bbox({"color": "white", "alpha": 0.8, "pad": 0.5, "linewidth": 0})
            box = text.get_window_extent(renderer).padded(2)
            inside = frame.contains(box.x0, box.y0) and frame.contains(box.x1, box.y1)
            if inside and not box.count_overlaps(taken) and not box.count_contains(dots):
                taken.append(box)
                break
            text.remove()
        if len(taken) == LABELLED_CARDS:
            return


@styled()
def card_map(frame: pl.DataFrame, types: Sequence[str], usual: float) -> Figure:
    """Win rate when placed against how often placed, with the outermost cards named."""
    figure, axes = new_figure(5.4)
    across, up = "placed_when_seen", "win_rate_when_placed"
    for kind, (colour, marker) in zip(types, itertools.cycle(_TYPE_MARKS)):
        cards = frame.filter(type=kind)
        axes.vlines(cards[across], cards[f"{up}_low"], cards[f"{up}_high"], colour, alpha=0.18)
        axes.plot(cards[across], cards[up], marker, color=colour, markersize=3.5, label=kind)
    words = f"all that were placed, {usual:.1%}"
    axes.axhline(usual, color=INK, linewidth=0.8, linestyle="--", label=words)
    in_percent(axes.xaxis)
    in_percent(axes.yaxis)
    axes.set(xlabel="Placed when seen", ylabel="Win rate when placed")
    axes.grid()
    figure.legend(loc="outside upper center", ncols=2)
    x, y = pl.col(across), pl.col(up)
    distance = ((x - x.mean()) / x.std()) ** 2 + ((y - y.mean()) / y.std()) ** 2
    outermost = frame.sort(distance, descending=True, maintain_order=True)
    _label_outliers(figure, axes, outermost.select("card", across, up).rows())
    return figure


@styled()
def score_ranges(frame: pl.DataFrame) -> Figure:
    """For each card: its mean, and the middle half and middle 80% of its scores."""
    figure, axes = named_rows(frame["card"].to_list(), 0.9)
    places = np.arange(len(frame))
    axes.hlines(places, frame["p10"], frame["p90"], BLUE, linewidth=1, label="middle 80%")
    axes.hlines(
        places, frame["p25"], frame["p75"], BLUE, linewidth=6, alpha=0.4, label="middle half"
    )
    axes.plot(frame["points"], places, "o", color=INK, markersize=4, label="mean")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set_xlabel("Points scored")
    axes.grid(axis="x")
    figure.legend(loc="outside upper right", ncols=3, columnspacing=1)
    return figure
