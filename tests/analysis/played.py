"""Small runs for tests of what reads them."""

import functools

import simkit
from simkit.analysis.dataset.sample import Sample
from simkit.analysis.findings import find


def play(folder, games, scenario='set = "base"', bots="random", log="cards"):
    """Play the scenario in a TOML text into `folder`. Files that it names are beside the folder."""
    file = folder.with_suffix(".toml")
    file.parent.mkdir(exist_ok=True)
    file.write_text(scenario, encoding="utf-8")
    return simkit.run(file, games=games, seed=1, jobs=1, out=folder, bots=bots, log=log, quiet=True)


def only(run):
    return Sample(run._only_part())


@functools.cache
def tables(run):
    return find(only(run), 2).tables
