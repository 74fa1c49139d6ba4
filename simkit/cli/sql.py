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

    with Run(folder)._query(query) as result:
        if result is not None:
            print_rows(result.columns, iter(result.fetchone, None), form, missing="NULL")
