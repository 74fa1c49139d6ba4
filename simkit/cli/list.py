"""`simkit list`."""

import sys
import textwrap
from typing import Any

import click

from simkit.cli.output import format_option, print_rows


def _entry(row: dict[str, Any]) -> str:
    """A wording, as a short paragraph: side by side, its columns would not fit a terminal."""
    lines = [f"{row['meaning']} Such as: {row['example']}", f"Under: {row['column']}"]
    indented = (textwrap.indent(textwrap.fill(line, 96), "    ") for line in lines)
    return "\n".join([f"{row.get('part', 'effect')}: {row['wording']}", *indented])


@click.command("list")
@click.argument("topic", metavar="scenarios|bots|cards|goals|powers|counts")
@click.argument("scenario", required=False)
@format_option
def command(topic: str, scenario: str | None, form: str) -> None:
    """List what simkit has, or the cards or goals of one SCENARIO.

    Without a scenario, the cards are the base game's and the goals are those of every set.
    Counts set the tiles of New Frontiers beside the rulebook's tables.
    """
    from simkit.runs.listing import listing
    from simkit.runs.scenario import load_scenario

    if (topic, form) == ("cards", "csv") and scenario is not None:
        rows = load_scenario(scenario).game.card_sheet()
    else:
        rows = listing(topic, scenario)
    if (topic, form) == ("powers", "table") and sys.stdout.isatty():
        click.echo("\n".join(map(_entry, rows)))
    elif rows or form == "json":
        print_rows(list(rows[0]) if rows else [], [list(row.values()) for row in rows], form)
    else:
        click.echo(f"There are no {topic} in {scenario or 'this installation'}.", err=True)
