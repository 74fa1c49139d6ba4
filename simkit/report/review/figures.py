"""The designer's pieces among the published ones, and one card at each cost."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from simkit.lab.review.assessment import Assessment
from simkit.lab.review.verdicts import DEAD, IN_RANGE, TOO_STRONG, UNCLEAR, Standard
from simkit.report.parts.canvas import (
    BLUE,
    GREEN,
    GREY,
    INK,
    VERMILION,
    blank_figure,
    in_percent,
    named_rows,
    styled,
)

_LOOKS = {
    TOO_STRONG: (BLUE, "^"),
    DEAD: (VERMILION, "v"),
    IN_RANGE: (GREEN, "s"),
    UNCLEAR: (GREY, "o"),
}
_FAIR = "#dff1e8"
_LINEAR_POINTS = 5
"""Past this, an axis of effects is squeezed, so that one broken card leaves room for the rest."""
_SQUEEZED_TICKS = (-50, -20, -10, -5, -2, 0, 2, 5, 10, 20, 50)


def _limit_line(axes: Axes, standard: Standard, upright: bool) -> None:
    line = axes.axvline if upright else axes.axhline
    line(100 * standard.top.value, color=INK, linewidth=0.8, linestyle="--")


def _signed(value: float, _: object) -> str:
    return f"{value:+g}" if value else "0"


@styled()
def among_peers(assessments: Sequence[Assessment], peers: str) -> Figure:
    """Pieces of one role, each of which has a strength and a standard."""
    standard = assessments[0].standard
    assert standard is not None
    figure, axes = named_rows([peers, *(one.piece.name for one in assessments)], 1.05)
    published = 100 * np.array(list(standard.strengths.values()))
    axes.plot(published, np.zeros(len(published)), "|", color=GREY, markersize=10, alpha=0.7)
    for verdict, (colour, marker) in _LOOKS.items():
        rows = [
            (place, *(100 * number for number in one.reading.strength[:3]))
            for place, one in enumerate(assessments, 1)
            if one.verdict == verdict and one.reading.strength
        ]
        if rows:
            places, value, low, high = np.array(rows).T
            axes.hlines(places, low, high, color=colour, linewidth=1.8)
            axes.plot(value, places, marker, color=colour, markersize=5, label=verdict)
    _limit_line(axes, standard, upright=True)
    least, most = axes.dataLim.intervalx
    if most > 2.5 * max(published.max(), _LINEAR_POINTS):
        axes.set_xscale("asinh", linear_width=_LINEAR_POINTS)
        axes.set_xticks(_SQUEEZED_TICKS, minor=False)
        axes.set_xticks([], minor=True)
        axes.set_xlim(least - 0.5, 1.2 * most)
    else:
        axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], prune="upper"))
    axes.xaxis.set_major_formatter(_signed)
    axes.set_xlabel("Effect, in points")
    axes.grid()
    figure.legend(loc="outside upper right", ncols=4, columnspacing=1, handletextpad=0.4)
    return figure


@styled()
def at_each_cost(assessment: Assessment, cost: str, used: str) -> Figure:
    """Its effect beside its use, with the fair costs shaded."""
    standard, prices, fair = assessment.standard, assessment.prices, assessment.fair_costs
    assert standard is not None
    figure = blank_figure(2.3)
    effects, uses = figure.subplots(1, 2, sharex=True)
    costs = [price.cost for price in prices]
    value, low, high = 100 * np.array([price.forecast.strength[:3] for price in prices]).T
    rates = np.array([price.forecast.use for price in prices], float)
    effects.vlines(costs, low, high, color=BLUE, linewidth=1)
    _limit_line(effects, standard, upright=False)
    uses.axhline(standard.least_use, color=INK, linewidth=0.8, linestyle="--")
    own = costs.index(assessment.piece.row["cost"])
    for axes, heights, title in ((effects, value, "Effect, in points"), (uses, rates, used)):
        if fair:
            axes.axvspan(fair[0] - 0.5, fair[-1] + 0.5, color=_FAIR, zorder=0)
        axes.plot(costs, heights, "o-", color=BLUE, markersize=3, linewidth=1)
        axes.plot(costs[own], heights[own], "o", color=INK, markersize=8, fillstyle="none")
        axes.set_title(title, fontsize=9, loc="left")
        axes.set_xlabel(cost.capitalize())
        axes.xaxis.set_major_locator(MaxNLocator(8, integer=True))
        axes.grid(axis="y")
    effects.yaxis.set_major_formatter(_signed)
    uses.set_ylim(bottom=0)
    in_percent(uses.yaxis)
    return figure
