"""`simkit.run` and `simkit.open`."""

import os
import sys

from simkit.analysis.run import Run
from simkit.analysis.summary import summary
from simkit.runs import defaults
from simkit.runs.bots.seating import Bots
from simkit.runs.runner import play_run
from simkit.runs.scenario import ScenarioSource


def run(
    scenario: ScenarioSource,
    *,
    games: int = defaults.GAMES,
    seed: int = defaults.SEED,
    jobs: int | None = None,
    out: str | os.PathLike[str] | None = None,
    bots: Bots | None = None,
    log: str = defaults.LOG,
    quiet: bool = False,
    shard: str | None = None,
    allow_code: bool = False,
) -> Run:
    """Play a scenario as `simkit run` does, and open the result. The same call again resumes.

    `scenario` is a bundled name, a TOML file or a dict of the same keys. `bots` holds names or
    `Bot` classes. Unless `quiet`, progress and a table of results go to standard error.
    `shard`, such as `"3/8"`, plays one slice. `allow_code` lets a scenario's file run the bot
    files that it names.
    """
    folder = play_run(
        scenario,
        games=games,
        seed=seed,
        jobs=jobs,
        out=out,
        bots=bots,
        log=log,
        quiet=quiet,
        shard=shard,
        allow_code=allow_code,
    )
    result = Run(folder)
    if not quiet:
        print(f"\n{summary(result)}", file=sys.stderr)
    return result


def open(path: str | os.PathLike[str]) -> Run:
    """The run in a folder. A folder that holds several runs opens as one, with a `run` column."""
    return Run(path)._warn_if_partial()
