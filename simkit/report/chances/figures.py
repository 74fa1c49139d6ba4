"""The figure of an explained game."""

import polars as pl
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from simkit.report.parts.canvas import SERIES, in_percent, new_figure, styled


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
