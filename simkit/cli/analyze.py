"""`simkit analyze`."""

from pathlib import Path
from typing import Any

import click

from simkit.cli.loading import loading
from simkit.cli.options import playout_options
from simkit.runs import defaults


@click.command("analyze")
@click.argument("position", metavar="POSITION.json")
@click.option("--seat", type=int, help="Whose decision, from 0.  [default: the first to come]")
@playout_options(defaults.PLAYOUTS)
def command(position: str, out: str | None, **options: Any) -> None:
    """Give each option's winning chance at the next decision of a position."""
    show_analysis(Path(position), out, **options)


def show_analysis(position: Path | str, out: str | None = None, **options: Any) -> None:
    """Of a position's file, or of its text."""
    with loading():
        from simkit.lab.chances import analyze
        from simkit.report.chances.page import options_table, page_folder, write_analysis
        from simkit.report.parts.terminal import as_text, notice_text

    folder = page_folder(out)
    analysis = analyze(position, **options)
    click.echo(notice_text(analysis.notice), nl=False)
    click.echo(f"\n{analysis.position}\n\n{str(analysis.decision).capitalize()}\n")
    click.echo(as_text(options_table(analysis.options)))
    if folder:
        click.echo(f"\nThe page is {write_analysis(analysis, folder)}")
