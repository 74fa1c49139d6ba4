"""What each of the expert's styles costs against its plain policy, and what it builds.

python -m benchmarks.styles --games 10000
"""

from pathlib import Path

import click
import polars as pl

from simkit.core.kernel.batch import Level
from simkit.lab.matches import CHALLENGER, play_match
from simkit.runs.bots.seating import find_bot
from simkit.runs.scenario import load_scenario

SETS = (
    "base",
    "gathering_storm",
    "rebel_vs_imperium",
    "brink_of_war",
    "alien_artifacts",
    "xeno_invasion",
)
WITH_GOALS = SETS[1:4]
STYLES = ("plain", "military", "consume", "develop")


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(100), default=10_000, show_default=True)
@click.option("--set", "sets", type=click.Choice(SETS), multiple=True)
@click.option("--bot", default="expert:depth=0", show_default=True)
def main(games: int, sets: tuple[str, ...], bot: str) -> None:
    for name in sets or SETS:
        keys = {"set": name, "players": 2, "advanced": True, "goals": name in WITH_GOALS}
        game = load_scenario(keys).game
        cards = pl.DataFrame(game.listing("cards")).select("type", "cost", card="name")
        for style in STYLES:
            styled, plain = (find_bot(b, game, Path())[1] for b in (f"{bot}:style={style}", bot))
            match = play_match(game, styled.make(), plain, games, 2026, Level.CARDS)
            own = match.tables["players"].filter(bot=CHALLENGER)
            held = match.tables["cards"].filter("in_tableau").join(own, ["game_id", "seat"])
            held = held.with_columns(pl.col("card").cast(pl.String)).join(cards, "card")
            large = held.filter(pl.col("cost") >= 5, type="military world").height
            click.echo(
                f"{name}, {style}: wins {match.rate:.1%} ({match.low:.1%} to {match.high:.1%});"
                f" {large / match.games:.2f} large worlds,"
                f" {held.filter(type='development').height / match.games:.1f} developments,"
                f" {own['chip_vp'].to_numpy().mean():.1f} chips"
            )


if __name__ == "__main__":
    main()
