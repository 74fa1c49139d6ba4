"""`simkit bench`."""

import click

_COLUMNS = ["game", "bot", "log", "games/s", "rounds/s", "bytes/game"]


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


@click.command("bench")
@click.option("--repeats", default=5, show_default=True, help="The best of these counts.")
@click.option("--bots", metavar="A,B,...", help="Time each of these, in place of the engine.")
def command(repeats: int, bots: str | None) -> None:
    """Time games on one core, Parquet included, and print a checksum of their picks.

    It takes about 4 seconds a repeat. Run it on an idle machine.
    """
    from simkit.analysis.text_table import text_table
    from simkit.runs.bench import bench

    result = bench(repeats, bots=bots)
    rows = [
        [case.name, case.bot, case.log, *map(_figure, figures)]
        for case in result.timings
        for figures in [(case.games_per_second, case.rounds_per_second, case.bytes_per_game)]
    ]
    click.echo(text_table(_COLUMNS, rows, range(3, len(_COLUMNS))))
    click.echo(f"\nChecksum: {result.checksum}")
