"""Whether a bot can play each style's opening, and whether it notices changed cards.

python -m benchmarks.blind_spots openings
python -m benchmarks.blind_spots cards
"""

import random
from pathlib import Path
from typing import Any

import click
import numpy as np
import polars as pl

import simkit
from simkit.analysis.stats.wilson import ALPHA, Floats
from simkit.core.game import Batch
from simkit.core.kernel.batch import Level
from simkit.lab.tournament.ratings import fixed_half_width
from simkit.runs.bots.seating import seat_bots
from simkit.runs.scenario import load_scenario

DUEL = {"players": 2, "advanced": True}
OPPONENT = "expert:depth=0"
OPENINGS = {
    "military": (
        "New Sparta",
        ["Space Marines", "Rebel Warrior Race", "Rebel Outpost", "Rebel Base"],
    ),
    "consume": (
        "Earth's Lost Colony",
        ["Gem World", "Spice World", "Artist Colony", "Consumer Markets"],
    ),
    "develop": (
        "Old Earth",
        ["Investment Credits", "Public Works", "Interstellar Bank", "Galactic Federation"],
    ),
}
CHANGED_CARDS = 20
CHANGED_AT_ONCE = 5
INVENTED = {
    "type": "development",
    "copies": 2,
    "cost": 3,
    "vp": 3,
    "develop": "cost -1",
    "settle": "cost -1",
    "produce": "gain 1 card",
}


def _play(scenario: dict[str, Any], bots: list[str], games: int) -> dict[str, pl.DataFrame]:
    """With no rotation, so that the first bot always has seat 0."""
    game = load_scenario(scenario).game
    batch = Batch(2026, 0, games, seat_bots(bots, game, Path()).entrants, level=Level.CARDS)
    return {name: pl.DataFrame(table) for name, table in game.play(batch).items()}


def _difference(values: Floats) -> str:
    mean, half_width = 100 * values.mean(), 100 * fixed_half_width(values, ALPHA)
    return f"{mean:+.1f} points ({mean - half_width:+.1f} to {mean + half_width:+.1f})"


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.option("--bot", default="expert", show_default=True)
@click.option("--games", type=click.IntRange(10), default=1000, show_default=True)
def openings(bot: str, games: int) -> None:
    """The bot and a style's own bot play that style's opening, on the same deals."""
    for style, (world, hand) in OPENINGS.items():
        scenario = {**DUEL, "seats": {0: {"start_world": world, "hand": hand}}}
        own, styled = (
            _play(scenario, [player, OPPONENT], games)["players"].filter(seat=0)["win"].to_numpy()
            for player in (bot, f"heuristic:style={style}")
        )
        rates = f"{bot} wins {own.mean():.1%}, the style {styled.mean():.1%}"
        click.echo(f"{style}: {rates}; {_difference(own - styled)}")


def _placed(cards: pl.DataFrame, name: str, games: int) -> Floats:
    """For each game, the share of the seats that placed a card."""
    rows = cards.filter(pl.col("round_placed").is_not_null(), card=name)
    return np.bincount(rows["game_id"].to_numpy(), minlength=games) / DUEL["players"]


@main.command()
@click.option("--bot", default="expert", show_default=True)
@click.option("--games", type=click.IntRange(10), default=1000, show_default=True)
def cards(bot: str, games: int) -> None:
    """Cards drawn at random are made 2 cheaper or worth 2 more, a few at a time."""
    rows = [row for row in simkit.listing("cards") if row["start_world"] is None]
    edits = {}
    for number, row in enumerate(random.Random(0).sample(rows, CHANGED_CARDS)):
        six_cost = row["type"] == "development" and row["cost"] == 6
        cheaper = number % 2 and row["cost"] >= 2 and not six_cost
        edits[row["name"]] = {"cost": row["cost"] - 2} if cheaper else {"vp": row["vp"] + 2}
    printed = _play(DUEL, [bot], games)["cards"]
    for first in range(0, CHANGED_CARDS, CHANGED_AT_ONCE):
        group = dict(list(edits.items())[first : first + CHANGED_AT_ONCE])
        changed = _play({**DUEL, "cards": group}, [bot], games)["cards"]
        for name, edit in group.items():
            before, after = _placed(printed, name, games), _placed(changed, name, games)
            shares = f"placed by {before.mean():.1%} of seats, then {after.mean():.1%}"
            click.echo(f"{name} {edit}: {shares}; {_difference(after - before)}")
    seen = _play({**DUEL, "cards": {"Invented": INVENTED}}, [bot], games)["cards"]
    shares_seen = seen.group_by("card").agg(placed=pl.col("round_placed").is_not_null().mean())
    ranked = shares_seen.filter(pl.col("card").is_in(["Invented", *(row["name"] for row in rows)]))
    ranked = ranked.sort("placed", descending=True).with_row_index("rank", 1)
    rank, _, share = ranked.filter(card="Invented").row(0)
    click.echo(f"An invented card: placed by {share:.1%} of the seats that saw it, rank {rank}")


if __name__ == "__main__":
    main()
