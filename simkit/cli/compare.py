"""`simkit compare`."""

from typing import Any

import click

from simkit.cli.loading import loading
from simkit.cli.options import (
    allow_code_option,
    jobs_option,
    log_option,
    seed_option,
    threshold_option,
)
from simkit.runs import defaults


@click.command("compare")
@click.argument("a")
@click.argument("b")
@click.option(
    "--games",
    type=int,
    help=f"Games of each.  [default: {defaults.GAMES}; with --precision, at most "
    f"{defaults.MOST_COMPARED_GAMES}]",
)
@click.option(
    "--precision",
    type=float,
    metavar="POINTS",
    help="Stop once the differences in start worlds' win rates, and in changed cards' effects, "
    "are known to within this.",
)
@threshold_option
@seed_option
@jobs_option
@click.option("--out", metavar="DIR", help="[default: runs/comparison-A-B-HASH]")
@click.option("--bots", metavar="A,B,...", help="For both.  [default: each scenario's]")
@allow_code_option
@log_option(defaults.COMPARING_LOG)
@click.option(
    "--paired/--unpaired", default=True, show_default=True, help="Unpaired, B takes the next seed."
)
def command(a: str, b: str, **options: Any) -> None:
    """Play the scenarios A and B on the same deals, and give the difference in every measure.

    A and B may instead be the folders of two runs. The same command again resumes.
    """
    with loading():
        from simkit.report.comparison.page import compare

    result = compare(a, b, **options)
    click.echo(f"\n{result}\n\nThe report is {result.page}")
