"""Small runs, and the means to compare them."""

import shutil
import subprocess
import sys
import textwrap
import time

import polars as pl

import simkit
from simkit.runs.scenario import load_scenario
from simkit.runs.storage.parquet import parquet_files
from simkit.runs.storage.store import list_shards, read_manifest, write_manifest, write_shard

KEYS = {
    "games": ["game_id"],
    "players": ["game_id", "seat"],
    "goals": ["game_id", "seat", "goal"],
    "cards": ["game_id", "seat", "card"],
    "rounds": ["game_id", "seat", "round"],
    "decisions": ["game_id", "step"],
}
SHORT = {"players": 2, "round_limit": 2}
"""A game quick enough for bots written in Python."""


def play(out, scenario="base", **options):
    defaults = {"games": 8, "jobs": 1, "bots": "random", "log": "games", "quiet": True}
    return simkit.run(scenario, out=out, **defaults | options)


def game_for(players):
    return load_scenario({"players": players}).game


def assert_same_tables(one, other, tables=("games", "players")):
    for name in tables:
        left, right = (getattr(run, name).sort(KEYS[name]).collect() for run in (one, other))
        assert left.height > 0 or name == "goals"
        assert left.equals(right), name


def column(frame: pl.LazyFrame, name):
    return frame.select(name).collect()[name].to_list()


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def write_bot(path, body="return decision.options[0]", top="", name="Mine"):
    """A file with one bot, whose `choose` is `body`."""
    method = textwrap.indent(textwrap.dedent(body).strip(), " " * 8)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        f"import simkit\n{top}\nclass {name}(simkit.Bot):\n"
        f"    def choose(self, observation, decision):\n{method}\n"
    )
    return f"{path}:{name}"


def command(*arguments):
    return [sys.executable, "-m", "simkit", *map(str, arguments)]


def python(code, folder):
    """What a script prints, run in a process of its own."""
    done = subprocess.run(
        [sys.executable, "-c", textwrap.dedent(code)], cwd=folder, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)


def reseal(folder):
    """Seal its shards again as they are, so that a test can edit the run."""
    fingerprint = read_manifest(folder).fingerprint()
    for shard in list_shards(folder):
        place = folder / "shards" / shard.name
        files = {path.stem: path.read_bytes() for path in place.glob("*.parquet")}
        shutil.rmtree(place)
        write_shard(folder, shard, files, fingerprint)


def edit_manifest(folder, **changes):
    manifest = read_manifest(folder).model_copy(update=changes)
    write_manifest(folder, manifest, (folder / "card_info.parquet").read_bytes())
    reseal(folder)


def shorten_games(folder):
    """As if the run's games had been played under other rules."""
    rules = read_manifest(folder).rules
    edit_manifest(folder, rules=rules | {"settings": rules["settings"] | {"round_limit": 2}})


def write_tables(folder, shard, tables):
    write_shard(folder, shard, parquet_files(tables), read_manifest(folder).fingerprint())


def rewrite(folder, table, change):
    for path in folder.glob(f"shards/*/{table}.parquet"):
        pl.read_parquet(path.read_bytes()).with_columns(change).write_parquet(path)
    reseal(folder)
