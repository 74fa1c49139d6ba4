"""The figures. Each is narrow enough to read on a phone, and none touches pyplot."""

import io
import textwrap
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

import matplotlib.style
import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, StrMethodFormatter
from matplotlib.transforms import Bbox

# Okabe and Ito's colours, which stay apart under each kind of colour blindness.
BLUE, VERMILION, GREEN, ORANGE = "#0072B2", "#D55E00", "#009E73", "#E69F00"
GREY, INK = "#767d86", "#1c2430"
WIDTH = 4.8
LABEL_WIDTH = 30
LABELLED_CARDS = 14

_STYLE = {
    "axes.axisbelow": True,
    "axes.edgecolor": "#b8bec6",
    "axes.spines.right": False,
    "axes.spines.top": False,
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "font.size": 9,
    "grid.color": "#e6e9ed",
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "simkit",
    "text.parse_math": False,
}


@contextmanager
def styled() -> Iterator[None]:
    """The caller's own matplotlib settings neither reach a figure nor change."""
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        # The browser draws the text, with its own fonts.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        warnings.filterwarnings("ignore", "Matplotlib currently does not support")
        yield


@styled()
def to_svg(figure: Figure) -> bytes:
    """The same figure always gives the same bytes."""
    output = io.BytesIO()
    figure.savefig(output, format="svg", metadata={"Date": None, "Creator": None})
    return output.getvalue()


def new_figure(height: float) -> tuple[Figure, Axes]:
    """One pair of axes, so many inches high."""
    figure = Figure(figsize=(WIDTH, height), layout="constrained")
    return figure, figure.add_subplot()


def _label(name: str) -> str:
    """At most two lines. A longer name loses its middle, since variants differ at the end."""
    lines = textwrap.wrap(name, LABEL_WIDTH)
    if len(lines) > 2:
        lines = [name[: LABEL_WIDTH - 1] + "\N{HORIZONTAL ELLIPSIS}", name[-LABEL_WIDTH:]]
    return "\n".join(lines)


def named_rows(names: Sequence[str], margin: float) -> tuple[Figure, Axes]:
    """A figure with a labelled row for each name, the first on top."""
    labels = [_label(name) for name in names]
    pitch = 0.32 if any("\n" in label for label in labels) else 0.22
    figure, axes = new_figure(margin + pitch * len(labels))
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)
    return figure, axes


def in_percent(axis: Axis) -> None:
    """Label fractions as percentages."""
    axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(lambda value, _: f"{round(100 * value, 6):zg}%")


@styled()
def rates(
    frame: pl.DataFrame, names: str, rate: str, title: str, par: float | None = None
) -> Figure:
    """A dot and an interval for each row. Shape and colour both say which lie clear of par."""
    frame = frame.drop_nulls(rate)
    figure, axes = named_rows(frame[names].to_list(), 0.6 if par is None else 0.9)
    value, low, high = (frame[rate + suffix].to_numpy() for suffix in ("", "_low", "_high"))
    places = np.arange(len(frame))
    groups = [(np.full(len(frame), True), BLUE, "o", "")]
    if par is not None:
        axes.axvline(par, color=INK, linewidth=0.8, linestyle="--", label=f"par, {par:.1%}")
        groups = [
            (high < par, VERMILION, "v", "below"),
            ((low <= par) & (par <= high), GREY, "o", "spans par"),
            (low > par, BLUE, "^", "above"),
        ]
    for rows, colour, marker, label in groups:
        if rows.any():
            axes.hlines(places[rows], low[rows], high[rows], color=colour, linewidth=1.6)
            axes.plot(value[rows], places[rows], marker, color=colour, markersize=5, label=label)
    if par is not None:
        figure.legend(loc="outside upper right", ncols=4, columnspacing=1, handletextpad=0.4)
    in_percent(axes.xaxis)
    axes.set_xlabel(title)
    axes.grid()
    return figure


