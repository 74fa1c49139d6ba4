"""`simkit sql`."""

import functools
import signal

import click

from simkit.cli.output import format_option, print_rows


# A query may begin with a comment, which looks like an option.
@click.command("sql", context_settings={"ignore_unknown_options": True})
@click.argument("folder", metavar="DIR")
@click.argument("query")
@format_option
def command(folder: str, query: str, form: str) -> None:
    """Run a DuckDB QUERY on the run in DIR.

    The tables are card_info, games, players, goals, cards, rounds and decisions.
    """
    from simkit.analysis.run import Run

    # DuckDB can be deaf to Python's handler for minutes, and a query leaves nothing to tidy up.
    handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
    click.get_current_context().call_on_close(
        functools.partial(signal.signal, signal.SIGINT, handler)
    )
    with Run(folder)._warn_if_partial()._rows(query) as (columns, rows):
        if columns:
            print_rows(columns, rows, form, missing="NULL")
