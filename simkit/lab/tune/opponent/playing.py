"""Playing many cards of set-ups. One run tries a set-up for every world at once."""

import dataclasses
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple

from simkit.analysis.dataset.sample import Sample
from simkit.analysis.stats.wilson import Floats
from simkit.core.kernel.keys import derive
from simkit.lab.tune.lineups import Lineup
from simkit.lab.tune.opponent.set_ups import Card, SetUp, SetUps
from simkit.lab.tune.trials import Trials
from simkit.runs.arguments import thread_count
from simkit.runs.cluster.connection import current_cluster

_RESULTS = """
    SELECT any_value(start_world::VARCHAR) FILTER (seat = 1) AS world,
        sum(if(seat = 0, score, -score))::DOUBLE AS margin,
        any_value(win::DOUBLE) FILTER (seat = 0) AS win,
        any_value(score::DOUBLE) FILTER (seat = 1) AS score
    FROM players GROUP BY game_id ORDER BY game_id
"""


class Sitting(NamedTuple):
    """A run to play. Its card has every world, or just one."""

    lineup: Lineup
    card: Card
    games: int
    traits: tuple[float, ...] = (1,)
    """What the model knows of the player."""


@dataclass(frozen=True)
class Outcomes:
    """One player's games at one set-up of one world."""

    traits: tuple[float, ...]
    world: str
    set_up: SetUp
    margins: Floats
    """The player's score, less the opponent's."""
    wins: Floats
    scores: Floats
    """The opponent's."""


class Table:
    """Plays sittings in a study's folder, each on deals of its own, and keeps their outcomes."""

    def __init__(self, trials: Trials, set_ups: SetUps) -> None:
        self._trials, self._set_ups = trials, set_ups
        self.samples: list[Sample] = []
        self.outcomes: list[Outcomes] = []

    def play(self, sittings: Sequence[Sitting]) -> None:
        """simkit's own bots release the interpreter's lock, so threads play their short runs."""
        set_ups, trials, first = self._set_ups, self._trials, len(self.samples)
        built_in = all(
            spec.built_in for each in sittings for spec in each.lineup.specs(set_ups.scenario)
        )
        threads = min(len(sittings), thread_count(trials.jobs))
        if not built_in or current_cluster():
            threads = 1
        elif threads > 1:
            trials = dataclasses.replace(trials, jobs=1)

        def play(number: int, sitting: Sitting) -> Sample:
            lineup, card = sitting.lineup, sitting.card
            alone = {} if len(card) > 1 else {set_ups.opponent.world_path: next(iter(card))}
            scenario = set_ups.scenario.edited({**set_ups.changes(card), **alone})
            seed = derive(lineup.seed, 2 + number) >> 1
            own = dataclasses.replace(lineup, role=f"{lineup.role}-{number}", seed=seed)
            return trials.sample(scenario, own, sitting.games, "one set of set-ups", advance)

        numbers = range(first, first + len(sittings))
        games = sum(sitting.games for sitting in sittings)
        with (
            trials.progress.trial(numbers, games, 1) as advance,
            ThreadPoolExecutor(threads) as pool,
        ):
            self.samples += (pool.map if threads > 1 else map)(play, numbers, sittings)
        for sitting, sample in zip(sittings, self.samples[first:], strict=True):
            worlds = sample.query("players", _RESULTS).partition_by("world", as_dict=True)
            for (world,), rows in worlds.items():
                results = (rows[name].to_numpy() for name in ("margin", "win", "score"))
                set_up = sitting.card[str(world)]
                self.outcomes.append(Outcomes(sitting.traits, str(world), set_up, *results))
