"""`simkit run`."""

from typing import Any

import click

from simkit.cli.loading import loading
from simkit.cli.options import allow_code_option, jobs_option, log_option, seed_option
from simkit.runs import defaults


@click.command("run")
@click.argument("scenario")
@click.option("--games", default=defaults.GAMES, show_default=True, help="Games in the whole run.")
@seed_option
@jobs_option
@click.option("--out", metavar="DIR", help="The run's folder.  [default: runs/SCENARIO-HASH]")
@click.option(
    "--bots",
    metavar="A,B,...",
    help="Names or file.py:Class, each with any :key=value.  [default: the scenario's]",
)
@allow_code_option
@log_option(defaults.LOG)
@click.option("--shard", metavar="I/N", help="Play only slice I of N, as one task of a job array.")
@click.option("--report", is_flag=True, help="Write the balance report afterwards.")
def command(scenario: str, report: bool, **options: Any) -> None:
    """Play SCENARIO, a bundled name or a TOML file.

    The same command again resumes the run, and a larger --games extends it.
    """
    with loading():
        from simkit.runs.runner import play_run

    folder = play_run(scenario, **options)

    from simkit.analysis.run import Run
    from simkit.analysis.summary import summary

    run = Run(folder)
    click.echo(f"\n{summary(run)}")
    if report:
        from simkit.report.balance.page import balance

        found = balance(run)
        click.echo(f"\n{found}\n\nThe report is {found.write()}")
