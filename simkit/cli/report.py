"""`simkit report`."""

import click


@click.command("report")
@click.argument("folder", metavar="DIR")
def command(folder: str) -> None:
    """Write DIR/report/index.html, and each of its tables beside it as CSV."""
    from simkit.analysis.run import Run

    run = Run(folder)

    from simkit.report.page import write_report

    click.echo(write_report(run))
