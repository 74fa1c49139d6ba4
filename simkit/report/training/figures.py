"""The figure of a training."""

import polars as pl
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from simkit.report.parts.canvas import BLUE, INK, new_figure, styled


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
