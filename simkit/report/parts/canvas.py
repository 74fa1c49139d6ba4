"""What all figures share. Each is narrow enough to read on a phone, and none touches pyplot."""

import io
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from simkit.report.parts.fonts import borrow_fonts, foreign_texts
from simkit.report.parts.stamps import name_ticks
from simkit.report.parts.svg import UNDATED, svg_text

# Okabe and Ito's colours, which stay apart under each kind of colour blindness.
BLUE, VERMILION, GREEN, ORANGE = "#0072B2", "#D55E00", "#009E73", "#E69F00"
GREY, INK = "#767d86", "#1c2430"
WIDTH = 4.8
LABEL_WIDTH = 30
SERIES = tuple(zip((BLUE, VERMILION, GREEN, ORANGE, "#CC79A7", GREY), "osD^v<", strict=True))
"""A colour and a marker for each line of a figure."""

_STYLE = {
    "axes.axisbelow": True,
    "axes.edgecolor": "#b8bec6",
    "axes.spines.right": False,
    "axes.spines.top": False,
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "font.size": 9,
    "grid.color": "#e6e9ed",
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "simkit",
    "text.parse_math": False,
}


_in_style = ContextVar("in_style", default=False)


@contextmanager
def styled() -> Iterator[None]:
    """The caller's own matplotlib settings neither reach a figure nor change."""
    if _in_style.get():
        yield
        return
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        # The browser draws the text, with its own fonts.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        warnings.filterwarnings("ignore", "Matplotlib currently does not support")
        token = _in_style.set(True)
        try:
            yield
        finally:
            _in_style.reset(token)


@styled()
def to_svg(figure: Figure) -> bytes:
    """The same drawing always gives the same bytes. The figure is of no further use."""
    return svg_text(figure).encode()


class _Figure(Figure):
    """Keeps its style when a user saves it, and shows in Jupyter without pyplot."""

    def draw(self, renderer: RendererBase) -> None:
        with styled():
            super().draw(renderer)

    def savefig(self, fname: Any, **options: Any) -> None:
        kind = options.get("format") or str(fname).rpartition(".")[2]
        if kind.lower() != "svg" and (lost := borrow_fonts(self)):
            warnings.warn(
                f"No installed font can draw {', '.join(map(repr, lost))}. Install one that can,"
                " such as Noto Sans, or save the figure as .svg.",
                stacklevel=2,
            )
        super().savefig(fname, **options)

    def _repr_svg_(self) -> str | None:
        """The browser has fonts for more scripts."""
        if not foreign_texts(self):
            return None
        output = io.StringIO()
        with styled():
            self.savefig(output, format="svg", metadata=UNDATED)
        return output.getvalue()

    def _repr_png_(self) -> bytes | None:
        if foreign_texts(self):
            return None
        output = io.BytesIO()
        self.savefig(output, format="png", dpi=120)
        return output.getvalue()


def blank_figure(height: float, width: float = WIDTH) -> Figure:
    """So many inches high."""
    return _Figure(figsize=(width, height), layout="constrained")


def new_figure(height: float) -> tuple[Figure, Axes]:
    """One pair of axes, so many inches high."""
    figure = blank_figure(height)
    return figure, figure.add_subplot()


def label(name: str) -> str:
    """At most two lines. A longer name loses its middle, since variants differ at the end."""
    lines = textwrap.wrap(name, LABEL_WIDTH)
    if len(lines) > 2:
        lines = [name[: LABEL_WIDTH - 1] + "\N{HORIZONTAL ELLIPSIS}", name[-LABEL_WIDTH:]]
    return "\n".join(lines)


def named_rows(names: Sequence[str], margin: float) -> tuple[Figure, Axes]:
    """A figure with a labelled row for each name, the first on top."""
    labels = [label(name) for name in names]
    pitch = 0.32 if any("\n" in label for label in labels) else 0.22
    figure, axes = new_figure(margin + pitch * len(labels))
    axes.tick_params(axis="y", length=0, left=False)
    name_ticks(axes.yaxis, labels)
    axes.set_ylim(max(1, len(labels)) - 0.5, -0.5)
    return figure, axes


def in_percent(axis: Axis) -> None:
    """Label fractions as percentages."""
    axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(lambda value, _: f"{round(100 * value, 6):zg}%")
