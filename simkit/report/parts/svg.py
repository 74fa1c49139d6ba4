"""A figure as SVG, laid out and drawn in one go. `savefig` would draw it twice."""

import functools
import io
from typing import Any

from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from simkit.report.parts.stamps import stamp_ticks

POINTS_PER_INCH = 72
UNDATED = {"Date": None, "Creator": None}


@functools.lru_cache(maxsize=8192)
def _measured(text: str, font: FontProperties, is_math: Any) -> tuple[float, float, float]:
    return text_to_path.get_text_width_height_descent(text, font, is_math)


class _Renderer(RendererSVG):
    """A page's figures share most of their words, so each is measured once for all."""

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        return _measured(s, prop.copy(), ismath)


class _Canvas(FigureCanvasBase):
    """Gives the layout the renderer that will draw."""

    def __init__(self, figure: Figure, renderer: RendererSVG) -> None:
        super().__init__(figure)
        self._renderer = renderer

    def get_renderer(self) -> RendererSVG:
        return self._renderer


def svg_text(figure: Figure) -> str:
    """In the style that is in force. It leaves the figure changed."""
    output = io.StringIO()
    width, height = figure.get_size_inches() * POINTS_PER_INCH
    renderer = _Renderer(width, height, output, metadata=UNDATED)  # type: ignore[no-untyped-call]
    _Canvas(figure, renderer)
    figure.set_dpi(POINTS_PER_INCH)
    for axes in figure.axes:
        stamp_ticks(axes, renderer)
        if not axes.get_ylabel():
            # Finding a place for no title would measure every tick three times more.
            axes.yaxis.set_label_coords(0, 0.5)
    figure.draw(renderer)
    renderer.finalize()  # type: ignore[no-untyped-call]
    return output.getvalue()
