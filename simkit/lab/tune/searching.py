"""Running the search for an edit on real games."""

from collections.abc import Sequence

import numpy as np

from simkit.core.errors import InputError
from simkit.core.tunables import Tunable
from simkit.lab.tune import shortfalls
from simkit.lab.tune.edit_model import Reading, Steps
from simkit.lab.tune.edit_search import DOUBLINGS, Edits, Search
from simkit.lab.tune.lineups import Lineup
from simkit.lab.tune.trials import Trial, Trials, reading

USUAL_STEP = 4
"""What one small edit usually does, in points of win rate."""
USUAL_CANDIDATES = 3
"""After each edit has been tried alone, a search plays about this many candidates' games."""

PlayedTrials = list[tuple[int, Trial]]
"""Each candidate's steps, and its last trial."""


def usual_candidates(tunables: Sequence[Tunable]) -> float:
    """How many candidates' games a search is likely to play, the unchanged one's included."""
    ways = sum(len(tunable.ways) for tunable in tunables)
    return 1 + ways / (1 << DOUBLINGS) + USUAL_CANDIDATES


class Searching:
    """One search, which can go on after its winner."""

    def __init__(
        self, trials: Trials, tunables: Sequence[Tunable], lineup: Lineup, deals: int
    ) -> None:
        self.trials, self.edits, self.lineup, self.deals = trials, Edits(tunables), lineup, deals
        self._played: dict[Steps, Trial] = {}
        self._search = self._new_search(trials.kept_played)

    @property
    def played(self) -> PlayedTrials:
        """The unchanged scenario is first."""
        return [(sum(steps), trial) for steps, trial in self._played.items()]

    def _new_search(self, kept_played: Sequence[str]) -> Search:
        def play(steps: Steps, deals: int) -> Reading | None:
            changes = self.edits.changes(steps)
            try:
                self.lineup.seating(self.trials.study.scenario.edited(changes))
            except InputError:
                return None
            trial = self.trials.play(changes, self.lineup, deals)
            if deals >= self._played.get(steps, trial).deals:
                self._played[steps] = trial
            return reading(trial, with_play_rates=bool(kept_played))

        aims = [(name, target) for target in self.trials.targets for name in target.subjects]
        scales = [USUAL_STEP * target.measure.point / target.within for _, target in aims]
        scales += [shortfalls.USUAL_STEP] * len(kept_played)
        subjects = ["" if target.is_contest else name for name, target in aims]
        return Search(self.edits, subjects, np.array(scales), play, self.deals, kept_played)

    def find_winner(self) -> tuple[int, Trial]:
        """Its steps, and its trial."""
        steps = self._search.run(self.trials.study.keys.candidates)
        return sum(steps), self._played[steps]

    def find_others(self, count: int) -> None:
        """Look for so many more edits that reach the targets."""
        self._search.run_on(count)

    def ignore_play_rates(self) -> None:
        """Search again, to learn whether killing a card would reach the targets."""
        self._new_search(()).run(self.trials.study.keys.candidates)
