"""`simkit tournament`."""

from typing import Any

import click

from simkit.cli.loading import loading
from simkit.cli.options import allow_code_option, jobs_option, log_option, seed_option
from simkit.runs import defaults


@click.command("tournament")
@click.argument("scenario")
@click.option("--bots", metavar="A,B,...", help="Two or more.  [default: the scenario's]")
@click.option(
    "--games",
    default=defaults.TOURNAMENT_GAMES,
    show_default=True,
    help="The most games of one bot in a field of another.",
)
@seed_option
@jobs_option
@click.option("--out", metavar="DIR", help="[default: runs/tournament-SCENARIO-HASH]")
@allow_code_option
@log_option("games")
@click.option(
    "--stop-early/--no-stop-early",
    default=True,
    show_default=True,
    help="Stop a pairing once it is clear which bot is stronger.",
)
def command(scenario: str, **options: Any) -> None:
    """Play each bot against each other on the same deals of SCENARIO, and rate them.

    The same command again resumes, and a larger --games goes on with what is not yet clear.
    """
    with loading():
        from simkit.lab.tournament.round_robin import tournament
        from simkit.report.parts.results import wrapped
        from simkit.report.parts.terminal import as_text, notice_text
        from simkit.report.tournament.answer import who_is_stronger
        from simkit.report.tournament.page import (
            RATINGS_NOTE,
            sweep_note,
            tournament_tables,
            write_tournament,
        )

    result = tournament(scenario, **options)
    click.echo(notice_text(result.notice), nl=False)
    click.echo("\n" + "\n\n".join(map(wrapped, who_is_stronger(result))))
    for table in tournament_tables(result):
        click.echo(f"\n{as_text(table)}")
    for note in [RATINGS_NOTE, *sweep_note(result)]:
        click.echo(f"\n{wrapped(note)}")
    click.echo(f"\nThe report is {write_tournament(result)}")
