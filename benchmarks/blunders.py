"""Counts, from the log alone, the games that stall and the payments that bring nothing.

    python -m benchmarks.blunders stalls --games 1000000
    python -m benchmarks.blunders payments --games 10000

Temporary Military is for nothing if, in that phase, its buyer then places no world and has declared
no takeover; or if it is bought in defense of a world that is then lost.
"""

from pathlib import Path
from typing import Any

import click
import polars as pl

import simkit

STALLING = ("base", "two_player_advanced", "gathering_storm", "brink_of_war")
TAKEOVERS = {"set": "brink_of_war", "players": 3, "goals": True, "takeovers": True}


def _stalls(games: int, out: Path, **options: Any) -> None:
    for name in STALLING:
        run = simkit.run(name, games=games // len(STALLING), out=out / name, log="games", **options)
        played = run.games.collect()
        cut = (played["end_reason"] == "round_limit").sum()
        longest = played["rounds"].to_numpy().max()
        click.echo(f"{name}: {cut} of {len(played):,} reach the limit; the longest has {longest}")


def _payments(games: int, out: Path, **options: Any) -> None:
    run = simkit.run(TAKEOVERS, games=games, out=out / "payments", log="decisions", **options)
    bought = run.sql("""
        WITH picks AS (
            SELECT *, max(step) FILTER (kind = 'extra_world' OR chosen LIKE 'use:%another%')
                OVER (PARTITION BY game_id, seat, round, phase) AS last_placing
            FROM decisions
        )
        SELECT kind, CASE kind WHEN 'defend' THEN worlds_lost > 0
            ELSE takeovers_declared = 0 AND coalesce(last_placing, 0) < step END AS wasted
        FROM picks JOIN rounds USING (game_id, seat, round)
        WHERE kind IN ('settle_power', 'defend') AND chosen LIKE 'use:%for military +%'
    """)
    wasted = bought.filter(pl.col("wasted")).height
    click.echo(f"{wasted} of {len(bought):,} payments for Military after placing are for nothing")


@click.command(help=__doc__)
@click.argument("what", type=click.Choice(["stalls", "payments"]))
@click.option("--games", type=click.IntRange(4), default=10_000, show_default=True)
@click.option("--bots", default="expert:depth=0", show_default=True)
@click.option("--jobs", type=int)
@click.option("--out", type=click.Path(path_type=Path), default="runs/blunders", show_default=True)
def main(what: str, games: int, out: Path, **options: Any) -> None:
    (_stalls if what == "stalls" else _payments)(games, out, quiet=True, **options)


if __name__ == "__main__":
    main()
