"""How quick and how right `simkit review` is, in the 4-player base game with default settings.

python -m benchmarks.reviewing time SCENARIO...
python -m benchmarks.reviewing planted --cards 100 --per-set 20
"""

import itertools
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click
import polars as pl

import simkit
from benchmarks.support.planted import planted_cards
from simkit.lab.review import experiment
from simkit.lab.review.assessment import Assessment, Edit
from simkit.lab.review.jury import Jury
from simkit.lab.review.studio import Studio
from simkit.lab.review.subjects import Piece, new_or_changed, with_edits
from simkit.lab.review.verdicts import IN_RANGE, UNCLEAR
from simkit.runs import defaults
from simkit.runs.progress import Reporter
from simkit.runs.scenario import Scenario, load_scenario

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


def _request(seed: int, jobs: int | None) -> experiment.Request:
    return experiment.Request(None, None, seed, jobs, None, False).checked()


def _judged_again(
    scenario: Scenario, edits: Mapping[Piece, Edit], seed: int, jobs: int | None, folder: Path
) -> list[tuple[Edit, Assessment]]:
    """The verdicts that a review of the edited set would give on another seed."""
    game = with_edits(scenario.game, {piece: edit.changes for piece, edit in edits.items()})
    edited = Scenario(**vars(scenario) | {"game": game})
    sides = experiment.sides_of(edited, _request(seed, jobs))
    pieces = new_or_changed(game, sides.published)
    most = experiment.usual_games(pieces)
    with ThreadPoolExecutor(1) as pool:
        jury = Jury(Studio(edited, folder, jobs, pool, lambda: None), sides, pieces, seed, most)
        assessments = jury.settle(lambda one: None)
    return [(edits[one.piece], one) for one in assessments if one.piece in edits]


def _tell_edits(name: str, judged: Sequence[tuple[Edit, Assessment]]) -> None:
    verdicts = Counter(one.verdict for _, one in judged)
    pairs = [(edit.forecast.strength, one.reading.strength) for edit, one in judged]
    held = [
        abs(told.value - found.value) ** 2 <= told.half_width**2 + found.half_width**2
        for told, found in pairs
        if found
    ]
    click.echo(
        f"{name}, on a new seed: {verdicts[IN_RANGE]} of {len(judged)} in range, {dict(verdicts)}."
        f" The forecast effect agrees, within both intervals, for {sum(held)} of {len(held)}."
    )


@main.command()
@click.option("--cards", default=100, show_default=True)
@click.option("--per-set", default=20, show_default=True, help="Cards in one review.")
@click.option("--seed", default=2026, show_default=True)
@click.option("--jobs", type=int)
@click.option("--out", type=Path, default=Path("runs", "planted"), show_default=True)
def planted(cards: int, per_set: int, seed: int, jobs: int | None, out: Path) -> None:
    """Review cards whose verdicts are known, and then the edits that are suggested."""
    bots, game = defaults.REVIEW_BOT, load_scenario("base").game
    run = simkit.run(
        "base",
        games=ORDINARY_GAMES,
        seed=seed,
        bots=bots,
        log="cards",
        out=out / "ordinary",
        quiet=True,
    )
    ordinary = simkit.balance(run).tables["cards"].filter(ORDINARY)["card"].to_list()
    stream = planted_cards(game, ordinary, random.Random(seed))
    results, mended = Counter[tuple[str, str]](), 0
    judged: dict[str, list[tuple[Edit, Assessment]]] = {"Suggestions": [], "Alternatives": []}
    for first in range(0, cards, per_set):
        drawn = enumerate(itertools.islice(stream, min(per_set, cards - first)), first + 1)
        planted = {
            f"Plant {number} ({row['name']})": (truth, row) for number, (truth, row) in drawn
        }
        tables = {
            name: {
                key: cell for key, cell in row.items() if key != "name" and cell not in (None, "")
            }
            for name, (_, row) in planted.items()
        }
        quiet = Reporter(quiet=True), lambda *_: "", lambda: None
        found = experiment.play_review(
            {"cards": tables}, _request(seed + 1, jobs), out / "first", *quiet
        )
        assert isinstance(found, experiment.Reviewed)
        for one in found.assessments:
            truth = planted[one.piece.name][0]
            results[truth, one.verdict] += 1
            mended += one.verdict not in (IN_RANGE, UNCLEAR)
            if one.verdict != truth:
                click.echo(
                    f"{one.piece.name} should be {truth}, and is {one.verdict}: {one.reading}"
                )
        edits = {
            "Suggestions": {o.piece: o.suggestion for o in found.assessments if o.suggestion},
            "Alternatives": {
                o.piece: o.alternatives[0] for o in found.assessments if o.alternatives
            },
        }
        (out / "again").mkdir(exist_ok=True)
        for name, chosen in edits.items():
            everything = edits["Suggestions"] | chosen
            again = _judged_again(found.scenario, everything, seed + 2, jobs, out / "again")
            judged[name] += [(edit, one) for edit, one in again if one.piece in chosen]
        right = sum(count for (truth, verdict), count in results.items() if truth == verdict)
        click.echo(f"{right} of {results.total()} verdicts are right; {mended} need an edit.")
        for name, pairs in judged.items():
            _tell_edits(name, pairs)


if __name__ == "__main__":
    main()
