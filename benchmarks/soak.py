"""Plays games across all options, testing the invariants at every decision.

    python -m benchmarks.soak --games 100000 --random-cards

With `SIMKIT_ENGINE=checked`, an access out of bounds is a fault too.
"""

import faulthandler
import hashlib
import json
import multiprocessing
import os
import random
import sys
import traceback
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
import polars as pl
from rich.console import Console
from rich.progress import track

from benchmarks.support.random_cards import OWN_KEYWORDS, random_cards
from simkit.core.compiling.engine import ENGINE, slow_reason
from simkit.core.errors import EngineError, InputError
from simkit.core.game import Batch
from simkit.core.kernel.batch import Level
from simkit.core.state import State
from simkit.rftg.cards.card import Card
from simkit.rftg.cards.deck import printed_cards
from simkit.rftg.cards.goal_edits import published_goals
from simkit.rftg.cards.random_powers import Designer
from simkit.rftg.game import RaceForTheGalaxy
from simkit.rftg.kernel.rules import DIE_FACES, MAX_COUNTS, MAX_DECK, MAX_PLAYERS, OPENING_CARDS
from simkit.rftg.kernel.setup import CARDS_DEALT
from simkit.rftg.positions.loading import load_position
from simkit.rftg.robot.settings import FACES, bundled
from simkit.rftg.settings import FIRST_ARC, LATER_ARCS, read_settings, sets_with
from simkit.runs.bots.seating import seat_bots

HANG_SECONDS = 600
INSPECTED_DECISIONS = 10
SOLITAIRE_EVERY = 8
_SET_LISTS = [
    ["base", "rebel_vs_imperium"],
    *map(sets_with, [*FIRST_ARC, "brink_of_war", "brink_of_war", *LATER_ARCS]),
]
_HOUSE_VALUES = {
    "chip_pool": [1, 30, 1000],
    "tableau_end": [2, 8, 24],
    "hand_limit": [0, 5, 50],
    "first_goal_vp": [0, 50],
    "most_goal_vp": [0, 50],
    "tied_goal_vp": [0, 50],
}


@dataclass(frozen=True)
class SoakCase:
    """Some games of one random scenario. Its seed alone settles the scenario."""

    seed: int
    games: int
    bots: Sequence[str] = ("random",)
    random_cards: bool = False
    base_only: bool = False
    inspect: bool = False
    no_checks: bool = False


@dataclass(frozen=True)
class Outcome:
    """A hash of all that a trial logged, or what went wrong."""

    checksum: str = ""
    fault: str | None = None


def _random_options(rng: random.Random, base_only: bool) -> dict[str, Any]:
    """Options are drawn until the rules allow them together."""
    sets = ["base"] if base_only else rng.choice(_SET_LISTS)
    while True:
        options: dict[str, Any] = {
            "sets": sets,
            "edition": rng.randint(1, 2),
            "players": rng.choice([2, *range(2, MAX_PLAYERS + 1)]),
            "advanced": rng.random() < 0.5,
            "goals": rng.random() < 0.5,
            "takeovers": rng.random() < 0.6,
            "draft": rng.random() < 0.2,
            "preset_hands": rng.random() < 0.2,
            "start_world_choice": rng.choice([None, None, True]),
        }
        try:
            read_settings(options)
        except InputError:
            continue
        if not base_only and rng.random() < 0.15:
            goals = list(published_goals())
            options["goals"] = rng.sample(goals, rng.randint(1, len(goals)))
        if rng.random() < 0.25:
            keys = rng.sample(list(_HOUSE_VALUES), 3)
            options["house"] = {key: rng.choice(_HOUSE_VALUES[key]) for key in keys}
            options["round_limit"] = rng.choice([1, 5, 100, 200])
        return options


def _random_solitaire(rng: random.Random) -> dict[str, Any]:
    """The printed robot, or one with other dice and values."""
    robot: dict[str, Any] = {"difficulty": rng.choice(list(bundled()["levels"]))}
    if rng.random() < 0.5:
        mat = bundled()["mat"]
        numbers = [key for key, value in mat.items() if isinstance(value, int)]
        pairs = [key for key, value in mat.items() if key.endswith(("_draw", "_cost", "_credit"))]
        robot |= {key: rng.choice([0, 1, 3, 20]) for key in rng.sample(numbers, 4)}
        robot |= {
            key: rng.choices([0, 1, 3, 20], k=2)
            for key in rng.sample([key for key in pairs if key not in numbers], 3)
        }
        robot["dice"] = {die: rng.choices(list(FACES), k=DIE_FACES) for die in "ab"}
    sets = sets_with(rng.choice(list(FIRST_ARC)))
    return {"sets": sets, "edition": rng.randint(1, 2), "players": 1, "robot": robot}


