"""Figures of estimates, for any table."""

from collections.abc import Mapping

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from simkit.analysis.stats.verdicts import LOWERED, RAISED, UNDECIDED
from simkit.analysis.stats.wilson import ALPHA, Floats, critical
from simkit.lab.tune.targets import LIKELY, MISSED, OUTSIDE
from simkit.report.parts.canvas import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    SERIES,
    VERMILION,
    WIDTH,
    blank_figure,
    in_percent,
    label,
    named_rows,
    new_figure,
    styled,
)
from simkit.report.parts.stamps import Cells, name_ticks

FULL_COLOUR = 0.1
"""The least gap, beyond luck, that gets a heat map's strongest colour."""
_BAND = "#eceff3"
_HATCHES = ("", "////", "", "....", "", "xxxx")
_LOOKS = {
    **dict.fromkeys(RAISED, (BLUE, "^")),
    **dict.fromkeys(LOWERED, (VERMILION, "v")),
    UNDECIDED: (GREY, "o"),
    LIKELY: (BLUE, "D"),
    OUTSIDE: (GREY, "o"),
    MISSED: (VERMILION, "X"),
}
"""Any other verdict clears its row, and is a green square."""


def _dots(
    axes: Axes,
    frame: pl.DataFrame,
    places: np.ndarray,
    measure: str,
    colour: str,
    marker: str,
    words: str = "",
) -> None:
    value, low, high = (frame[measure + end].to_numpy() for end in ("", "_low", "_high"))
    axes.hlines(places, low, high, color=colour, linewidth=1.8)
    axes.plot(value, places, marker, color=colour, markersize=5, label=words)


def _finish(axes: Axes, title: str, percent: bool) -> None:
    if percent:
        in_percent(axes.xaxis)
    axes.set_xlabel(title)
    axes.grid()


def _legend(figure: Figure, columns: int) -> None:
    figure.legend(loc="outside upper right", ncols=columns, columnspacing=1, handletextpad=0.4)


def ends(frame: pl.DataFrame, count: int) -> pl.DataFrame:
    """The first and last `count` rows."""
    return pl.concat([frame.head(count), frame.tail(count)]) if len(frame) > 2 * count else frame


@styled()
def estimates(
    frame: pl.DataFrame,
    names: str,
    measure: str,
    title: str,
    line: tuple[str, float] | None = None,
    percent: bool = True,
) -> Figure:
    """A dot and an interval for each row, and perhaps a named line such as par."""
    frame = frame.drop_nulls(measure)
    figure, axes = named_rows(frame[names].cast(pl.String).to_list(), 0.6 if line is None else 0.9)
    _dots(axes, frame, np.arange(len(frame)), measure, BLUE, "o")
    if line is not None:
        words = f"{line[0]}, {line[1]:.1%}" if percent else f"{line[0]}, {line[1]:.2f}"
        axes.axvline(line[1], color=INK, linewidth=0.8, linestyle="--", label=words)
        _legend(figure, 1)
    _finish(axes, title, percent)
    return figure


@styled()
def verdicts(
    frame: pl.DataFrame,
    names: str,
    measure: str,
    title: str,
    matters: float,
    neutral: float = 0,
    percent: bool = True,
) -> Figure:
    """Each row against the band that does not matter. Shape and colour both give its verdict."""
    frame = frame.drop_nulls(measure).with_row_index("place")
    figure, axes = named_rows(frame[names].cast(pl.String).to_list(), 1.0)
    axes.axvspan(neutral - matters, neutral + matters, color=_BAND, zorder=0)
    axes.axvline(neutral, color=INK, linewidth=0.8, linestyle="--")
    for (verdict,), rows in frame.group_by("verdict", maintain_order=True):
        colour, marker = _LOOKS.get(verdict, (GREEN, "s"))
        places = rows["place"].to_numpy()
        joint = (neutral + rows[end].to_numpy() for end in ("joint_low", "joint_high"))
        axes.hlines(places, *joint, color=colour, linewidth=0.6)
        _dots(axes, rows, places, measure, colour, marker, verdict)
    if len(frame):
        _legend(figure, 4)
    _finish(axes, title, percent)
    if percent and not neutral:
        axes.xaxis.set_major_formatter(
            lambda value, _: f"{round(100 * value, 6):+g}" if round(value, 9) else "0"
        )
    return figure


