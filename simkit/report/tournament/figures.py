"""The figures of a tournament."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from matplotlib.figure import Figure

from simkit.report.parts.canvas import BLUE, INK, named_rows, styled


@styled()
def ratings(frame: pl.DataFrame) -> Figure:
    """A dot and an interval for each bot, or an arrow from its one bound."""
    figure, axes = named_rows(frame["bot"].to_list(), 0.6)
    rating, low, high = (frame[f"rating{end}"].to_numpy() for end in ("", "_low", "_high"))
    limits = np.concatenate([[0], low[np.isfinite(low)], high[np.isfinite(high)]])
    room = max(50, 0.2 * np.ptp(limits))
    ends = np.clip([low, high], limits.min() - room, limits.max() + room)
    places = np.arange(len(frame))
    axes.hlines(places, *ends, color=BLUE, linewidth=1.8)
    axes.plot(rating, places, "o", color=BLUE, markersize=5)
    for end, limit, arrow in zip(ends, (low, high), "<>", strict=True):
        axes.plot(end[np.isinf(limit)], places[np.isinf(limit)], arrow, color=BLUE, markersize=6)
    axes.set_xlabel("Rating")
    axes.grid()
    return figure


@styled()
def head_to_head(frame: pl.DataFrame, bots: Sequence[str], par: float) -> Figure:
    """A grid of win rates: the row's bot in a field of the column's, which has the row's number."""
    figure, axes = named_rows([f"{n}. {bot}" for n, bot in enumerate(bots, start=1)], 0.7)
    figure.set_figheight(0.7 + 0.38 * len(bots))
    rates = np.full((len(bots), len(bots)), np.nan)
    for bot, field, rate in frame.select("bot", "field", "win_rate").rows():
        rates[bots.index(bot), bots.index(field)] = rate
    tints = (rates - par) / np.where(rates > par, 1 - par, par)
    edges = np.arange(len(bots) + 1) - 0.5
    axes.pcolormesh(edges, edges, tints, cmap="RdBu", vmin=-1.2, vmax=1.2, edgecolors="white")
    size = min(9, 60 / len(bots))
    for (row, column), rate in np.ndenumerate(rates):
        if row != column:
            colour = "white" if abs(tints[row, column]) > 0.7 else INK
            axes.text(
                column, row, f"{100 * rate:.0f}", ha="center", va="center", size=size, c=colour
            )
    axes.set_xticks(range(len(bots)), [str(n) for n in range(1, len(bots) + 1)])
    axes.set_xlabel(f"% won against bot (par {par:.0%})")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    return figure
