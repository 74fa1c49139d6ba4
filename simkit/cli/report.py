"""`simkit report`."""

import gc
import os

import click

from simkit.cli.loading import loading
from simkit.cli.options import threshold_option


@click.command("report")
@click.argument("folder", metavar="DIR")
@threshold_option
@click.option("--out", metavar="DIR", help="The report's folder.  [default: DIR/report]")
def command(folder: str, threshold: float, out: str | None) -> None:
    """Write DIR/report/index.html, and each of its tables beside it as CSV."""
    # A report uses one thread of BLAS, and each other would spin for a while as it starts.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with loading():
        from simkit.analysis.run import Run

    run = Run(folder)

    with loading():
        from simkit.report.balance.page import balance

    report = balance(run, threshold=threshold)
    page = report.write(out)
    click.echo(f"{report}\n", err=True)
    click.echo(page)
    # No user's code has run, so nothing is left that the collector must close at exit.
    gc.freeze()
