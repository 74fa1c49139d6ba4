"""Finding the smallest edits that bring a piece in range, and keep it played.

A path is a row of ever larger edits: the steps of one way, or of several ways one after another.
Strength changes steadily along it, so the first edit that goes far enough is found by bisection.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from simkit.lab.review.edits import PieceEdits
from simkit.lab.review.forecasts import Forecast, Forecaster
from simkit.lab.review.readings import Reading
from simkit.lab.review.verdicts import IN_RANGE, Standard
from simkit.lab.tune.edit_model import Steps

SHORTLIST = 3
SAFE_USE = 1.5
"""Times the least use of a card that is not dead."""
CHECKED_USE = 1.2
LONGEST_ALTERNATIVE = 4
"""In steps more than the smallest edit."""

Path = Sequence[Steps]


@dataclass(frozen=True)
class Aim:
    """An edit aims well inside the range, so that other games will bear it out."""

    standard: Standard
    weaker: bool

    def _is_mild(self, forecast: Forecast) -> bool:
        top, strength = self.standard.top, forecast.strength
        return strength.value + strength.half_width / 2 <= top.value - self.standard.tolerance(top)

    def _is_alive(self, forecast: Forecast) -> bool:
        standard, strength = self.standard, forecast.strength
        if standard.uses:
            return (forecast.use or 0) >= SAFE_USE * standard.least_use
        least = standard.bottom.value + standard.tolerance(standard.bottom)
        return strength.value - strength.half_width / 2 >= least

    def goes_far_enough(self, forecast: Forecast | None) -> bool:
        """It may go too far."""
        return bool(forecast and (self._is_mild if self.weaker else self._is_alive)(forecast))

    def is_met(self, forecast: Forecast | None) -> bool:
        """Neither too strong nor dead."""
        return bool(forecast and self._is_mild(forecast) and self._is_alive(forecast))

    def progress(self, start: Forecast, forecast: Forecast) -> float:
        """More than 0 for a change in the right direction."""
        if self.weaker or not self.standard.uses:
            return (forecast.strength.value - start.strength.value) * (-1 if self.weaker else 1)
        return (forecast.use or 0) - (start.use or 0)

    def is_confirmed(self, fresh: Reading) -> bool:
        """In range on fresh games, and not only just."""
        standard = self.standard
        if standard.verdict(fresh) != IN_RANGE or fresh.strength is None:
            return False
        played = fresh.use is None or fresh.use.value >= CHECKED_USE * standard.least_use
        return played and fresh.strength.value <= standard.top.value - standard.tolerance(
            standard.top
        )


def _chain(edits: PieceEdits, ways: Sequence[int]) -> Path:
    """Each way to its end, and then the next. A second way of one value is passed over."""
    path, used = [edits.none], set()
    for way in ways:
        if edits.tunable_of[way] not in used:
            used.add(edits.tunable_of[way])
            start = path[-1]
            path += [edits.along(way, n + 1, start) for n in range(len(edits.ways[way]))]
    return path[1:]


def _helpful_ways(forecaster: Forecaster, aim: Aim) -> list[int]:
    """Those that lead the right way, with the most to a step first."""
    edits = forecaster.edits
    ways = [way for way in range(len(edits.ways)) if edits.strengthens(way) != aim.weaker]
    ends = [edits.along(way, len(edits.ways[way])) for way in ways]
    start, *found = forecaster.forecasts([edits.none, *ends])
    assert start is not None
    pace = {
        way: aim.progress(start, forecast) / edits.size(end)
        for way, end, forecast in zip(ways, ends, found, strict=True)
        if forecast is not None
    }
    helpful = (way for way in pace if pace[way] > 0 or edits.strengthens(way) is not None)
    return sorted(helpful, key=lambda way: (-max(0, pace[way]), edits.size(edits.along(way, 1))))


def _bisect(forecaster: Forecaster, aim: Aim, paths: Sequence[Path]) -> list[tuple[Path, int]]:
    """The paths that go far enough, each with the place at which it first does."""
    ends = forecaster.forecasts([path[-1] for path in paths])
    paths = [path for path, end in zip(paths, ends, strict=True) if aim.goes_far_enough(end)]
    short, enough = [-1] * len(paths), [len(path) - 1 for path in paths]
    while unsettled := [n for n in range(len(paths)) if enough[n] - short[n] > 1]:
        middles = {n: (short[n] + enough[n]) // 2 for n in unsettled}
        found = forecaster.forecasts([paths[n][middle] for n, middle in middles.items()])
        for (n, middle), forecast in zip(middles.items(), found, strict=True):
            (enough if aim.goes_far_enough(forecast) else short)[n] = middle
    return list(zip(paths, enough, strict=True))


def _settle(
    forecaster: Forecaster, aim: Aim, path: Path, place: int, failed: Collection[Steps]
) -> Steps | None:
    """The first edit of a path that meets the aim by a full forecast, starting from a guess."""

    def far_enough(at: int) -> bool:
        return aim.goes_far_enough(forecaster.forecasts([path[at]], full=True)[0])

    forecaster.forecasts(path[max(0, place - 1) : place + 1], full=True)
    while place > 0 and path[place - 1] not in failed and far_enough(place - 1):
        place -= 1
    while place < len(path) and (path[place] in failed or not far_enough(place)):
        place += 1
    met = place < len(path) and aim.is_met(forecaster.forecasts([path[place]])[0])
    return path[place] if met else None


def _trimmed(forecaster: Forecaster, aim: Aim, steps: Steps, failed: Collection[Steps]) -> Steps:
    """The last step of a chain may be a large one, which leaves earlier steps to spare."""
    edits = forecaster.edits
    used = [way for way, count in enumerate(steps) if count]
    smaller = [edits.along(way, steps[way] - 1, steps) for way in used] if used[1:] else []
    for edit, rough in zip(smaller, forecaster.forecasts(smaller), strict=True):
        worth_a_look = edit not in failed and aim.is_met(rough)
        if worth_a_look and aim.is_met(forecaster.forecasts([edit], full=True)[0]):
            return _trimmed(forecaster, aim, edit, failed)
    return steps


def _chains(edits: PieceEdits, ways: Sequence[int]) -> list[Path]:
    """With the cost and the VP first, with the quickest way first, and with the next quickest."""
    numbers = sorted(ways, key=lambda way: edits.size(edits.along(way, 1)))
    orders = [numbers, ways, [*ways[1:], *ways[:1]]]
    return list(dict.fromkeys(tuple(_chain(edits, order)) for order in orders if order))


def shortlist(forecaster: Forecaster, aim: Aim, failed: Collection[Steps] = ()) -> list[Steps]:
    """The smallest edits found that meet the aim, the very smallest first, and no two alike."""
    edits, ways = forecaster.edits, _helpful_ways(forecaster, aim)
    found: dict[object, Steps] = {}
    for paths in ([_chain(edits, [way]) for way in ways], _chains(edits, ways)):
        guesses = _bisect(forecaster, aim, paths) if len(found) < SHORTLIST - 1 else []
        for path, place in sorted(guesses, key=lambda guess: edits.size(guess[0][guess[1]])):
            if len(found) < SHORTLIST and (steps := _settle(forecaster, aim, path, place, failed)):
                steps = _trimmed(forecaster, aim, steps, failed)
                found.setdefault(edits.columns(steps), steps)
    ranked = sorted(found.values(), key=edits.size)
    most = edits.size(ranked[0]) + LONGEST_ALTERNATIVE if ranked else 0
    return ranked[:2] + [steps for steps in ranked[2:] if edits.size(steps) <= most]