def _random_deck(rng: random.Random, printed: Sequence[Card], players: int) -> dict[str, Any]:
    """New cards beside the published ones, or in their place."""
    if rng.random() < 0.3:
        room = MAX_DECK - sum(card.copies for card in printed)
        return random_cards(rng, rng.choice([20, 100, room]), printed)
    removed = {card.name: {"copies": 0} for card in printed}
    return removed | random_cards(rng, rng.choice([10 * players, 80, 150, MAX_DECK]))


def _random_goals(rng: random.Random, cards: dict[str, Any]) -> dict[str, Any]:
    """Mostly, some new goals: all in play, or in the pool with the published ones."""
    designer = Designer(rng)
    words = {word for row in cards.values() for word in row.get("keywords", "").split("; ")}
    designer.keywords = sorted(words & set(OWN_KEYWORDS))
    tiles = {f"Goal {number}": designer.goal() for number in range(rng.choice([0, 2, 6, 20]))}
    return {"goal_tiles": tiles, "goals": rng.choice([True, list(tiles)])} if tiles else {}


def _random_seats(rng: random.Random, deck: list[dict[str, Any]], players: int) -> dict[str, Any]:
    starts = [row["name"] for row in deck if row["start_world"] is not None]
    others = [row["name"] for row in deck if row["start_world"] is None]
    rng.shuffle(starts)
    rng.shuffle(others)
    sizes = {"hand": CARDS_DEALT, "extra_cards": OPENING_CARDS, "tableau": OPENING_CARDS}
    seats: dict[str, Any] = {}
    for seat in rng.sample(range(players), rng.randint(1, players)):
        fixed: dict[str, Any] = {"start_world": starts.pop()} if rng.random() < 0.5 else {}
        for key, most in sizes.items():
            fixed[key] = [others.pop() for _ in range(min(len(others), rng.choice([0, 2, most])))]
        seats[str(seat)] = fixed
    return seats


def random_scenario(case: SoakCase) -> tuple[dict[str, Any], RaceForTheGalaxy]:
    """A scenario's keys, and its game."""
    rng = random.Random(case.seed)
    if not (case.base_only or case.random_cards) and case.seed % SOLITAIRE_EVERY == 1:
        keys = _random_solitaire(rng)
        return keys, RaceForTheGalaxy.from_settings(keys, Path())
    while True:
        keys = _random_options(rng, case.base_only)
        if case.random_cards:
            printed = printed_cards(tuple(keys["sets"]), keys["edition"])
            keys["cards"] = _random_deck(rng, printed, keys["players"])
            keys |= _random_goals(rng, keys["cards"])
        try:
            game = RaceForTheGalaxy.from_settings(keys, Path())
            if rng.random() < 0.25:
                keys["seats"] = _random_seats(rng, game.listing("cards"), keys["players"])
                game = RaceForTheGalaxy.from_settings(keys, Path())
        except InputError as error:
            # Only the deck can tell whether these options are possible.
            options = str(error).startswith(("preset_hands:", "start_world_choice:", "seats:"))
            if not options and f"at most {MAX_COUNTS} different" not in str(error):
                raise
        else:
            return keys, game


def _require(holds: bool, problem: str) -> None:
    if not holds:
        raise EngineError(problem)


def _inspect_decision(state: State, rng: random.Random) -> None:
    text = state.to_json()
    loaded = load_position(text)
    _require(loaded.decision() == state.decision(), "a saved position offers another decision")
    _require(loaded.to_json() == text, "a saved position reads back as another")
    sample = state.observation().sample(rng)
    sample.check()
    _require(sample.decision() == state.decision(), "a sample offers another decision")
    for _ in range(30):
        if decision := sample.decision():
            sample.apply(rng.choice(decision.options))
            sample.check()


def _inspect(game: RaceForTheGalaxy, seed: int, picks: bytes, scores: tuple[int, ...]) -> None:
    """Take the first game through all that Python can do with it."""
    again = RaceForTheGalaxy.from_resolved(json.loads(json.dumps(game.resolved())))
    story = again.tell(seed, 0, picks, ["bot"] * game.seats)
    _require(story.scores == scores, f"the replay scores {story.scores}, not {scores}")
    rng = random.Random(seed)
    steps = rng.sample(range(len(picks)), min(len(picks), INSPECTED_DECISIONS))
    state = game.new_state(seed)
    for step, pick in enumerate(picks):
        decision = state.decision()
        assert decision is not None
        texts = set(map(str, decision.options))
        _require(len(texts) == len(decision.options), f"two options read alike: {decision.options}")
        if step in steps:
            _inspect_decision(state, rng)
        state.apply(decision.options[pick])


