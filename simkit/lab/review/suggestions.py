"""Choosing an edit for each piece that is out of range, and confirming it on fresh games."""

import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from simkit.analysis.dataset.sample import Sample
from simkit.core.kernel.keys import derive
from simkit.lab.review.assessment import Assessment, Edit
from simkit.lab.review.forecasts import Forecaster
from simkit.lab.review.readings import Estimate, Reading, Readings
from simkit.lab.review.repair import Aim, shortlist
from simkit.lab.review.studio import Played, Studio
from simkit.lab.review.subjects import Piece, with_edits
from simkit.lab.review.verdicts import DEAD, TOO_STRONG
from simkit.lab.tune.edit_model import Steps

MOST_CHECKS = 3


@dataclass
class _Repair:
    """One piece's edits, and what fresh games have shown of them."""

    forecaster: Forecaster
    aim: Aim
    listed: list[Steps] = field(default_factory=list)
    checked: dict[Steps, Reading] = field(default_factory=dict)
    samples: dict[Steps, Sample] = field(default_factory=dict)

    def _passed(self) -> list[Steps]:
        return [steps for steps, fresh in self.checked.items() if self.aim.is_confirmed(fresh)]

    def search(self) -> None:
        passed, edits = self._passed(), self.forecaster.edits
        found = shortlist(self.forecaster, self.aim, self.checked.keys() - passed)
        self.listed = sorted(dict.fromkeys([*passed, *found]), key=edits.size)

    def learn(self, steps: Steps, run: Played, fresh: Reading) -> None:
        """An edit that is far stronger than its forecast was masked, so forks start from it."""
        (forecast,), found = self.forecaster.forecasts([steps]), fresh.strength
        self.checked[steps], self.samples[steps] = fresh, run.sample
        self.forecaster.correct(steps, fresh)
        if (
            forecast
            and found
            and found.low > forecast.strength.high
            and steps not in self._passed()
        ):
            self.forecaster = self.forecaster.anchored(run, steps, fresh)
        self.search()

    @property
    def unchecked(self) -> bool:
        return bool(self.listed) and self.listed[0] not in self.checked

    def best(self) -> Steps | None:
        """The smallest that is confirmed; or else the last that was tried."""
        passed = sorted(self._passed(), key=self.forecaster.edits.size)
        return next(iter([*passed, *reversed(self.checked)]), None)

    def edit(self, steps: Steps, own: Estimate) -> Edit:
        """`own` is the strength that the piece was judged by."""
        edits, (forecast,) = self.forecaster.edits, self.forecaster.forecasts([steps])
        assert forecast is not None
        if self.forecaster.anchor != edits.none:
            forecast = replace(forecast, change=forecast.strength.less(own))
        fresh, confirmed = self.checked.get(steps), steps in self._passed()
        told = edits.words(steps), edits.changes(steps)
        return Edit(*told, forecast, fresh, confirmed, self.samples.get(steps))

    def alternatives(self, best: Steps, own: Estimate) -> list[Edit]:
        """Those that change something else, and not only more."""
        others = (s for s in self.listed if any(map(operator.lt, s, best)))
        columns = self.forecaster.edits.columns
        return [self.edit(steps, own) for steps in others if columns(steps) != columns(best)][:2]


def _check(
    studio: Studio,
    run: Played,
    repairs: Mapping[Piece, _Repair],
    own: Sequence[Piece],
    number: int,
    games: int,
) -> None:
    """Every piece plays with its edit, as it would in the designer's next set."""
    tried = {piece: repair.listed[0] for piece, repair in repairs.items() if repair.listed}
    changes = {piece: repairs[piece].forecaster.edits.changes(tried[piece]) for piece in tried}
    seed, game = derive(run.seed, number) >> 1, with_edits(run.game, changes)
    fresh = studio.play("check", game, run.seating, seed, games)
    new = [piece for piece in tried if repairs[piece].unchecked]
    readings = Readings(studio, fresh, {piece.role for piece in new}, own).of_all(new)
    for piece, reading in readings.items():
        repairs[piece].learn(tried[piece], fresh, reading)


def suggest(
    studio: Studio,
    run: Played,
    assessments: Sequence[Assessment],
    forecasters: Mapping[Piece, Forecaster],
    games: int,
    checking: Callable[[int], None],
) -> None:
    """Add each one's suggestion and alternatives. `checking` is told how many edits are to play."""
    repairs = {
        one.piece: _Repair(forecasters[one.piece], Aim(one.standard, one.verdict == TOO_STRONG))
        for one in assessments
        if one.verdict in (TOO_STRONG, DEAD) and one.standard and one.piece in forecasters
    }
    for repair in repairs.values():
        repair.search()
    for number in range(1, MOST_CHECKS + 1):
        if count := sum(repair.unchecked for repair in repairs.values()):
            checking(count)
            _check(studio, run, repairs, [one.piece for one in assessments], number, games)
    for assessment in assessments:
        if assessment.piece in repairs and (best := repairs[assessment.piece].best()):
            repair, own = repairs[assessment.piece], forecasters[assessment.piece].strength
            assessment.suggestion = repair.edit(best, own)
            assessment.alternatives = repair.alternatives(best, own)
