"""Playing a review's runs and forks in its folder, and finding there those already played."""

import dataclasses
import math
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from simkit.analysis.dataset.caveats import Caveats
from simkit.analysis.dataset.sample import Sample
from simkit.analysis.run import Run
from simkit.core.game import Game
from simkit.core.judging import Forked, Forks, Moment, expert_judge
from simkit.lab.review.subjects import Changes, Piece, with_edits
from simkit.runs.bots.seating import Seating
from simkit.runs.runner import play_seated
from simkit.runs.scenario import Scenario
from simkit.runs.storage.folder import hashed_folder
from simkit.runs.storage.store import replace_file
from simkit.runs.version import engine_hash

LOG = "cards"
FORKS = "forks"
FORKS_PER_TASK = 256


@dataclass(frozen=True)
class Played:
    """Some games of one run, and what it takes to play more or to fork them."""

    name: str
    game: Game
    seating: Seating
    seed: int
    sample: Sample


@dataclass(frozen=True)
class ForkOrder:
    """Forks to be played."""

    run: Played
    piece: Piece
    changes: Changes | None
    """None leaves the piece as the run has it."""
    moments: Sequence[Moment]
    rounds: int
    follows: bool = False
    bars: tuple[str, ...] = ()
    start: int = 0
    """The place of its first moment among all of the piece's in that run."""

    def edited(self) -> Game:
        """The game that they are played in."""
        game = self.run.game
        return game if self.changes is None else with_edits(game, {self.piece: self.changes})


class Studio:
    """`check` is called between any two pieces of work, and may raise to end the review."""

    def __init__(
        self,
        scenario: Scenario,
        folder: Path,
        jobs: int | None,
        pool: ThreadPoolExecutor,
        check: Callable[[], None],
    ) -> None:
        self.scenario, self.folder, self.jobs = scenario, folder, jobs
        self.pool, self.check = pool, check
        self._latest: dict[Path, Played] = {}

    def play(self, name: str, game: Game, seating: Seating, seed: int, games: int) -> Played:
        """The first games of a run. `name` says what it is for."""
        self.check()
        code = [engine_hash(), *(spec.code for spec in seating.specs)]
        identity = {"rules": game.resolved(), "bots": seating.names, "seed": seed, "code": code}
        out = self.folder / hashed_folder(name, identity).name
        deals = math.ceil(games / seating.rotations)
        play_seated(
            dataclasses.replace(self.scenario, game=game),
            seating,
            games=deals * seating.rotations,
            seed=seed,
            jobs=self.jobs,
            out=out,
            log=LOG,
            quiet=True,
        )
        sample = Sample(Run(out)._only_part(), range(deals))
        self._latest[out] = Played(name, game, seating, seed, sample)
        return self._latest[out]

    def extend(self, run: Played, games: int) -> Played:
        """The same run with at least so many games."""
        if games <= run.sample.games:
            return run
        return self.play(run.name, run.game, run.seating, run.seed, games)

    @property
    def games(self) -> int:
        """In all of its runs."""
        return sum(run.sample.games for run in self._latest.values())

    def caveats(self) -> Caveats:
        """Of all of its runs."""
        return Caveats.gathered(
            run.sample.caveats(f"in {folder.name}") for folder, run in self._latest.items()
        )

    def _fork_file(self, order: ForkOrder) -> Path:
        identity = {
            "run": order.run.sample.part.folder.name,
            "edit": None if order.changes is None else sorted(order.changes.items()),
            "bars": order.bars,
            "moments": [order.start, len(order.moments)],
        }
        return self.folder / FORKS / f"{hashed_folder(order.piece.name, identity).name}.npy"

    def _start(self, order: ForkOrder) -> list[Future[Forked]]:
        run, edited, moments = order.run, order.edited(), order.moments
        how = order.rounds, order.piece.name, order.follows, order.bars
        forks = Forks(run.game, edited, run.seed, run.seating.entrants, *how)
        return [
            self.pool.submit(
                expert_judge()(edited.variant, None).play_forks,
                forks,
                moments[start : start + FORKS_PER_TASK],
            )
            for start in range(0, len(moments), FORKS_PER_TASK)
        ]

    def _finish(self, order: ForkOrder, tasks: Sequence[Future[Forked]]) -> Forked:
        cells = np.hstack([np.zeros((2, 0)), *(np.array(task.result()) for task in tasks)])

        def save(draft: Path) -> None:
            with draft.open("wb") as file:
                np.save(file, cells)

        (self.folder / FORKS).mkdir(exist_ok=True)
        replace_file(self._fork_file(order), save)
        return Forked(*cells)

    def _stored(self, order: ForkOrder) -> Forked | None:
        try:
            values, placed = np.load(self._fork_file(order), allow_pickle=False)
        except (OSError, ValueError, EOFError):
            return None
        return Forked(values, placed) if len(values) == len(order.moments) else None

    def fork(self, orders: Sequence[ForkOrder]) -> list[Forked]:
        """Each order's results. The next is made ready while the one before it is played."""
        results = [self._stored(order) for order in orders]
        under_way: list[tuple[int, list[Future[Forked]]]] = []
        for number, order in enumerate(orders):
            if results[number] is None:
                self.check()
                under_way.append((number, self._start(order)))
            while len(under_way) > (2 if number + 1 < len(orders) else 0):
                done, tasks = under_way.pop(0)
                results[done] = self._finish(orders[done], tasks)
        return [result for result in results if result is not None]
