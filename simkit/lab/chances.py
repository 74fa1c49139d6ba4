"""Winning chances, measured by having bots finish a game many times."""

import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from simkit.analysis.dataset.caveats import Caveats
from simkit.analysis.frame_html import frame_html
from simkit.analysis.run import Run
from simkit.analysis.stats.wilson import ALPHA, Floats, clustered_wilson
from simkit.core.bot import Entrant, Seat, need_watching
from simkit.core.decision import Decision
from simkit.core.errors import InputError
from simkit.core.files.json_files import read_position
from simkit.core.game import Game
from simkit.core.html_text import block, paragraph
from simkit.core.kernel.keys import deal_key
from simkit.core.play.playouts import Playouts
from simkit.core.play.watchdog import watched
from simkit.core.state import State
from simkit.lab.tournament.ratings import fixed_half_width
from simkit.runs import defaults
from simkit.runs.arguments import checked_games, checked_jobs, checked_seed, thread_count, whole
from simkit.runs.bots.seating import Bots, seat_bots
from simkit.runs.cluster.connection import current_cluster
from simkit.runs.cluster.worker_bundle import UnpackedBundle, pack
from simkit.runs.games import DEFAULT_GAME, game_class
from simkit.runs.progress import Reporter, check_engine, counted

MAX_PLAYOUTS = 1_000_000
KEYS_PER_TASK = 25

PlayoutKind = Callable[[Playouts, Sequence[int]], Floats]
Task = tuple[State, PlayoutKind, Sequence[int]]


@dataclass(frozen=True)
class Analysis:
    """One decision, as its seat sees it."""

    decision: Decision
    position: str
    bots: tuple[str, ...]
    options: pl.DataFrame
    """Each `option`, the best first, with its `win_rate` and its `gap` to the best.

    Each comes with `_low` and `_high`. The gaps' intervals all hold at once, with 95% confidence,
    however any unfinished games would have ended.
    """
    notice: str = ""
    """What a reader must know first: unfinished games, and stand-in or assumed values."""

    def _repr_html_(self) -> str:
        title = paragraph(str(self.decision).capitalize(), bold=True)
        caveats = map(paragraph, self.notice.splitlines())
        return block(*caveats, paragraph(self.position), title, frame_html(self.options))


@dataclass(frozen=True)
class Explanation:
    """A logged game."""

    bots: tuple[str, ...]
    options: pl.DataFrame
    """As in `Analysis`, for each `step` explained, with `seat`, `round`, `kind` and `chosen`."""
    chances: pl.DataFrame
    """Each `seat`'s `win_rate` as each `round` began, with every hand as it was."""
    notice: str = ""

    def _repr_html_(self) -> str:
        caveats = map(paragraph, self.notice.splitlines())
        return block(*caveats, paragraph("Winning chances", bold=True), frame_html(self.chances))


def _win_rates(wins: Floats) -> dict[str, Any]:
    rate, games = wins.mean(axis=0), len(wins)
    low, high = clustered_wilson(rate, games, games, games, games * wins.var(axis=0))
    return {"win_rate": rate, "win_rate_low": low, "win_rate_high": high, "win_rate_n": games}


def _option_table(decision: Decision, results: Floats) -> pl.DataFrame:
    """The best option is picked after the fact, so the gaps allow for every pair."""
    count, (wins, unfinished) = len(decision.options), results
    best = wins.mean(axis=0).argmax()
    gaps = wins - wins[:, [best]]
    half_width = np.array(
        [fixed_half_width(gap, ALPHA / (count * (count - 1) / 2)) for gap in gaps.T]
    )
    half_width += unfinished.mean(axis=0) + unfinished[:, best].mean()
    half_width[best] = 0
    gap = gaps.mean(axis=0)
    limits = {
        "gap_low": np.maximum(-1, gap - half_width),
        "gap_high": np.minimum(1, gap + half_width),
    }
    names = [str(option) for option in decision.options]
    table = pl.DataFrame({"option": names, **_win_rates(wins), "gap": gap, **limits})
    return table.sort("win_rate", descending=True, maintain_order=True)


