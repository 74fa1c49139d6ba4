"""How many times fewer games a paired comparison needs than two independent runs.

    python -m benchmarks.pairing --bots expert:depth=0 --cards 10

Each edit is compared with the 4-player base game. The cards to edit are drawn at random.
"""

import random
import statistics
import tempfile
from pathlib import Path
from typing import Any

import click
import polars as pl

import simkit
from simkit.analysis.dataset.sample import Sample
from simkit.lab.compare import compare_samples

ADDED = {"type": "world", "cost": 2, "vp": 1, "kind": "Rare", "goods": "windfall"}
MEASURES = {
    "start worlds' win rates": (pl.col("table") == "start_worlds")
    & (pl.col("measure") == "win_rate"),
    "rounds": pl.col("measure") == "rounds",
    "the card's effect": (pl.col("detail") == "any") & pl.col("edited"),
}


def _edits(count: int, seed: int) -> dict[str, list[dict[str, Any]]]:
    cards = simkit.listing("cards")
    drawn = random.Random(seed).sample(
        [c for c in cards if c["start_world"] is None and c["cost"]], count
    )
    worlds = [card for card in cards if card["start_world"] is not None][: count // 2]
    return {
        "a card worth 1 more": [{c["name"]: {"vp": c["vp"] + 1}} for c in drawn],
        "a card costing 1 less": [{c["name"]: {"cost": c["cost"] - 1}} for c in drawn],
        "a start world worth 1 more": [{c["name"]: {"vp": c["vp"] + 1}} for c in worlds],
        "an added card": [{f"Trial World {number}": ADDED} for number in range(2)],
    }


@click.command(help=__doc__)
@click.option("--bots", default="expert:depth=0", show_default=True)
@click.option("--games", default=2000, show_default=True)
@click.option("--cards", default=10, show_default=True)
@click.option("--seed", default=2026, show_default=True)
@click.option("--jobs", type=int)
def main(cards: int, **options: Any) -> None:
    def play(edits: dict[str, Any], out: Path) -> Sample:
        run = simkit.run({"cards": edits}, out=out, log="cards", quiet=True, **options)
        return Sample(run._only_part())

    with tempfile.TemporaryDirectory() as scratch:
        base = play({}, Path(scratch, "base"))
        for kind, edits in _edits(cards, options["seed"]).items():
            gains: dict[str, list[float]] = {name: [] for name in MEASURES}
            for number, edit in enumerate(edits):
                found = compare_samples(
                    Path(), base, play(edit, Path(scratch, f"{kind} {number}")), 2
                )
                frame = found.differences.with_columns(edited=pl.col("subject").is_in(list(edit)))
                for name, rows in MEASURES.items():
                    if values := frame.filter(rows)["pairing_gain"].drop_nulls().to_list():
                        gains[name].append(statistics.harmonic_mean(values))
            for name, values in gains.items():
                if values:
                    middle, span = (
                        statistics.median(values),
                        f"{min(values):.1f} to {max(values):.1f}",
                    )
                    click.echo(f"{kind}, {name}: median {middle:.1f}x ({span})")


if __name__ == "__main__":
    main()
