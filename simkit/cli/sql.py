"""`simkit sql`."""

import click

from simkit.cli.output import format_option, print_rows


@click.command("sql")
@click.argument("folder", metavar="DIR")
@click.argument("query")
@format_option
def command(folder: str, query: str, form: str) -> None:
    """Run a DuckDB QUERY on the run in DIR.

    The tables are card_info, games, players, goals, cards, rounds and decisions.
    """
    from simkit.analysis.run import Run

    with Run(folder)._rows(query) as (columns, rows):
        if columns:
            print_rows(columns, rows, form, missing="NULL")
