"""`simkit report`."""

import click

from simkit.cli.options import threshold_option


@click.command("report")
@click.argument("folder", metavar="DIR")
@threshold_option
def command(folder: str, threshold: float) -> None:
    """Write DIR/report/index.html, and each of its tables beside it as CSV."""
    from simkit.analysis.run import Run

    run = Run(folder)._warn_if_partial()

    from simkit.report.balance.page import balance

    report = balance(run, threshold=threshold)
    page = report.write()
    click.echo(f"{report}\n", err=True)
    click.echo(page)
