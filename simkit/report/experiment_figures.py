"""The figures of tournaments, training and explained games."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from simkit.report.canvas import BLUE, INK, SERIES, in_percent, named_rows, new_figure, styled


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


@styled()
def learning_curve(frame: pl.DataFrame) -> Figure:
    """Strength against games played, with its interval."""
    figure, axes = new_figure(3.2)
    axes.fill_between(
        frame["games"], frame["ratio_low"], frame["ratio_high"], color=BLUE, alpha=0.2
    )
    axes.plot(frame["games"], frame["ratio"], "o-", color=BLUE, markersize=4)
    axes.axhline(1, color=INK, linewidth=0.8, linestyle="--")
    axes.xaxis.set_major_locator(MaxNLocator(4, integer=True))
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.set(xlabel="Games of training", ylabel="Wins over an even share")
    axes.grid()
    return figure


@styled()
def chances(frame: pl.DataFrame) -> Figure:
    """Each seat's winning chance through a game, with its interval."""
    figure, axes = new_figure(3.4)
    for (seat,), rows in frame.group_by("seat", maintain_order=True):
        colour, marker = SERIES[seat % len(SERIES)]
        limits = rows["win_rate_low"], rows["win_rate_high"]
        axes.fill_between(rows["round"], *limits, color=colour, alpha=0.12, linewidth=0)
        axes.plot(
            rows["round"], rows["win_rate"], marker=marker, c=colour, ms=4, label=f"seat {seat}"
        )
    in_percent(axes.yaxis)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlabel="Start of round", ylabel="Chance of winning", ylim=(0, 1))
    axes.grid()
    figure.legend(loc="outside upper center", ncols=4)
    return figure
