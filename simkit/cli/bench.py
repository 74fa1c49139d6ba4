"""`simkit bench`."""

import click


@click.command("bench")
@click.option("--repeats", default=5, show_default=True, help="The best of these counts.")
@click.option("--bots", metavar="A,B,...", help="Time each of these beside that program's AI.")
def command(repeats: int, bots: str | None) -> None:
    """Time games on one core, Parquet included, beside Keldon Jones's C program.

    It takes about 5 seconds a repeat. Run it on an idle machine.
    """
    from simkit.analysis.speed import speed_table
    from simkit.runs.bench import bench

    click.echo(speed_table(bench(repeats, bots=bots)))
