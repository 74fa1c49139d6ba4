"""Giving a searcher a game's own records to work in."""

from simkit.core.native import Record, address_of

from ..knowledge import knowledge_of
from .kernel.rollout import Searcher


def equip(searcher: Searcher, game: str) -> list[Record]:
    """Returns the records, which the caller keeps alive."""
    kinds = knowledge_of(game).records
    records = [kinds[name]() for name in ("mover", "table", "table")]
    searcher.mover, searcher.world, searcher.branch = map(address_of, records)
    return records
