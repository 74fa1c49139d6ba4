"""Whether the report's card effects are causes.

    python -m benchmarks.causes RUN

The run needs --log rounds. A placebo asks what a card does to something already settled when it
came: whether the seat led after the round before. An experiment then puts a few cards into seat
0's opening hand, and sets what that does beside their effects in the opening deal.
"""

import dataclasses
import tempfile
from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np
import polars as pl

import simkit
from simkit.analysis.dataset.sample import Sample
from simkit.analysis.measures.effects import EFFECTS, tally_effects
from simkit.analysis.run import Run
from simkit.analysis.scan.games import Games
from simkit.analysis.scan.group_keys import GroupKeys
from simkit.analysis.scan.one_pass import scan
from simkit.analysis.stats.rates import Tally
from simkit.analysis.stats.wilson import Floats, critical

TRIED = 2
"""Cards from each end of the list."""


def _led_before(games: Games) -> Floats:
    rows = games.rounds
    rounds = max(games.group_keys.last_round, games.group_keys.stage_ends[1] + 1) + 1
    scores = np.zeros((rounds, games.seat_count))
    known = rows["round"] < rounds - 1
    scores[rows["round"][known] + 1, rows["seat"][known]] = rows["score"][known]
    tables = scores.reshape(rounds, games.count, games.players)
    best = tables == tables.max(axis=2, keepdims=True)
    shares: Floats = (best / best.sum(axis=2, keepdims=True)).reshape(scores.shape)
    return shares


def _spread(frame: pl.DataFrame) -> float:
    """Of the true effects, in points: that of the estimates, less what their errors explain."""
    errors = (frame["effect_high"] - frame["effect_low"]).to_numpy() / (2 * critical())
    return float(100 * np.sqrt(max(0, frame["effect"].to_numpy().var() - (errors**2).mean())))


def _placebo(sample: Sample, group_keys: GroupKeys) -> None:
    def tally(games: Games) -> Sequence[Tally]:
        return [tally_effects(games, _led_before(games))]

    reads = *EFFECTS.reads, "rounds.round", "rounds.score"
    placebo = dataclasses.replace(EFFECTS, table="placebo", reads=reads, tally=tally)
    answers = scan(sample, group_keys, [EFFECTS, placebo]).answers
    for stage in ("early", "middle", "late"):
        real, sham = (
            answers[name].frame().filter(stage=stage) for name in ("card_effects", "placebo")
        )
        click.echo(
            f"{stage}: effects spread {_spread(real):.2f} points, and placebo effects"
            f" {_spread(sham):.2f}; the largest placebo is {100 * max(sham['effect'].abs()):.2f}"
        )


def _experiment(sample: Sample, group_keys: GroupKeys, games: int, jobs: int | None) -> None:
    effects = scan(sample, group_keys, [EFFECTS]).answers["card_effects"].frame()
    ordinary = sample.card_info.filter(pl.col("start_world").is_null())["card"].to_list()
    effects = effects.filter(pl.col("card").is_in(ordinary), stage="opening").sort("effect")
    keys = {
        key: sample.manifest.rules["settings"][key]
        for key in ("sets", "players", "advanced", "goals", "edition")
    }
    for row in pl.concat([effects.head(TRIED), effects.tail(TRIED)]).to_dicts():
        with tempfile.TemporaryDirectory() as scratch:
            scenario = keys | {"seats": {0: {"hand": [row["card"]]}}}
            bots = sample.manifest.bots
            run = simkit.run(
                scenario,
                games=games,
                bots=bots,
                jobs=jobs,
                out=Path(scratch),
                log="games",
                quiet=True,
            )
            rate, deviation = run.sql(
                "SELECT avg(win), stddev(win) FROM players WHERE seat = 0"
            ).row(0)
        half_width = critical() * deviation / games**0.5
        click.echo(
            f"{row['card']}: the report has {100 * row['effect']:+.1f}"
            f" ({100 * row['effect_low']:+.1f} to {100 * row['effect_high']:+.1f});"
            f" dealt on purpose, {100 * (rate - sample.par):+.1f} +- {100 * half_width:.1f}"
        )


@click.command(help=__doc__)
@click.argument("run")
@click.option("--games", default=20_000, show_default=True, help="For each card tried.")
@click.option("--jobs", type=int)
def main(run: str, games: int, jobs: int | None) -> None:
    sample = Sample(Run(run)._only_part())
    group_keys = GroupKeys.of(sample)
    _placebo(sample, group_keys)
    _experiment(sample, group_keys, games, jobs)


if __name__ == "__main__":
    main()
