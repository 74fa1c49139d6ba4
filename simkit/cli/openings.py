"""`simkit openings`."""

from typing import Any

import click

from simkit.cli.loading import loading
from simkit.cli.options import allow_code_option, jobs_option, seed_option
from simkit.runs import defaults


@click.command("openings")
@click.argument("scenario", default="base")
@click.option("--round", default=1, show_default=True, help="In which the action is forced.")
@click.option("--seat", default=0, show_default=True, help="Whose action is forced.")
@click.option("--actions", metavar="A,B,...", help="Those to compare.  [default: each plain one]")
@click.option(
    "--games", default=defaults.OPENINGS_GAMES, show_default=True, help="For each action."
)
@seed_option
@jobs_option
@click.option("--out", metavar="DIR", help="[default: runs/openings-SCENARIO-HASH]")
@click.option(
    "--bots", metavar="A,B,...", help=f"[default: the scenario's, or {defaults.OPENINGS_BOT}]"
)
@allow_code_option
def command(scenario: str, **options: Any) -> None:
    """Find the best action for each start world of SCENARIO, by forcing each on the same deals.

    The same command again resumes, and more --games extend it.
    """
    with loading():
        from simkit.report.openings.page import openings

    result = openings(scenario, **options)
    click.echo(f"\n{result}\n\nThe report is {result.page}")
