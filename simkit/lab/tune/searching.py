"""Running the search for an edit on real games."""

from collections.abc import Sequence

import numpy as np

from simkit.core.errors import InputError
from simkit.core.tunables import Tunable
from simkit.lab.tune.edit_model import Reading, Steps
from simkit.lab.tune.edit_search import Edits, Search
from simkit.lab.tune.trials import Lineup, Trial, Trials, reading

USUAL_STEP = 4
"""What one small edit usually does, in points of win rate."""

PlayedTrials = list[tuple[int, Trial]]
"""Each candidate's steps, and its last trial."""


def search(
    trials: Trials, tunables: Sequence[Tunable], lineup: Lineup, deals: int
) -> tuple[PlayedTrials, tuple[int, Trial]]:
    """The candidates and the winner."""
    study, edits = trials.study, Edits(tunables)
    played: dict[Steps, Trial] = {}

    def play(steps: Steps, count: int) -> Reading | None:
        changes = edits.changes(steps)
        try:
            lineup.seating(study.scenario.edited(changes))
        except InputError:
            return None
        played[steps] = trials.play(changes, lineup, count)
        return reading(played[steps], count)

    if not edits.ways:
        only = 0, trials.play({}, lineup, deals)
        return [only], only
    aims = [(name, target) for target in trials.targets for name in target.subjects]
    scales = np.array([USUAL_STEP * target.measure.point / target.within for _, target in aims])
    subjects = [name for name, _ in aims]
    winner = Search(edits, subjects, scales, play, deals).run(study.keys.candidates)
    return [(sum(steps), trial) for steps, trial in played.items()], (sum(winner), played[winner])
