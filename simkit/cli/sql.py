"""`simkit sql`."""

import os
from concurrent.futures import ThreadPoolExecutor, wait

import click

from simkit.cli.group import INTERRUPTED
from simkit.cli.loading import loading
from simkit.cli.output import format_option, print_rows


# A query may begin with a comment, which looks like an option.
@click.command("sql", context_settings={"ignore_unknown_options": True})
@click.argument("folder", metavar="DIR")
@click.argument("query")
@format_option
def command(folder: str, query: str, form: str) -> None:
    """Run a DuckDB QUERY on the run in DIR.

    The tables are card_info, games, players, goals, cards, rounds and decisions; and after
    `simkit annotate`, events and situations.
    """
    with loading():
        from simkit.analysis.dataset.database import Database
        from simkit.analysis.run import Run

    run = Run(folder)._warn_if_partial()
    database = Database()

    def print_result() -> None:
        with run._rows(query, database) as (columns, rows):
            if columns:
                print_rows(columns, rows, form, missing="NULL")

    # DuckDB can be deaf to Ctrl-C for minutes, so this thread only waits.
    with ThreadPoolExecutor(1) as pool:
        try:
            query_done = pool.submit(print_result)
            # On Windows, Ctrl-C cannot end a wait that has no time limit.
            while not wait([query_done], timeout=0.1).done:
                pass
            query_done.result()
        except KeyboardInterrupt:
            database.remove_scratch()
            os._exit(INTERRUPTED)
