"""A position as HTML, for Jupyter."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from markupsafe import Markup

from simkit.core.html_text import block, paragraph
from simkit.core.piece_html import row_of

if TYPE_CHECKING:
    from simkit.rftg.views import TableView


def _row(view: "TableView", names: Iterable[str], goods: Sequence[str] = ()) -> Markup:
    return row_of((view.cards[name] for name in names), goods)


def draw(view: "TableView", heading: str, hands: Mapping[int, Sequence[str]]) -> str:
    """Each empire, and the hands given. A card's text shows on hover."""
    pieces = [paragraph(heading, bold=True)]
    for empire in view.players:
        pieces += [paragraph(empire._headline), _row(view, empire.tableau, empire.goods)]
        if hands.get(empire.seat):
            pieces += [paragraph(f"Seat {empire.seat}'s hand"), _row(view, hands[empire.seat])]
    return block(*pieces)
