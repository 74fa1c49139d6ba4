"""`simkit difficulty`."""

from typing import Any

import click

from simkit.cli.loading import loading
from simkit.cli.options import jobs_option, seed_option
from simkit.runs import defaults


@click.command("difficulty")
@click.argument("scenario", default="solitaire")
@click.option("--bots", metavar="A,B,...", default=defaults.DIFFICULTY_BOTS, show_default=True)
@click.option("--levels", metavar="A,B,...", help="[default: easy,medium,hard]")
@click.option(
    "--games", default=defaults.DIFFICULTY_GAMES, show_default=True, help="For each bot and level."
)
@seed_option
@jobs_option
@click.option("--out", metavar="DIR", help="[default: runs/difficulty-SCENARIO-HASH]")
def command(scenario: str, **options: Any) -> None:
    """Show how hard the robot of a solitaire SCENARIO is, by start world, level and bot.

    The same command again resumes.
    """
    with loading():
        from simkit.report.difficulty.page import difficulty

    result = difficulty(scenario, **options)
    click.echo(f"\n{result}\n\nThe report is {result.page}")
