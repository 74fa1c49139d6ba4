"""`simkit review`."""

from collections.abc import Callable
from typing import Any

import click

from simkit.cli.loading import loading
from simkit.cli.options import allow_code_option, jobs_option, seed_option
from simkit.runs import defaults


@click.command("review")
@click.argument("scenario")
@click.option(
    "--against",
    metavar="SCENARIO",
    help="What to judge it by.  [default: the same, with the published cards]",
)
@click.option("--watch", is_flag=True, help="Review it again whenever it or its sheet is saved.")
@click.option(
    "--games",
    type=int,
    help="The most for one run; the rest of the work scales with it."
    f"  [default: {defaults.REVIEW_GAMES:,} for one card, and more for several]",
)
@seed_option
@jobs_option
@click.option("--out", metavar="DIR", help="[default: runs/review-SCENARIO-HASH]")
@click.option(
    "--bots", metavar="A,B,...", help=f"[default: the scenario's, or {defaults.REVIEW_BOT}]"
)
@allow_code_option
def command(scenario: str, watch: bool, out: str | None, **options: Any) -> None:
    """Judge each new or changed card, start world and goal of SCENARIO, and suggest edits.

    Each is too strong, in range, dead or unclear. The same command again resumes.
    """
    with loading():
        from simkit.lab.review import watch as watching
        from simkit.lab.review.experiment import Request
        from simkit.report.review.page import review_of
        from simkit.runs.progress import Reporter

    request, reporter = Request(**options).checked(), Reporter(quiet=False)

    def work(check: Callable[[], None]) -> None:
        result = review_of(scenario, request, out, reporter, check)
        click.echo(f"\n{result}")
        if result.page:
            click.echo(f"\nThe report is {result.page}")

    if watch:
        watching.watch([scenario, *filter(None, [options["against"]])], work, reporter)
    work(lambda: None)
