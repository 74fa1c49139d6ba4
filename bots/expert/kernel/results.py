"""How a game ended, in the terms of the net's forecasts."""

from typing import Annotated

from simkit.core.compiling.native import Address, Real, Record, address_of, call_pick
from simkit.core.kernel.batch import MAX_SEATS

from .hooks import Outcome
from .layers import Net
from .network import POINTS_SCALE

WIDEST_MARGIN = 3.0


class Results(Record):
    """For each seat."""

    outcome: Outcome
    wins: Annotated[list[Real], MAX_SEATS]
    margins: Annotated[list[Real], MAX_SEATS]


def read_results(net: Net, table: Address, results: Results) -> None:
    """Joint winners share the win."""
    outcome, total, winners = results.outcome, 0, 0
    call_pick(net.hooks.outcome, table, address_of(outcome), 0, 0)
    for seat in range(outcome.seats):
        total += outcome.scores[seat]
        winners += (outcome.winners >> seat) & 1
    for seat in range(outcome.seats):
        own = outcome.scores[seat]
        results.wins[seat] = ((outcome.winners >> seat) & 1) / winners
        margin = (own - (total - own) / (outcome.seats - 1)) / POINTS_SCALE
        results.margins[seat] = max(-WIDEST_MARGIN, min(WIDEST_MARGIN, margin))