@styled()
def grouped(
    frame: pl.DataFrame, names: str, series: str, measure: str, title: str, percent: bool = True
) -> Figure:
    """A row for each name, with a dot and an interval for each series."""
    frame = frame.drop_nulls(measure)
    rows, groups = frame[names].unique(maintain_order=True).to_list(), frame.partition_by(series)
    figure, axes = named_rows(rows, 0)
    figure.set_figheight(0.7 + 0.19 * len(groups) + len(rows) * max(0.3, 0.09 * (1 + len(groups))))
    for number, group in enumerate(groups):
        shift = (number - (len(groups) - 1) / 2) / (1 + len(groups))
        places = np.array([rows.index(name) for name in group[names]]) + shift
        colour, marker = SERIES[number % 6][0], SERIES[(number + number // 6) % 6][1]
        # A legend passes over a label that begins with an underscore.
        _dots(axes, group, places, measure, colour, marker, f" {group[series][0]:.60}")
    for place in range(0, len(rows), 2):
        axes.axhspan(place - 0.5, place + 0.5, color=_BAND, alpha=0.6, linewidth=0, zorder=0)
    if groups:
        _legend(figure, 1)
    _finish(axes, title, percent)
    axes.grid(False, axis="y")
    return figure


@styled()
def panels(frame: pl.DataFrame, names: str, measures: Mapping[str, str]) -> Figure:
    """The same rows for several measures. `measures` gives each one's title.

    They are one under another, or if there are many rows, side by side.
    """
    height, count = 0.6 + 0.3 * len(frame), len(measures)
    beside = len(frame) > 2 * len(SERIES)
    figure = blank_figure(height, 2 + 2 * count) if beside else blank_figure(count * height)
    places = np.arange(len(frame))
    for number, (measure, title) in enumerate(measures.items(), start=1):
        axes = figure.add_subplot(*((1, count) if beside else (count, 1)), number)
        name_ticks(axes.yaxis, [label(n) * (number == 1 or not beside) for n in frame[names]])
        axes.set_ylim(len(frame) - 0.5, -0.5)
        _dots(axes, frame, places, measure, BLUE, "o")
        axes.xaxis.set_major_locator(MaxNLocator(4))
        _finish(axes, title, percent=False)
    return figure


def _tints(frame: pl.DataFrame, value: str, middle: float | None) -> Floats:
    """From -1 to 1. With intervals, each is the least that its row is shown to be off the middle.

    Those intervals are first widened to hold for all the rows at once.
    """
    gaps: Floats = frame[value].to_numpy() - (middle or 0)
    fullest = 0.01
    if middle is not None and f"{value}_low" in frame:
        low, high = (frame[value + end].to_numpy() - middle for end in ("_low", "_high"))
        widening = critical(ALPHA / max(1, len(frame))) / critical()
        luck = widening * np.where(gaps > 0, gaps - low, high - gaps)
        gaps, fullest = np.sign(gaps) * np.fmax(0, np.abs(gaps) - luck), FULL_COLOUR
    tints: Floats = gaps / max(fullest, np.abs(np.nan_to_num(gaps)).max(initial=0))
    return tints


@styled()
def grid(
    frame: pl.DataFrame,
    rows: str,
    columns: str,
    value: str,
    title: str,
    middle: float | None = None,
    numbered: bool = False,
) -> Figure:
    """A rate in each cell, as a percentage. Blue is above any `middle`, and red below it.

    If the frame has the value's interval, only what luck could not explain is coloured.
    If `numbered`, the columns are the rows again, and go by their numbers.
    """
    down = frame[rows].unique(maintain_order=True).to_list()
    across = down if numbered else frame[columns].unique(maintain_order=True).to_list()
    frame = frame.drop_nulls(value).filter(pl.col(columns).is_in(across))
    places = tuple(
        np.array([*map(names.index, frame[key])], int)
        for names, key in ((down, rows), (across, columns))
    )
    cells, tints = np.full((2, len(down), len(across)), np.nan)
    cells[places], tints[places] = frame[value].to_numpy(), _tints(frame, value, middle)
    lucky = (tints == 0) & (middle is not None and f"{value}_low" in frame)
    figure, axes = named_rows(
        [f"{n}. " * numbered + str(row) for n, row in enumerate(down, 1)], 0.6
    )
    edges = np.arange(len(across) + 1) - 0.5, np.arange(len(down) + 1) - 0.5
    colours, least = ("Blues", 0) if middle is None else ("RdBu", -1.25)
    axes.pcolormesh(*edges, tints, cmap=colours, vmin=least, vmax=1.25, edgecolors="white", lw=0.5)
    size = 8 if len(across) < 12 else 7
    figure.set_figwidth(max(WIDTH, 2.1 + 0.23 * len(across)))
    inks = np.where(np.abs(tints) > 0.75, "white", np.where(lucky, GREY, INK))
    numbers = [
        (column, row, f"{100 * number:z.0f}", str(inks[row, column]))
        for (row, column), number in np.ndenumerate(cells)
        if not np.isnan(number)
    ]
    axes.add_artist(Cells(numbers, ha="center", va="center", size=size))
    heads = [str(head) for head in (range(1, len(down) + 1) if numbered else across)]
    longest = max(map(len, heads), default=0)
    upright = longest > 3 and longest * len(heads) > 42
    axes.tick_params(
        "x", length=0, bottom=False, labelrotation=90 * upright, labelsize=8 if upright else size
    )
    name_ticks(axes.xaxis, [label(head) for head in heads])
    figure.set_figheight(figure.get_figheight() + upright * 0.062 * min(30, longest))
    axes.set_xlabel(title + "\nGrey figures could be luck" * bool(lucky.any()))
    figure.set_figheight(figure.get_figheight() + 0.15 * lucky.any())
    axes.spines[:].set_visible(False)
    return figure


@styled()
def stacked(frame: pl.DataFrame, names: str, parts: Mapping[str, str], title: str) -> Figure:
    """A bar for each row, made of some columns. `parts` gives each one's label."""
    figure, axes = named_rows(frame[names].to_list(), 1.1)
    stacked_to = {sign: np.zeros(len(frame)) for sign in (True, False)}
    for (part, words), (colour, _), hatch in zip(parts.items(), SERIES, _HATCHES, strict=False):
        values = frame[part].to_numpy()
        left = np.where(values >= 0, stacked_to[True], stacked_to[False])
        axes.barh(
            range(len(frame)), values, 0.7, left, color=colour, hatch=hatch, ec="white", label=words
        )
        stacked_to = {
            sign: ends + values * ((values >= 0) == sign) for sign, ends in stacked_to.items()
        }
    if parts:
        _legend(figure, 3)
    _finish(axes, title, percent=False)
    return figure


@styled()
def lines(frame: pl.DataFrame, across: str, rates: Mapping[str, str], title: str) -> Figure:
    """Rates with their bands, against a whole number. `rates` gives each one's label."""
    figure, axes = new_figure(3.4)
    for (rate, words), (colour, marker) in zip(rates.items(), SERIES, strict=False):
        rows = frame.drop_nulls(rate)
        limits = rows[f"{rate}_low"], rows[f"{rate}_high"]
        axes.fill_between(rows[across], *limits, color=colour, alpha=0.15, linewidth=0)
        axes.plot(rows[across], rows[rate], marker=marker, color=colour, markersize=4, label=words)
    in_percent(axes.yaxis)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlabel=title, ylim=(0, 1))
    axes.grid()
    _legend(figure, 2)
    return figure


@styled()
def histogram(frame: pl.DataFrame, value: str, counts: Mapping[str, str], title: str) -> Figure:
    """One or two overlaid counts of a whole number. `counts` gives each column's label."""
    figure, axes = new_figure(2.9)
    values = frame[value].to_numpy()
    width = 1 + np.ptp(values) // 200
    edges = np.arange(values.min(), values.max() + width + 1, width) - 0.5
    for (column, words), colour, line in zip(counts.items(), (BLUE, ORANGE), "-:", strict=False):
        heights, _ = np.histogram(values, edges, weights=frame[column].to_numpy())
        axes.stairs(heights, edges, fill=True, color=colour, alpha=0.3)
        axes.stairs(heights, edges, color=colour, linestyle=line, linewidth=1.5, label=words)
    if len(counts) > 1:
        figure.legend(loc="outside upper right", ncols=2)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.set(xlabel=title, ylabel="Seats" if len(counts) > 1 else next(iter(counts.values())))
    axes.grid(axis="y")
    return figure
