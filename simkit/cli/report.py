"""`simkit report`."""

import click

from simkit.cli.loading import loading
from simkit.cli.options import threshold_option


@click.command("report")
@click.argument("folder", metavar="DIR")
@threshold_option
@click.option("--out", metavar="DIR", help="The report's folder.  [default: DIR/report]")
def command(folder: str, threshold: float, out: str | None) -> None:
    """Write DIR/report/index.html, and each of its tables beside it as CSV."""
    with loading():
        from simkit.analysis.run import Run

    run = Run(folder)

    with loading():
        from simkit.report.balance.page import balance

    report = balance(run, threshold=threshold)
    page = report.write(out)
    click.echo(f"{report}\n", err=True)
    click.echo(page)
