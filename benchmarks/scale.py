"""Time and memory of a large `heuristic` run, of runs a tenth its size, and of its report.

    python -m benchmarks.scale runs/scale --games 10000000 --log cards

A small run comes before the large one and another after, to show how the machine's pace drifts.
Linux only.
"""

import time
from pathlib import Path

import click

from benchmarks.support.processes import peak_megabytes, start, workers
from simkit.runs.storage.store import LEVELS

LOOK_SECONDS = 0.25


def _measure(*arguments: object) -> tuple[float, str]:
    """A command's seconds by the clock, and its peaks of memory in words."""
    began, process = time.monotonic(), start(*arguments)
    parent = worker = 0.0
    while process.poll() is None:
        parent = max(parent, peak_megabytes(process.pid))
        worker = max([worker, *map(peak_megabytes, workers(process.pid))])
        time.sleep(LOOK_SECONDS)
    if process.returncode:
        raise click.ClickException(f"simkit {' '.join(map(str, arguments))} failed")
    memory = f"{parent:,.0f} MB" + (f", {worker:,.0f} MB per worker" if worker else "")
    return time.monotonic() - began, memory


@click.command(help=__doc__)
@click.argument("out", type=click.Path(path_type=Path))
@click.option("--games", type=click.IntRange(10), default=1_000_000, show_default=True)
@click.option("--log", type=click.Choice(list(LEVELS)), default="decisions", show_default=True)
def main(out: Path, games: int, log: str) -> None:
    if out.exists():
        raise click.ClickException(f"{out} exists, and a resumed run cannot be timed")
    for name, count in (("before", games // 10), ("large", games), ("after", games // 10)):
        options = f"--bots heuristic --games {count} --log {log} --out".split()
        seconds, memory = _measure("run", "base", *options, out / name)
        stored = sum(path.stat().st_size for path in (out / name).rglob("*.parquet"))
        click.echo(
            f"{count:,} games: {seconds:,.0f} s, {seconds / count * 1e6:.0f} µs a game, "
            f"{memory}, {stored / 1e9:.2f} GB on disk"
        )
    seconds, memory = _measure("report", out / "large")
    click.echo(f"report on {games:,} games: {seconds:,.0f} s, {memory}")


if __name__ == "__main__":
    main()
