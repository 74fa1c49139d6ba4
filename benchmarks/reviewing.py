"""How quick and how right `simkit review` is, in the 4-player base game with default settings.

python -m benchmarks.reviewing time SCENARIO...
python -m benchmarks.reviewing planted --cards 100 --per-set 20
"""

import math
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import click
import polars as pl

import simkit
from benchmarks.support.planted import Row, planted_cards
from simkit.core.game import Game
from simkit.lab.review import experiment
from simkit.lab.review.assessment import Assessment, Edit
from simkit.lab.review.jury import Jury
from simkit.lab.review.studio import Studio
from simkit.lab.review.subjects import Piece, new_or_changed, with_edits
from simkit.lab.review.suggestions import suggest
from simkit.lab.review.verdicts import DEAD, IN_RANGE, TOO_STRONG
from simkit.runs import defaults
from simkit.runs.arguments import thread_count
from simkit.runs.scenario import load_scenario

ORDINARY_GAMES = 3000
ORDINARY = (pl.col("placed_when_seen") > 0.1) & (pl.col("percentile") < 85)


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command("time")
@click.argument("scenarios", nargs=-1, required=True)
def timing(scenarios: Sequence[str]) -> None:
    """The whole command, each time in a new folder."""
    for scenario in scenarios:
        with tempfile.TemporaryDirectory() as folder:
            start = time.perf_counter()
            command = [sys.executable, "-m", "simkit", "review", scenario, "--out", folder]
            subprocess.run(command, check=True, capture_output=True)
            seconds = time.perf_counter() - start
            verdicts = Counter(pl.read_csv(Path(folder, "report", "review.csv"))["verdict"])
        click.echo(f"{scenario}: {seconds:.0f} s; {dict(verdicts)}")


@dataclass(frozen=True)
class Reviewer:
    """The steps of a review that give its verdicts and its edits, without those that explain."""

    seed: int
    jobs: int | None
    folder: Path
    pool: ThreadPoolExecutor

    def jury(self, game: Game, judged: Collection[Piece] | None = None) -> Jury:
        """For every new card, unless only some are `judged`."""
        scenario = replace(load_scenario("base"), game=game)
        request = experiment.Request(None, None, self.seed, self.jobs, None, False)
        sides = experiment.sides_of(scenario, request)
        pieces = new_or_changed(game, sides.published)
        studio = Studio(scenario, self.folder, self.jobs, self.pool, lambda: None)
        most = experiment.usual_games(pieces)
        return Jury(studio, sides, [p for p in pieces if p in (judged or pieces)], self.seed, most)

    def review(self, game: Game) -> list[Assessment]:
        jury = self.jury(game)
        found = jury.settle(lambda one: None)
        faulty = [one for one in found if one.verdict in (TOO_STRONG, DEAD)]
        games = experiment.check_games(jury.most, jury.pieces)
        forecasters = experiment.forecasters_for(jury, faulty)
        suggest(jury.studio, jury.first, found, forecasters, games, lambda count: None)
        return found

    def with_edits(self, game: Game, edits: Mapping[Piece, Edit]) -> list[tuple[Edit, Assessment]]:
        """The verdicts on the edited cards."""
        edited = with_edits(game, {piece: edit.changes for piece, edit in edits.items()})
        return [
            (edits[one.piece], one) for one in self.jury(edited, edits).settle(lambda one: None)
        ]


def _tell_edits(judged: Sequence[tuple[Edit, Assessment]]) -> None:
    pairs = [(edit.forecast.strength, one.reading.strength) for edit, one in judged]
    agreed = sum(
        abs(told.value - found.value) <= math.hypot(told.half_width, found.half_width)
        for told, found in pairs
        if found
    )
    verdicts = dict(Counter(one.verdict for _, one in judged))
    click.echo(f"Of {len(judged)} suggestions, on a new seed: {verdicts}.")
    click.echo(
        f"The forecast effect agrees with that seed's, within their intervals, for {agreed}."
    )


def _ordinary_cards(seed: int, out: Path) -> list[str]:
    how: dict[str, Any] = {"bots": defaults.REVIEW_BOT, "log": "cards", "quiet": True}
    run = simkit.run("base", games=ORDINARY_GAMES, seed=seed, out=out, **how)
    return simkit.balance(run).tables["cards"].filter(ORDINARY)["card"].to_list()


def _with_cards(rows: Mapping[str, Row]) -> Game:
    tables = {
        name: {key: cell for key, cell in row.items() if key != "name" and cell not in (None, "")}
        for name, row in rows.items()
    }
    return load_scenario({"cards": tables}).game


@main.command()
@click.option("--cards", default=100, show_default=True)
@click.option("--per-set", default=20, show_default=True, help="Cards in one review.")
@click.option("--seed", default=2026, show_default=True)
@click.option("--jobs", type=int)
@click.option("--out", type=Path, default=Path("runs", "planted"), show_default=True)
def planted(cards: int, per_set: int, seed: int, jobs: int | None, out: Path) -> None:
    """Review cards whose verdicts are known, and then the edits that are suggested."""
    ordinary = _ordinary_cards(seed, out / "ordinary")
    stream = planted_cards(load_scenario("base").game, ordinary, random.Random(seed))
    right, faulty, judged = 0, 0, list[tuple[Edit, Assessment]]()
    with ThreadPoolExecutor(thread_count(jobs)) as pool:
        first, again = (Reviewer(seed + n, jobs, out, pool) for n in (1, 2))
        for start in range(0, cards, per_set):
            end = min(cards, start + per_set)
            drawn = zip(range(start, end), stream, strict=False)
            planted = {
                f"{row['name']} {number + 1}": (truth, row) for number, (truth, row) in drawn
            }
            game = _with_cards({name: row for name, (_, row) in planted.items()})
            found = first.review(game)
            for one in found:
                truth, name = planted[one.piece.name][0], one.piece.name
                right, faulty = (
                    right + (one.verdict == truth),
                    faulty + (one.verdict in (TOO_STRONG, DEAD)),
                )
                if one.verdict != truth:
                    click.echo(f"{name} should be {truth}, and is {one.verdict}: {one.reading}")
            edited = again.with_edits(game, {o.piece: o.suggestion for o in found if o.suggestion})
            judged += edited
            for edit, one in edited:
                if one.verdict != IN_RANGE:
                    click.echo(f"{one.piece.name}, {edit.words}, is {one.verdict}: {one.reading}")
            click.echo(f"{right} of {end} verdicts are right. {faulty} cards need an edit.")
            _tell_edits(judged)


if __name__ == "__main__":
    main()
