"""Giving a searcher a game's own records to work in."""

from simkit.core.compiling.native import Record, address_of
from simkit.core.compiling.vectors import aligned

from ..knowledge import knowledge_of
from .kernel.rollout import Searcher
from .kernel.subtotals import Subtotals


def allocate_records(searcher: Searcher, game: str) -> list[Record]:
    """For one set of rules. Returns the records, which the caller keeps alive."""
    kinds = knowledge_of(game).records
    records = [kinds[name]() for name in ("mover", "table", "table", "memos")]
    addresses = map(address_of, records)
    searcher.mover, searcher.root, searcher.branch, searcher.activations.memos = addresses
    searcher.activations.subtotals = subtotals = aligned(Subtotals)
    return [*records, subtotals]