def _try(
    game: Game, bots: Sequence[Entrant], state: State, playout: PlayoutKind, keys: Sequence[int]
) -> Floats:
    """Two stacked arrays: the playouts' wins, and whether each game was unfinished."""
    playouts = Playouts(game, state, bots)
    play = partial(playout, playouts, keys)
    wins = watched(play) if need_watching(playouts.linked, game.variant) else play()
    unfinished = np.reshape(playouts.unfinished, (len(keys), -1))
    return np.array([wins, np.broadcast_to(unfinished, wins.shape)])


def _try_on_worker(
    unpacked: UnpackedBundle, task: tuple[str, PlayoutKind, Sequence[int]]
) -> Floats:
    position, playout, keys = task
    game, state = read_position(position, _at_position)
    return _try(game, unpacked.entrants(unpacked.games[0]), state, playout, keys)


class _PlayoutRunner:
    def __init__(self, game: Game, bots: Bots, games: int, seed: int, jobs: int | None) -> None:
        self.games, self.jobs = checked_games(games, MAX_PLAYOUTS), checked_jobs(jobs)
        self.game, self.seed = game, checked_seed(seed)
        try:
            seating = seat_bots(bots, game, Path())
            if seating.has_person:
                raise InputError("a person cannot finish so many games; name another bot")
        except InputError as error:
            raise error.at("bots") from None
        self.specs, self.caveats = seating.specs, Caveats()
        self.bots, self.names = seating.entrants, tuple(seating.names)
        check_engine()

    def _here(self, tasks: Sequence[Task], each: Callable[[Floats], None]) -> list[Floats]:
        pool = ThreadPoolExecutor(thread_count(self.jobs))
        try:
            futures = [pool.submit(_try, self.game, self.bots, *task) for task in tasks]
            for future in futures:
                each(future.result())
            return [future.result() for future in futures]
        finally:
            pool.shutdown(cancel_futures=True)

    def _play(self, tasks: Sequence[Task], each: Callable[[Floats], None]) -> list[Floats]:
        if (cluster := current_cluster()) is None:
            return self._here(tasks, each)
        texts = {id(state): state.to_json() for state in {task[0] for task in tasks}}
        sent = [(texts[id(state)], playout, keys) for state, playout, keys in tasks]
        bundle, threads = pack([self.game], self.specs), cluster.threads(self.jobs)
        return cluster.map(bundle, _try_on_worker, sent, threads, each)

    def run(
        self, playouts: Sequence[tuple[PlayoutKind, State, int]], reporter: Reporter
    ) -> list[Floats]:
        """Each entry is a playout, its state and its games for each key. This sets `caveats`."""
        keys = [deal_key(self.seed, number) for number in range(self.games)]
        parts = [
            keys[start : start + KEYS_PER_TASK] for start in range(0, len(keys), KEYS_PER_TASK)
        ]
        total = self.games * sum(width for _, _, width in playouts)
        reporter.say(
            f"Finishing {counted(total, 'game')} with {', '.join(dict.fromkeys(self.names))}"
        )
        tasks = [(state, playout, part) for playout, state, _ in playouts for part in parts]
        finished = 0
        with reporter.bar(0, total) as advance:

            def count(_: Floats) -> None:
                nonlocal finished
                finished += 1
                advance(total * finished // len(tasks) - total * (finished - 1) // len(tasks))

            wins = self._play(tasks, count)
        starts = range(0, len(wins), len(parts))
        results = [np.concatenate(wins[at : at + len(parts)], axis=1) for at in starts]
        unfinished = sum(
            int(result[1, :, :width].sum())
            for result, (_, _, width) in zip(results, playouts, strict=True)
        )
        self.caveats = Caveats.of_games(type(self.game), self.game.resolved(), total, unfinished)
        return results


def _next_decision(state: State, seat: int | None, runner: _PlayoutRunner) -> Decision:
    """Bots pick for the seats before the one asked about."""
    while decision := state.decision():
        if seat in (None, decision.seat):
            return decision
        index = watched(partial(Seat(runner.bots[decision.seat], 0).pick, state, runner.seed))
        state.apply(decision.options[index])
    raise InputError("the game ends before there is anything to decide")


def _at_position(data: Any) -> tuple[Game, State]:
    name = data.get("game", DEFAULT_GAME) if isinstance(data, dict) else DEFAULT_GAME
    return game_class(str(name)).at_position(data)


def analyze(
    position: str | os.PathLike[str] | Mapping[str, Any],
    *,
    seat: int | None = None,
    games: int = defaults.PLAYOUTS,
    seed: int = defaults.SEED,
    jobs: int | None = None,
    bots: Bots = defaults.PLAYOUT_BOT,
    quiet: bool = False,
) -> Analysis:
    """Each option's winning chance at a position's next decision, or at `seat`'s next one.

    `position` is a file, JSON text or a dict. `bots` finish `games` games after each option, from
    as many deals of the cards that the seat cannot see.
    """
    source = Path(position) if isinstance(position, os.PathLike) else position
    game, state = read_position(source, _at_position)
    seat = None if seat is None else whole("seat", seat, 0, game.players - 1)
    runner = _PlayoutRunner(game, bots, games, seed, jobs)
    decision = _next_decision(state, seat, runner)
    (wins,) = runner.run([(Playouts.of_options, state, len(decision.options))], Reporter(quiet))
    options, notice = _option_table(decision, wins), str(runner.caveats)
    return Analysis(decision, repr(state.observation()), runner.names, options, notice)


def explain(
    run: Run | str | os.PathLike[str],
    game_id: int,
    *,
    seat: int | None = None,
    every_decision: bool = False,
    games: int = defaults.EXPLAINING_PLAYOUTS,
    seed: int = defaults.SEED,
    jobs: int | None = None,
    bots: Bots = defaults.PLAYOUT_BOT,
    quiet: bool = False,
) -> Explanation:
    """`analyze` for a logged game's main decisions, and each seat's chances round by round."""
    replay = (run if isinstance(run, Run) else Run(run))._replay(game_id)
    if replay.problem:
        raise InputError(replay.problem)
    game, state = replay.game, replay.game.new_state(replay.seed, replay.deal)
    seat = None if seat is None else whole("seat", seat, 0, game.players - 1)
    runner = _PlayoutRunner(game, bots, games, seed, jobs)
    rounds: dict[int, State] = {}
    steps: list[tuple[int, Decision, State]] = []
    for step, pick in enumerate(replay.picks):
        decision = state.decision()
        assert decision is not None
        rounds.setdefault(decision.round, state.copy())
        main = every_decision or decision.kind in game.main_decisions
        if main and seat in (None, decision.seat):
            steps.append((step, decision, state.copy()))
        state.apply(decision.options[pick])
    playouts: list[tuple[PlayoutKind, State, int]] = [
        (Playouts.of_seats, at, 1) for at in rounds.values()
    ]
    playouts += [(Playouts.of_options, at, len(decision.options)) for _, decision, at in steps]
    results = runner.run(playouts, Reporter(quiet))
    chances = [
        pl.DataFrame({"round": number, "seat": range(game.seats), **_win_rates(wins)})
        for number, (wins, _) in zip(rounds, results, strict=False)
    ]
    options = [
        _option_table(decision, wins).select(
            pl.lit(step).alias("step"),
            *(pl.lit(getattr(decision, key)).alias(key) for key in ("round", "seat", "kind")),
            pl.all(),
            chosen=pl.col("option") == str(decision.options[replay.picks[step]]),
        )
        for (step, decision, _), wins in zip(steps, results[len(rounds) :], strict=True)
    ]
    return Explanation(runner.names, _stacked(options), _stacked(chances), str(runner.caveats))


def _stacked(frames: list[pl.DataFrame]) -> pl.DataFrame:
    return pl.concat(frames) if frames else pl.DataFrame()
