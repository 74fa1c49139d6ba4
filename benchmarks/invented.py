"""How well the shipped net plays cards that it never trained on: against a copy that did.

    python -m benchmarks.invented --training-games 500000

Each set is a 2-player advanced game. `written` adds the 23 cards of tests/rftg/powers/wishes.csv to
the base game, and four others add random cards. The two that are `held_out` had no say in the net's
inputs or recipe. `published` adds none, and so shows how much any fine-tuning gains. The trainings
are kept under --out, and the same command resumes them.
"""

import random
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

import simkit
from simkit.lab.matches import play_match
from simkit.runs.bots.seating import find_bot
from simkit.runs.scenario import load_scenario
from simkit_bots.rftg.invention import Inventor

DUEL = {"players": 2, "advanced": True}
WRITTEN = Path(__file__).parents[1] / "tests/rftg/powers/wishes.csv"


def invented_cards(scenario: dict[str, Any], count: int, seed: int, starts: int) -> dict[str, Any]:
    """A scenario's `cards`: random ones, of which the first `starts` are start worlds."""
    deck = list(load_scenario(scenario).game.variant.catalog.cards.values())
    inventor, tables = Inventor(random.Random(seed), deck), {}
    for number in range(count):
        row = inventor.card(f"Invention {number}", 30 + number if number < starts else None).row()
        name = row.pop("name")
        tables[name] = {key: cell for key, cell in row.items() if cell not in (None, "")}
    return tables


def _with_inventions(name: str, count: int, seed: int) -> dict[str, Any]:
    keys = {**DUEL, "set": name}
    return {**keys, "cards": invented_cards(keys, count, seed, 2)}


SETS: dict[str, Callable[[], dict[str, Any]]] = {
    "written": lambda: {**DUEL, "card_file": str(WRITTEN)},
    "random_base": lambda: _with_inventions("base", 24, 1),
    "random_rebels": lambda: _with_inventions("rebel_vs_imperium", 40, 3),
    "held_out_base": lambda: _with_inventions("base", 24, 101),
    "held_out_rebels": lambda: _with_inventions("rebel_vs_imperium", 40, 103),
    "published": lambda: DUEL,
}


@click.command(help=__doc__)
@click.option("--set", "sets", type=click.Choice(list(SETS)), multiple=True)
@click.option("--training-games", type=click.IntRange(100), default=500_000, show_default=True)
@click.option("--games", type=click.IntRange(100), default=40_000, help="In each match.")
@click.option("--out", type=click.Path(path_type=Path), default="runs/invented", show_default=True)
@click.option("--jobs", type=click.IntRange(1), default=1, show_default=True)
def main(sets: tuple[str, ...], training_games: int, games: int, out: Path, jobs: int) -> None:
    for name in sets or SETS:
        keys, start = SETS[name](), time.process_time()
        training = simkit.train(keys, games=training_games, out=out / name, jobs=jobs, quiet=True)
        weights = training.weights
        minutes = (time.process_time() - start) / 60
        game, bot = load_scenario(keys).game, "expert:depth=0"
        shipped, tuned = (find_bot(b, game, Path())[1] for b in (bot, f"{bot}:weights={weights}"))
        match = play_match(game, shipped.make(), tuned, games, 2026)
        click.echo(
            f"{name}: the shipped net wins {match.rate:.1%} ({match.low:.1%} to {match.high:.1%})"
            f" against a copy that has now trained for {minutes:.1f} CPU-minutes"
        )


if __name__ == "__main__":
    main()
