"""The figures of a tournament."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from matplotlib.figure import Figure

from simkit.report.parts.canvas import BLUE, GREY, INK, LABEL_WIDTH, named_rows, styled


def _two_lines(bot: str, rival: str) -> str:
    """A long name loses its beginning, since variants differ at the end."""
    first, second = (
        name if len(name) <= LABEL_WIDTH else "\N{HORIZONTAL ELLIPSIS}" + name[1 - LABEL_WIDTH :]
        for name in (bot, rival)
    )
    return f"{first}\nv. {second}"


@styled()
def edges(pairs: pl.DataFrame) -> Figure:
    """Each pair's edge, with the interval behind its verdict, which is clear if that misses 0."""
    figure, axes = named_rows([""] * len(pairs), 0)
    figure.set_figheight(1.0 + 0.36 * len(pairs))
    axes.set_yticks(
        range(len(pairs)), [_two_lines(*pair) for pair in pairs.select("bot", "rival").rows()]
    )
    clear, places = pairs["stronger"].is_not_null().to_numpy(), np.arange(len(pairs))
    edge, low, high = (100 * pairs[f"edge{end}"].to_numpy() for end in ("", "_low", "_high"))
    looks = (clear, "the first is stronger", BLUE, "^"), (~clear, "not clear", GREY, "o")
    for rows, verdict, colour, marker in looks:
        if rows.any():
            axes.hlines(places[rows], low[rows], high[rows], color=colour, linewidth=1.8)
            axes.plot(edge[rows], places[rows], marker, color=colour, markersize=5, label=verdict)
    axes.axvline(0, color=INK, linewidth=0.8, linestyle="--")
    figure.legend(loc="outside upper right", ncols=2)
    axes.set_xlabel("Edge, in points of win rate")
    axes.grid()
    return figure


@styled()
def head_to_head(
    frame: pl.DataFrame, clear: pl.DataFrame, bots: Sequence[str], par: float
) -> Figure:
    """A grid of win rates: the row's bot in a field of the column's, which has the row's number.

    Only the pairs with a `clear` verdict are coloured, and by that verdict.
    """
    figure, axes = named_rows([f"{n}. {bot}" for n, bot in enumerate(bots, start=1)], 0.7)
    figure.set_figheight(0.7 + 0.38 * len(bots))
    rates = np.full((len(bots), len(bots)), np.nan)
    for bot, field, rate in frame.select("bot", "field", "win_rate").rows():
        rates[bots.index(bot), bots.index(field)] = rate
    tints = np.where(np.isnan(rates), np.nan, 0)
    for bot, rival, edge in clear.select("bot", "rival", "edge").rows():
        stronger, weaker = bots.index(bot), bots.index(rival)
        tints[stronger, weaker], tints[weaker, stronger] = 0.25 + 0.75 * edge, -0.25 - 0.75 * edge
    lines = np.arange(len(bots) + 1) - 0.5
    axes.pcolormesh(lines, lines, tints, cmap="RdBu", vmin=-1.2, vmax=1.2, edgecolors="white")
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
