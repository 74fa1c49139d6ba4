"""`simkit annotate`."""

from typing import Any

import click

from simkit.cli.loading import loading
from simkit.core.shell import quoted


@click.command("annotate")
@click.argument("folder", metavar="DIR")
@click.option("--games", type=int, help="Only the run's first so many.  [default: all]")
@click.option("--jobs", type=int, help="Cores that work.  [default: all]")
@click.option("--events-only", is_flag=True, help="Leave out situations, which takes far longer.")
@click.option("--weights", metavar="FILE", help="For the expert that judges.  [default: its own]")
@click.option("--afresh", is_flag=True, help="Replace what was annotated before.")
def command(folder: str, **options: Any) -> None:
    """Replay the run in DIR from its stored picks, and add the tables events and situations."""
    with loading():
        from simkit.lab.annotate import annotate

    annotate(folder, **options)
    click.echo(f"To see what they show: simkit report {quoted(folder)}")
