"""The expert's styles and its levels of skill."""

import functools
import tomllib
from importlib import resources
from typing import Any, NamedTuple

from simkit.core.errors import InputError

from ..knowledge import knowledge_of
from .kernel.blocks import first_rows
from .kernel.hooks import Style
from .kernel.layers import Layer
from .shape import Weights, Widths, blocks_of

COMMITMENTS = {Style.PLAIN: 0.0, Style.MILITARY: 0.65, Style.CONSUME: 0.8, Style.DEVELOP: 0.6}
"""The net learns a range of them. These are far from plain play, and cost 2 to 6 wins in 100."""


def style_named(name: str) -> Style:
    """In any letter case."""
    if name.upper() not in Style.__members__:
        names = ", ".join(style.name.lower() for style in Style)
        raise InputError(f"style should be one of {names}, not {name!r:.60}")
    return Style[name.upper()]


def knows_style(weights: Weights, game: str, style: Style) -> bool:
    """A style's row is 0 in weights that are older than styles."""
    if style == Style.PLAIN:
        return True
    first = first_rows(blocks_of(game, Widths.of(weights))[Layer.TRUNK])["style"]
    return bool(weights[Layer.TRUNK][first + style - 1].any())


class Skill(NamedTuple):
    """As in `Searcher`."""

    temperature: float = 0
    hasty: float = 0


def skills(variant: Any) -> list[Skill]:
    """From 0 to the best, as they were spaced for the shipped net that plays a `Game.variant`."""
    return _skills(net_name(variant))


def net_name(variant: Any) -> str:
    """That net's file, less its suffix."""
    return knowledge_of(variant.game).weights_file(variant).removesuffix(".npz")


@functools.cache
def _skills(net: str) -> list[Skill]:
    text = resources.files("simkit_data").joinpath("skills.toml").read_text("utf-8")
    table = tomllib.loads(text)[net]
    return [*map(Skill, table["temperature"], table["hasty"]), Skill()]
