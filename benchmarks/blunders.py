"""Counts, from the log, the games that stall and the payments that bring nothing.

    python -m benchmarks.blunders stalls --games 1000000
    python -m benchmarks.blunders payments --games 10000

Temporary Military is for nothing if, in that phase, its buyer then places no world and has declared
no takeover; or if it is bought in defense of a world that is then lost.
"""

from pathlib import Path
from typing import Any

import click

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


def _kept_its_world(run: simkit.Run, game_id: int, step: int) -> bool:
    """A seat can defend one world, and in the same round lose another."""
    state: Any = run.state(game_id, step)
    attempt = state.observation().takeovers[state._table.takeovers_resolved]
    held = run.cards.filter(game_id=game_id, seat=attempt.defender, card=attempt.world)
    return bool(held.collect()["in_tableau"].any())


def _payments(games: int, out: Path, **options: Any) -> None:
    run = simkit.run(TAKEOVERS, games=games, out=out / "payments", log="decisions", **options)
    bought = run.sql("""
        WITH picks AS (
            SELECT *, max(step) FILTER (kind = 'extra_world' OR chosen LIKE 'use:%another%')
                OVER (PARTITION BY game_id, seat, round, phase) AS last_placing
            FROM decisions
        )
        SELECT game_id, step, kind, CASE kind WHEN 'defend' THEN worlds_lost > 0
            ELSE takeovers_declared = 0 AND coalesce(last_placing, 0) < step END AS suspect
        FROM picks JOIN rounds USING (game_id, seat, round)
        WHERE kind IN ('settle_power', 'defend') AND chosen LIKE 'use:%for military +%'
    """)
    wasted = sum(
        kind != "defend" or not _kept_its_world(run, game_id, step)
        for game_id, step, kind, _ in bought.filter("suspect").rows()
    )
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
