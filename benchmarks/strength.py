"""One seat of a bot against a field of each of some others, in three set-ups.

    python -m benchmarks.strength expert heuristic heuristic:style=military --games 1200

The runs are kept under --out, so the same command resumes, and more games extend them.
"""

import re
from pathlib import Path
from typing import Any

import click

import simkit
from simkit.analysis.summary import standings

SETUPS: dict[str, dict[str, Any]] = {
    "2p-advanced": {"players": 2, "advanced": True},
    "4p": {"players": 4},
    "3p-brink": {"players": 3, "set": "brink_of_war", "goals": True, "takeovers": True},
}


@click.command(help=__doc__)
@click.argument("bot")
@click.argument("fields", nargs=-1, required=True)
@click.option("--games", type=click.IntRange(12), default=1200, show_default=True)
@click.option("--setup", "setups", type=click.Choice(list(SETUPS)), multiple=True)
@click.option("--seed", default=2026, show_default=True)
@click.option("--jobs", type=int)
@click.option("--out", type=click.Path(path_type=Path), default="runs/strength", show_default=True)
def main(
    bot: str,
    fields: tuple[str, ...],
    games: int,
    setups: tuple[str, ...],
    out: Path,
    **options: Any,
) -> None:
    for field in fields:
        for name in setups or SETUPS:
            seats = SETUPS[name]["players"]
            run = simkit.run(
                SETUPS[name],
                bots=[bot, *[field] * (seats - 1)],
                games=games - games % seats,
                out=out / re.sub(r"[^\w.=-]+", "_", f"{name}-{bot}-vs-{field}"),
                log="games",
                quiet=True,
                **options,
            )
            results = {standing.name: standing for standing in standings(run, "bot")}
            own, (low, high) = results[bot], results[bot].interval()
            click.echo(
                f"{bot} against {field}, {name}: wins {own.rate:.1%} of {own.seats:,}, "
                f"{seats * own.rate:.2f}x ({seats * low:.2f} to {seats * high:.2f}), "
                f"by {own.score - results[field].score:+.1f} points"
            )


if __name__ == "__main__":
    main()
