"""Cards and tiles drawn for Jupyter."""

from collections.abc import Collection, Iterable
from typing import Any

from markupsafe import Markup

_TINTS = {"Novelty": "#cfe8f7", "Rare": "#ecd9c2", "Genes": "#cdeedd", "Alien": "#f8f1b4"}
_SHAPES = {"development": "\N{WHITE DIAMOND}", "world": "\N{WHITE CIRCLE}"}
_CARD = Markup(
    '<div title="{text}" style="width: 7.5rem; padding: 0.3rem; border: 2px solid {edge};'
    " border-radius: 0.4rem; background: {tint}; color: #1c2430; font-size: 0.75rem;"
    ' line-height: 1.25; overflow-wrap: anywhere"><b>{name}</b><br>{facts}</div>'
)
_ROW = Markup('<div style="display: flex; flex-wrap: wrap; gap: 0.3rem">{}</div>')


def _card(card: Any, has_good: bool) -> Markup:
    military = card.type == "military world"
    facts = [
        f"defense {card.cost}" if military else f"{_SHAPES[card.type]} {card.cost}",
        f"{card.vp} VP",
        *[f"{card.kind} {card.goods}"] * bool(card.kind),
        *["has a good"] * has_good,
    ]
    return _CARD.format(
        text=card.text,
        edge="#d55e00" if military else "#767d86",
        tint=_TINTS.get(card.kind or "", "#f4f6f9"),
        name=card.name,
        facts=", ".join(facts),
    )


def row_of(pieces: Iterable[Any], goods: Collection[str] = ()) -> Markup:
    """`goods` names those that hold one. A piece's text shows on hover."""
    return _ROW.format(Markup().join(_card(piece, piece.name in goods) for piece in pieces))
