"""The CPU time of small jobs, beside another install of simkit.

    python -m benchmarks.small_jobs OTHER/.venv/bin/python [JOB...]

The installs take turns, and each figure is the median of its turns. A command's time is that of
all its processes. Each install reports on a run that it played itself. Not for Windows.
"""

import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import click

FEW_CANDIDATES, MANY_CANDIDATES = 3, 23
CANDIDATE_GAMES = 8
NEW_GAMES = """
import time, simkit
simkit.rftg.new_game()
start = time.process_time()
for seed in range(200):
    simkit.rftg.new_game(seed=seed)
print((time.process_time() - start) / 200)
"""


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@dataclass(frozen=True)
class Install:
    """A Python that has simkit, and a folder for what it writes."""

    python: str
    folder: Path

    def output(self, *arguments: object) -> str:
        """Bytecode is cached, as it is for a user, but outside the install."""
        variables = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
        variables.setdefault("PYTHONPYCACHEPREFIX", str(self.folder / "bytecode"))
        command = [self.python, *map(str, arguments)]
        done = subprocess.run(
            command, cwd=self.folder, env=variables, capture_output=True, text=True
        )
        if done.returncode:
            raise click.ClickException(f"{' '.join(command)} failed:\n{done.stderr}")
        return done.stdout

    def seconds(self, *arguments: object) -> float:
        """Of a simkit command."""
        before = _children_seconds()
        self.output("-m", "simkit", *arguments)
        return _children_seconds() - before

    def new_folder(self) -> str:
        return tempfile.mkdtemp(dir=self.folder)


def _report(install: Install) -> float:
    if not (install.folder / "small").exists():
        install.seconds("run", "base", "--games", 200, "--bots", "expert:depth=0", "--out", "small")
    shutil.rmtree(install.folder / "small" / "report", ignore_errors=True)
    return install.seconds("report", "small")


def _sweep(install: Install, candidates: int) -> float:
    pools = f"{{ from = 49, to = {48 + candidates} }}"
    (install.folder / "sweep.toml").write_text(f"vary.house.chip_pool = {pools}")
    options = "--games", CANDIDATE_GAMES, "--out", install.new_folder()
    return install.seconds("tune", "sweep.toml", *options)


def _candidate(install: Install) -> float:
    """What one more adds to a sweep and its page, with its few games."""
    more = _sweep(install, MANY_CANDIDATES) - _sweep(install, FEW_CANDIDATES)
    return more / (MANY_CANDIDATES - FEW_CANDIDATES)


def _run(install: Install) -> float:
    options = "--games", 100, "--bots", "heuristic", "--out", install.new_folder()
    return install.seconds("run", "base", *options)


JOBS: dict[str, Callable[[Install], float]] = {
    "report": _report,
    "candidate": _candidate,
    "new_game": lambda install: float(install.output("-c", NEW_GAMES)),
    "run": _run,
    "list": lambda install: install.seconds("list", "scenarios"),
    "help": lambda install: install.seconds("--help"),
}


@click.command(help=__doc__)
@click.argument("other", type=click.Path(exists=True, dir_okay=False))
@click.argument("jobs", nargs=-1, type=click.Choice(list(JOBS)))
@click.option("--turns", type=click.IntRange(1), default=5, show_default=True)
def main(other: str, jobs: tuple[str, ...], turns: int) -> None:
    with tempfile.TemporaryDirectory() as theirs, tempfile.TemporaryDirectory() as ours:
        pair = Install(os.path.abspath(other), Path(theirs)), Install(sys.executable, Path(ours))
        for name in jobs or JOBS:
            # The first turn fills the caches, and is not counted.
            times = [[JOBS[name](install) for install in pair] for _ in range(1 + turns)][1:]
            there, here = (1000 * statistics.median(own) for own in zip(*times, strict=True))
            ratios = [own / their for their, own in times]
            click.echo(
                f"{name}: {there:,.2f} ms there, {here:,.2f} ms here, {here / there:.2f} times as"
                f" long (from {min(ratios):.2f} to {max(ratios):.2f} in single turns)"
            )


if __name__ == "__main__":
    main()
