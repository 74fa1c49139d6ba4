"""Many texts that look alike, drawn by moving one.

Making and measuring every tick, and a text for each cell, would be most of a page's time.
"""

from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis, YAxis
from matplotlib.backend_bases import RendererBase
from matplotlib.text import Text
from matplotlib.ticker import FixedLocator, Formatter, Locator


class Cells(Text):
    """Short texts inside a pair of axes, each with its place and its colour."""

    def __init__(self, cells: Sequence[tuple[float, float, str, str]], **style: Any) -> None:
        super().__init__(in_layout=False, clip_on=False, **style)
        self._cells = cells

    def draw(self, renderer: RendererBase) -> None:
        for x, y, words, colour in self._cells:
            self.set_position((x, y))
            self.set_text(words)
            self.set_color(colour)
            super().draw(renderer)


def name_ticks(axis: Axis, names: Sequence[str]) -> None:
    """Label 0, 1, 2 and so on, as `set_ticks` does, but make no tick until it is wanted."""
    by_place = dict[float, str](enumerate(names))
    axis.set_major_locator(FixedLocator(range(len(names))))
    axis.set_major_formatter(lambda place, _: by_place.get(place, ""))


class _Ticks(Artist):
    """Finds an axis's ticks, leaves it those that settle the layout, and stamps the others."""

    def __init__(self, axis: Axis, renderer: RendererBase) -> None:
        super().__init__()
        self.set_zorder(axis.get_zorder())
        self.set_in_layout(False)
        self._axis, self._stamp, self._renderer = axis, axis.majorTicks[0], renderer
        self._locator, self.formatter = axis.get_major_locator(), axis.get_major_formatter()
        self._places: list[float] = []
        self._kept: list[float] = []
        self.labels: dict[float, str] = {}

    def _width(self, place: float) -> float:
        font, lines = self._stamp.label1.get_fontproperties(), self.labels[place].split("\n")
        return max(self._renderer.get_text_width_height_descent(s, font, False)[0] for s in lines)

    def kept(self) -> list[float]:
        """The first, the last, the widest and the tallest, as the axis now stands."""
        if (places := list(self._locator())) != self._places:
            low, high = sorted(self._axis.get_view_interval())
            slack = 1e-10 * (high - low)
            every = zip(places, self.formatter.format_ticks(places), strict=True)
            self.labels = {at: text for at, text in every if low - slack <= at <= high + slack}
            self._places, self._kept = places, []
            if shown := [place for place, text in self.labels.items() if text]:
                tallest = max(shown, key=lambda place: self.labels[place].count("\n"))
                upright = isinstance(self._axis, YAxis) or self._stamp.label1.get_rotation()
                widest = [max(shown, key=self._width)] * bool(upright)
                self._kept = sorted({shown[0], shown[-1], tallest, *widest})
        return self._kept

    def draw(self, renderer: RendererBase) -> None:
        kept = self.kept()
        for place, text in self.labels.items():
            if place not in kept:
                self._stamp.update_position(place)
                self._stamp.label1.set_text(text)
                self._stamp.draw(renderer)


class _Kept(Locator):
    def __init__(self, ticks: _Ticks) -> None:
        self._ticks = ticks

    def __call__(self) -> list[float]:
        return self._ticks.kept()


class _Labels(Formatter):
    def __init__(self, ticks: _Ticks) -> None:
        self._ticks = ticks

    def __call__(self, x: float, pos: int | None = None) -> str:
        return self._ticks.labels[x]

    def get_offset(self) -> str:
        return self._ticks.formatter.get_offset()


def stamp_ticks(axes: Axes, renderer: RendererBase) -> None:
    """For a finished figure, about to be drawn for the last time."""
    # This settles any limits that follow the data, for which the true locators are needed.
    axes.get_xlim()
    sharing = axes.get_shared_x_axes(), axes.get_shared_y_axes()
    for axis, shared in zip((axes.xaxis, axes.yaxis), sharing, strict=True):
        # Once the ticks are made, each may have a style of its own.
        alike, alone = len(axis.majorTicks) == 1, len(shared.get_siblings(axes)) == 1
        if alike and alone and axis.get_scale() == "linear" and axis.get_visible() and axes.axison:
            ticks = _Ticks(axis, renderer)
            axis.set_major_locator(_Kept(ticks))
            axis.set_major_formatter(_Labels(ticks))
            axes.add_artist(ticks)