@styled()
def extremes(frame: pl.DataFrame, names: str, rate: str, title: str, count: int) -> Figure:
    """The first and last `count` rows, with a line where the others are left out."""
    figure = rates(pl.concat([frame.head(count), frame.tail(count)]), names, rate, title)
    figure.axes[0].axhline(count - 0.5, color=GREY, linewidth=0.8, linestyle=":")
    return figure


def _label_outliers(figure: Figure, axes: Axes, points: Sequence[tuple[str, float, float]]) -> None:
    """Name points in the order given, wherever a name covers no other name and no point."""
    canvas = FigureCanvasAgg(figure)
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    renderer, frame = canvas.get_renderer(), axes.get_window_extent()  # type: ignore[no-untyped-call]
    dots = axes.transData.transform([(x, y) for _, x, y in points])
    taken: list[Bbox] = []
    spots = [((5, 0), "left", "center"), ((-5, 0), "right", "center")]
    spots += [((0, 5), "center", "bottom"), ((0, -5), "center", "top")]
    for name, x, y in points[: 2 * LABELLED_CARDS]:
        for offset, across, down in spots:
            text = axes.annotate(
                _label(name), (x, y), offset, textcoords="offset points", ha=across, va=down, size=7
            )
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
def card_map(frame: pl.DataFrame, usual: float) -> Figure:
    """Win rate when placed against how often placed, with the outermost cards named."""
    figure, axes = new_figure(5.4)
    across, up = "placed_when_seen", "win_rate_when_placed"
    kinds = {"development": (BLUE, "D"), "world": (GREEN, "o"), "military world": (VERMILION, "^")}
    for kind, (colour, marker) in kinds.items():
        cards = frame.filter(type=kind)
        axes.vlines(cards[across], cards[f"{up}_low"], cards[f"{up}_high"], colour, alpha=0.18)
        axes.plot(cards[across], cards[up], marker, color=colour, markersize=3.5, label=kind)
    label = f"all placed cards, {usual:.1%}"
    axes.axhline(usual, color=INK, linewidth=0.8, linestyle="--", label=label)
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
def claims(frame: pl.DataFrame, goals: Sequence[str]) -> Figure:
    """A grid of goals by rounds, with the percentage claimed by then."""
    rounds = frame["round"].unique().sort().to_list()
    shares = np.array([frame.filter(goal=goal)["claimed"].to_list() for goal in goals])
    figure, axes = named_rows(goals, 0.6)
    edges = np.arange(len(rounds) + 1) - 0.5, np.arange(len(goals) + 1) - 0.5
    axes.pcolormesh(*edges, shares, cmap="Blues", vmin=0, vmax=1, edgecolors="white", lw=0.5)
    for (row, column), share in np.ndenumerate(shares):
        colour = "white" if share > 0.6 else INK
        axes.text(column, row, f"{100 * share:.0f}", ha="center", va="center", size=7, c=colour)
    axes.set_xticks(range(len(rounds)), map(str, rounds))
    axes.set_xlabel("% claimed by the end of round")
    axes.spines[:].set_visible(False)
    return figure


@styled()
def histogram(frame: pl.DataFrame, value: str, counts: Mapping[str, str], title: str) -> Figure:
    """One or two overlaid counts of a whole number. `counts` gives each column's label."""
    figure, axes = new_figure(2.9)
    values = frame[value].to_numpy()
    width = 1 + np.ptp(values) // 200
    edges = np.arange(values.min(), values.max() + width + 1, width) - 0.5
    for (column, label), colour, line in zip(counts.items(), (BLUE, ORANGE), "-:", strict=False):
        heights, _ = np.histogram(values, edges, weights=frame[column].to_numpy())
        axes.stairs(heights, edges, fill=True, color=colour, alpha=0.3)
        axes.stairs(heights, edges, color=colour, linestyle=line, linewidth=1.5, label=label)
    if len(counts) > 1:
        figure.legend(loc="outside upper right", ncols=2)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.set(xlabel=title, ylabel="Seats" if len(counts) > 1 else next(iter(counts.values())))
    axes.grid(axis="y")
    return figure
