"""How a game ended, in the terms of the net's forecasts."""

from typing import Annotated

from simkit.core.native import Real, Record, Wide
from simkit.rftg.kernel.rules import MAX_PLAYERS, count_bits
from simkit.rftg.kernel.scoring import score_of, winners
from simkit.rftg.kernel.table import Table, player_at

from .network import POINTS

WIDEST_MARGIN = 3.0


class Results(Record):
    """For each seat."""

    wins: Annotated[list[Real], MAX_PLAYERS]
    margins: Annotated[list[Real], MAX_PLAYERS]
    scores: Annotated[list[Wide], MAX_PLAYERS]


def read_results(table: Table, results: Results) -> None:
    """Joint winners share the win."""
    players, best, total = table.rules.players, winners(table), 0
    for seat in range(players):
        results.scores[seat] = score_of(table, player_at(table, seat))
        total += results.scores[seat]
    for seat in range(players):
        results.wins[seat] = ((best >> seat) & 1) / count_bits(best)
        margin = (results.scores[seat] - (total - results.scores[seat]) / (players - 1)) / POINTS
        results.margins[seat] = max(-WIDEST_MARGIN, min(WIDEST_MARGIN, margin))
