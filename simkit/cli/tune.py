"""`simkit tune`."""

from typing import Any

import click

from simkit.cli.loading import loading
from simkit.cli.options import allow_code_option, jobs_option, seed_option
from simkit.runs import defaults


@click.command("tune")
@click.argument("study", metavar="STUDY.toml")
@click.option(
    "--games",
    type=int,
    help=f"The most for one candidate.  [default: the study's, or {defaults.TUNING_GAMES}]",
)
@seed_option
@jobs_option
@click.option("--out", metavar="DIR", help="[default: runs/study-NAME-HASH]")
@click.option(
    "--bots",
    metavar="A,B,...",
    help='Or, against the robot, a record such as "won 6 of 20 on medium".  '
    f"[default: the study's, or {defaults.TUNING_BOT}]",
)
@click.option(
    "--history",
    metavar="PATH",
    multiple=True,
    help="Your games against the robot, in place of the bots: a sheet, a text file, or a folder of"
    " games played at the terminal. Give it again for more.",
)
@click.option(
    "--second-bots",
    metavar="A,B,...",
    help="Who gives a second opinion.  [default: the study's, or the expert in each style]",
)
@allow_code_option
def command(study: str, **options: Any) -> None:
    """Sweep the values that a study lists, or find the smallest edit that reaches its target.

    The same command again resumes.
    """
    with loading():
        from simkit.report.tuning.page import tune

    result = tune(study, **options)
    click.echo(f"\n{result}\n\nThe report is {result.page}")
    if result.card:
        click.echo(f"The set-up card is {result.page.with_name('set_up.html')}\n\n{result.card}\n")
    if result.scenario:
        click.echo(f"The scenario is {result.scenario}")
    for offer in result.shortlist[1:]:
        click.echo(f"Another is {offer.scenario}")
