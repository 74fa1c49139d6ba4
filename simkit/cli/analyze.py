"""`simkit analyze`."""

from pathlib import Path
from typing import Any

import click

from simkit.runs import defaults


@click.command("analyze")
@click.argument("position", metavar="POSITION.json")
@click.option("--seat", type=int, help="Whose decision, from 0.  [default: the first to come]")
@click.option(
    "--games", default=defaults.PLAYOUTS, show_default=True, help="Games after each option."
)
@click.option("--seed", default=defaults.SEED, show_default=True, help="Decides the hidden cards.")
@click.option("--jobs", type=int, help="Threads that play.  [default: one for each core]")
@click.option("--out", metavar="DIR", help="Also write the result there, as a page and as CSV.")
@click.option(
    "--bots",
    metavar="A,B,...",
    default=defaults.PLAYOUT_BOT,
    show_default=True,
    help="Who finishes the games, in seat order.",
)
def command(position: str, out: str | None, **options: Any) -> None:
    """Give each option's winning chance at the next decision of a position."""
    from simkit.lab.chances import analyze
    from simkit.report.experiments import options_table, page_folder, write_analysis
    from simkit.report.terminal import as_text

    folder = page_folder(out)
    analysis = analyze(Path(position), **options)
    click.echo(f"\n{analysis.position}\n\n{str(analysis.decision).capitalize()}\n")
    click.echo(as_text(options_table(analysis.options)))
    if folder:
        click.echo(f"\nThe page is {write_analysis(analysis, folder)}")