def _play(case: SoakCase) -> str:
    _, game = random_scenario(case)
    names = [case.bots[seat % len(case.bots)] for seat in range(game.players)]
    bots = seat_bots(names, game, Path()).entrants
    level = Level(case.seed % len(Level))
    batch = Batch(case.seed, 0, case.games, bots, level=level, checking=not case.no_checks)
    tables = game.play(batch)
    picks = tables["games"]["picks"].to_pylist()
    if case.inspect:
        scores = tables["players"]["score"][: game.seats].to_pylist()
        _inspect(game, case.seed, picks[0], tuple(scores))
    checksum = hashlib.sha256(b"".join(picks))
    for table in tables.values():
        checksum.update(pl.DataFrame(table).drop("picks", strict=False).write_ndjson().encode())
    return checksum.hexdigest()


def play(case: SoakCase) -> Outcome:
    """Play one trial in this process."""
    try:
        return Outcome(_play(case))
    except Exception:
        return Outcome(fault=traceback.format_exc(limit=-3))


def _play_or_die(case: SoakCase) -> Outcome:
    """Compiled code that hangs never returns to Python, so only an exit can end it."""
    faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
    try:
        return play(case)
    finally:
        faulthandler.cancel_dump_traceback_later()


def _in_workers(trials: Sequence[SoakCase], jobs: int) -> Iterator[Outcome]:
    """The outcomes in order, as far as the death of a worker."""
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"))
    try:
        yield from pool.map(_play_or_die, trials)
    except BrokenProcessPool:
        return
    finally:
        pool.shutdown(cancel_futures=True)


def outcomes(trials: Sequence[SoakCase], jobs: int) -> Iterator[Outcome]:
    """Each trial's outcome. After a worker dies, a trial runs alone to see if it was the cause."""
    done = 0
    while done < len(trials):
        for outcome in _in_workers(trials[done:], jobs):
            done += 1
            yield outcome
        if done < len(trials):
            alone = list(_in_workers([trials[done]], 1))
            done += 1
            yield alone[0] if alone else Outcome(fault="the process crashed or hung")


def checksum_of(results: Sequence[Outcome]) -> str:
    """The same for any engine and any number of workers."""
    return hashlib.sha256("".join(result.checksum for result in results).encode()).hexdigest()[:16]


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(1), default=10_000, show_default=True)
@click.option("--per-scenario", type=click.IntRange(1), default=50, show_default=True)
@click.option("--seed", type=click.IntRange(0), default=0, help="The first scenario's seed.")
@click.option("--jobs", type=click.IntRange(1), default=os.cpu_count() or 1)
@click.option("--bots", default="random", show_default=True, help="Names, joined by commas.")
@click.option("--random-cards", is_flag=True, help="Invent cards and goals for each scenario.")
@click.option("--base-only", is_flag=True, help="Use no expansion.")
@click.option("--inspect", is_flag=True, help="Also replay, save and sample a game of each.")
@click.option("--no-checks", is_flag=True, help="Skip the invariants, to get a checksum sooner.")
def main(games: int, per_scenario: int, seed: int, jobs: int, bots: str, **flags: bool) -> None:
    if ENGINE != "python" and slow_reason():
        raise click.ClickException(f"the engine is not compiled: {slow_reason()}")
    trials = [
        SoakCase(seed + number, min(per_scenario, games - first), bots.split(","), **flags)
        for number, first in enumerate(range(0, games, per_scenario))
    ]
    results, played, faults = [], 0, 0
    console = Console(stderr=True)
    shown = track(trials, "Scenarios", console=console, disable=not console.is_terminal)
    for case, outcome in zip(shown, outcomes(trials, jobs), strict=True):
        results.append(outcome)
        if outcome.fault:
            faults += 1
            again = f"--seed {case.seed} --games {case.games}"
            click.echo(f"Fault with {again}:\n{outcome.fault}", err=True)
        else:
            played += case.games
    click.echo(f"{played} games, {faults} faults, checksum {checksum_of(results)}")
    sys.exit(faults > 0)


if __name__ == "__main__":
    main()
