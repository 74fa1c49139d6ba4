"""All that a review finds of one piece."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from simkit.analysis.dataset.sample import Sample
from simkit.lab.review.edits import COST, VP
from simkit.lab.review.forecasts import ByForks, Forecast, Forecaster
from simkit.lab.review.readings import Reading
from simkit.lab.review.repair import Aim
from simkit.lab.review.subjects import Changes, Piece, Role
from simkit.lab.review.verdicts import IN_RANGE, Standard


@dataclass(frozen=True)
class Edit:
    """One that has been forecast, and perhaps played in whole games."""

    words: str
    changes: Changes
    forecast: Forecast
    fresh: Reading | None = None
    confirmed: bool = False
    sample: Sample | None = None
    """The fresh games."""


@dataclass(frozen=True)
class Price:
    """The piece at one cost."""

    cost: int
    forecast: Forecast
    is_fair: bool


@dataclass
class Assessment:
    """It is filled in as the review goes on."""

    piece: Piece
    like: Sequence[str]
    standard: Standard | None
    """None if there are too few published pieces to judge it by."""
    reading: Reading
    verdict: str
    before: Reading | None = None
    """As published, if it is a changed one."""
    styles: Mapping[str, Reading] = field(default_factory=dict)
    judged_without: Sequence[str] = ()
    """Cards so strong that they would have made it look weaker."""
    steps: Mapping[tuple[str, int], Edit] = field(default_factory=dict)
    """By `cost` or `vp`, and 1 or -1."""
    powers: Mapping[str, Forecast] = field(default_factory=dict)
    """The piece without each."""
    prices: Sequence[Price] = ()
    suggestion: Edit | None = None
    alternatives: Sequence[Edit] = ()

    @property
    def percentile(self) -> float | None:
        """Among its published peers."""
        strength = self.reading.strength
        return self.standard.percentile(strength.value) if self.standard and strength else None

    @property
    def fair_costs(self) -> range:
        """Those at which it would be safely in range; or just its own, if that is in range."""
        fair = [one.cost for one in self.prices if one.is_fair]
        return range(min(fair), max(fair) + 1) if fair else range(0)


def explain(assessment: Assessment, forecaster: Forecaster) -> None:
    """Add what a step of cost or VP does, and what each power is worth."""
    edits = forecaster.edits
    numbers = [each for each in edits.tunables if each.path[-1] in (COST, VP)][::-1]
    near = {
        (each.path[-1], step): edits.setting(each.path[-1], each.now + step)
        for each in numbers
        for step in (1, -1)
    }
    steps, removals = {key: one for key, one in near.items() if one}, edits.removals()
    found = forecaster.forecasts([*steps.values(), *removals.values()], full=True)
    assessment.steps = {
        key: Edit(edits.words(one), edits.changes(one), forecast)
        for (key, one), forecast in zip(steps.items(), found, strict=False)
        if forecast
    }
    without = zip(removals, found[len(steps) :], strict=True)
    assessment.powers = {power: forecast for power, forecast in without if forecast}


def price(assessment: Assessment, forecaster: Forecaster) -> None:
    """Add the card at each cost that a published card of its type has.

    Where each cost would take a run of its own, that is only a step either way.
    """
    edits, piece, standard = forecaster.edits, assessment.piece, assessment.standard
    if piece.role in (Role.START, Role.GOAL) or standard is None:
        return
    own = piece.row[COST]
    costs = {own - 1, own, own + 1, *range((edits.dearest + 1) * isinstance(forecaster, ByForks))}
    ladder = {cost: edits.setting(COST, cost) for cost in sorted(costs)} | {own: edits.none}
    known = {cost: steps for cost, steps in ladder.items() if steps is not None}
    aim, suggestion, prices = Aim(standard, weaker=True), assessment.suggestion, []
    for (cost, steps), found in zip(
        known.items(), forecaster.forecasts([*known.values()]), strict=True
    ):
        is_fair = assessment.verdict == IN_RANGE if cost == own else aim.is_met(found)
        if suggestion and suggestion.changes == edits.changes(steps):
            is_fair = suggestion.confirmed
        prices += [Price(cost, found, is_fair)] if found else []
    assessment.prices = prices
