"""A position as HTML, for Jupyter."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from markupsafe import Markup

from simkit.core.html_text import block, paragraph
from simkit.rftg.cards import Card

if TYPE_CHECKING:
    from simkit.rftg.views import TableView

_TINTS = {"Novelty": "#cfe8f7", "Rare": "#ecd9c2", "Genes": "#cdeedd", "Alien": "#f8f1b4"}
_SHAPES = {"development": "\N{WHITE DIAMOND}", "world": "\N{WHITE CIRCLE}"}
_CARD = Markup(
    '<div title="{text}" style="width: 7.5rem; padding: 0.3rem; border: 2px solid {edge};'
    " border-radius: 0.4rem; background: {tint}; color: #1c2430; font-size: 0.75rem;"
    ' line-height: 1.25; overflow-wrap: anywhere"><b>{name}</b><br>{facts}</div>'
)
_ROW = Markup('<div style="display: flex; flex-wrap: wrap; gap: 0.3rem">{}</div>')


def _card(card: Card, has_good: bool) -> Markup:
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


def _row(view: "TableView", names: Iterable[str], goods: Sequence[str] = ()) -> Markup:
    return _ROW.format(Markup().join(_card(view.cards[name], name in goods) for name in names))


def draw(view: "TableView", heading: str, hands: Mapping[int, Sequence[str]]) -> str:
    """Each empire, and the hands given. A card's text shows on hover."""
    pieces = [paragraph(heading, bold=True)]
    for empire in view.players:
        pieces += [paragraph(empire._headline), _row(view, empire.tableau, empire.goods)]
        if hands.get(empire.seat):
            pieces += [paragraph(f"Seat {empire.seat}'s hand"), _row(view, hands[empire.seat])]
    return block(*pieces)
