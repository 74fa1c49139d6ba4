"""Many texts that look alike, drawn by moving one.

Making and measuring a tick for each name, and a text for each cell, would be most of a page's time.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axis import Axis, Tick
from matplotlib.backend_bases import RendererBase
from matplotlib.text import Text
from matplotlib.ticker import FixedLocator, Formatter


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


class _Names(Formatter):
    def __init__(self, names: Sequence[str]) -> None:
        self.names = dict(enumerate(names))

    def __call__(self, x: Any, pos: int | None = None) -> str:
        return self.names.get(x, "")


def name_ticks(axis: Axis, names: Sequence[str]) -> None:
    """Label 0, 1, 2 and so on, as `set_ticks` does, but make no tick until it is wanted."""
    axis.set_major_locator(FixedLocator(range(len(names))))
    axis.set_major_formatter(_Names(names))


class _Ticks(Artist):
    def __init__(self, tick: Tick, names: Mapping[int, str]) -> None:
        super().__init__()
        self._tick, self._names = tick, names

    def draw(self, renderer: RendererBase) -> None:
        for place, name in self._names.items():
            self._tick.update_position(place)
            self._tick.label1.set_text(name)
            self._tick.draw(renderer)


def stamp_names(axis: Axis, renderer: RendererBase) -> None:
    """Of the ticks from `name_ticks`, keep those that settle the layout, and stamp the others."""
    formatter = axis.get_major_formatter()
    # Once the ticks are made, each may have a style of its own.
    if not isinstance(formatter, _Names) or not formatter.names or len(axis.majorTicks) > 1:
        return
    names, tick = formatter.names, axis.majorTicks[0]
    font = tick.label1.get_fontproperties()

    def width(place: int) -> float:
        lines = filter(None, names[place].split("\n"))
        sizes = (renderer.get_text_width_height_descent(line, font, False) for line in lines)
        return max((size[0] for size in sizes), default=0)

    tallest = max(names, key=lambda place: names[place].count("\n"))
    kept = {0, len(names) - 1, tallest, max(names, key=width)}
    axis.set_major_locator(FixedLocator(sorted(kept)))
    others = _Ticks(tick, {place: name for place, name in names.items() if place not in kept})
    others.set(zorder=axis.get_zorder(), in_layout=False)
    axis.axes.add_artist(others)
