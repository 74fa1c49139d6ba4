"""`simkit run`."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from simkit.cli.loading import loading
from simkit.cli.options import allow_code_option, jobs_option, log_option, seed_option
from simkit.runs import defaults


def _advise(source: str, folder: Path, game_id: int) -> None:
    from simkit.core.terminal import say
    from simkit.lab.next_game import advice, replay_command

    click.echo(f"\nTo read the whole game again:\n  {replay_command(folder, game_id)}")
    lines, next_command = advice(source, folder, game_id)
    say("", *lines)
    if next_command:
        click.echo(f"  {next_command}")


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

    folder = play_run(scenario, after_game=partial(_advise, scenario), **options)

    from simkit.analysis.run import Run
    from simkit.analysis.summary import summary
    from simkit.runs.storage.saved_games import saved_ids

    run = Run(folder)
    # A person has been told of each game, and plays too few for any rate.
    if not saved_ids(folder):
        click.echo(f"\n{summary(run)}")
    if report:
        from simkit.report.balance.page import balance

        found = balance(run)
        click.echo(f"\n{found}\n\nThe report is {found.write()}")
