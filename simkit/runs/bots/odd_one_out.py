"""Whether two bots that have randomness of their own are the same bot."""

import math
from collections.abc import Iterable

CRITICAL_Z = 4.5
"""Standard deviations beyond which they count as different."""

Triple = tuple[int, int, int]
"""At one decision: a pick by the first bot, and two by the second."""


def differ(games: Iterable[Iterable[Triple]]) -> bool:
    """A triangle test, clustered on games.

    Where two of three picks agree, the first is the odd one a third of the time, if all three
    come from the same bot.
    """
    odd = [
        [one == other for first, one, other in game if len({first, one, other}) == 2]
        for game in games
    ]
    if not (cases := sum(map(len, odd))):
        return False
    share = sum(map(sum, odd)) / cases
    clustered = sum((sum(game) - share * len(game)) ** 2 for game in odd)
    variance = max(2 * cases / 9, clustered * len(odd) / max(1, len(odd) - 1))
    return abs(share - 1 / 3) * cases > CRITICAL_Z * math.sqrt(variance)
