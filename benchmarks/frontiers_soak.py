"""Random games of New Frontiers, with the invariants tested at every decision.

    python -m benchmarks.frontiers_soak --games 1000000

Batches take turns through the player counts and set-ups. It fails if any power never fires.
"""

import itertools
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from simkit.core.bot import Entrant
from simkit.core.game import Batch
from simkit.core.kernel.batch import Level
from simkit.frontiers.game import NewFrontiers
from simkit.frontiers.kernel import batch as kernel
from simkit.frontiers.kernel.rules import MAX_TILE_POWERS
from simkit.frontiers.powers.wordings import WORDINGS
from simkit.frontiers.tiles.tile import TILES
from simkit.frontiers.tiles.tile_set import stand_in_tiles
from simkit_bots.random_bot import RandomBot

SET_UPS: list[dict[str, Any]] = [
    {"players": players, **keys}
    for players in range(2, 6)
    for keys in ({"goals": True}, {}, {"first_game": True})
]


def _random_edits(rng: random.Random) -> Iterator[tuple[str, dict[str, Any]]]:
    for tile in stand_in_tiles():
        cells: dict[str, Any] = {
            "cost": rng.randrange(4),
            "copies": int(rng.random() < 0.9 or bool(tile.home)),
        }
        for wording in rng.sample(WORDINGS, 4):
            amounts = str.maketrans("123", "".join(rng.choices("1129", k=3)))
            text = wording.example
            for example in (text.translate(amounts), text):
                trial = cells | {rng.choice(wording.timings).name.lower(): example}
                try:
                    TILES.read(tile.row() | trial)
                except ValueError:
                    continue
                cells = trial
                break
        yield tile.name, cells


def random_tiles(seed: int) -> dict[str, Any]:
    """A scenario's keys, in which every tile has new powers and the endings are far off."""
    rng = random.Random(seed)
    house = {"colonies_end": 12, "spaces_end": 20, "world_limit": rng.choice([2, 9, 16])}
    pools = {"chip_pool": 1000, "colonist_pool": rng.choice([30, 1000])}
    return {"cards": dict(_random_edits(rng)), "house": house | pools}


def soak(games: int, per_batch: int, random_powers: bool = False) -> set[tuple[str, str]]:
    """Returns each tile and power that never fired. A broken invariant raises `EngineError`."""
    powers, fired = set(), set()
    for first, keys in zip(range(0, games, per_batch), itertools.cycle(SET_UPS), strict=False):
        game = NewFrontiers.from_settings(
            keys | (random_tiles(first) if random_powers else {}), Path()
        )
        bots, record = [Entrant("random", RandomBot)] * game.players, kernel.Batch()
        count = min(per_batch, games - first)
        game.play_on_record(Batch(1, first, count, bots, level=Level.CARDS, checking=True), record)
        for number, tile in game.variant.catalog.numbered.items():
            for slot, power in enumerate(tile.powers, start=number * MAX_TILE_POWERS):
                powers.add((tile.name, power.text))
                if record.journal.fired[slot]:
                    fired.add((tile.name, power.text))
    return powers - fired


@click.command(help=__doc__)
@click.option("--games", default=100_000, show_default=True)
@click.option("--per-batch", default=2000, show_default=True)
@click.option("--random-powers", is_flag=True, help="New tiles for each batch. Not all need fire.")
def main(games: int, per_batch: int, random_powers: bool) -> None:
    idle = soak(games, per_batch, random_powers)
    click.echo(f"{games:,} games broke no invariant; {len(idle)} powers never fired.")
    if idle and not random_powers:
        raise click.ClickException(", ".join(f"{tile}: {text}" for tile, text in sorted(idle)))


if __name__ == "__main__":
    main()
