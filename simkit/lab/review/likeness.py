"""The published pieces that read most like a designer's."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Sequence

from simkit.lab.review.subjects import Piece

MOST_ALIKE = 3
_UNREAD = ("name", "copies", "start_world", "preset_hand", "home", "pair", "side", "source")
_NUMBERS = {"cost": 0.04, "vp": 0.02}
"""What a difference of one in each takes off a likeness, which is at most 1."""
_TYPE_WEIGHT = 6


def _terms(piece: Piece) -> set[tuple[str, str]]:
    """Each column that it fills, and each word and pair of words there, with numbers alike."""
    terms = set()
    for column, cell in piece.row.items():
        if cell and column not in (*_UNREAD, *_NUMBERS):
            for phrase in str(cell).lower().split("; "):
                words = re.findall(r"[^\W\d]+", re.sub(r"s\b", "", phrase))
                pairs = map(" ".join, itertools.pairwise(words))
                terms |= {(column, text) for text in ("", phrase, *words, *pairs)}
    return terms


def most_alike(piece: Piece, published: Sequence[Piece]) -> list[str]:
    """By the share of their terms that two have in common. A rare term counts for more."""
    peers = {p: _terms(p) for p in published if p.role == piece.role and p.name != piece.name}
    own, counts = _terms(piece), Counter(term for terms in peers.values() for term in terms)

    def weight(terms: set[tuple[str, str]]) -> float:
        return math.fsum(
            (_TYPE_WEIGHT if term[0] == "type" else 1)
            * math.log(2 + len(peers) / (1 + counts[term]))
            for term in terms
        )

    def likeness(peer: Piece) -> float:
        apart = sum(
            step * min(4, abs((piece.row.get(key) or 0) - (peer.row.get(key) or 0)))
            for key, step in _NUMBERS.items()
        )
        return weight(own & peers[peer]) / weight(own | peers[peer]) - apart

    return [peer.name for peer in sorted(peers, key=likeness, reverse=True)[:MOST_ALIKE]]
