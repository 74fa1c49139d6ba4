"""How well the robot is tuned to players whom the tuner does not model, and how long that takes.

    python -m benchmarks.history

Each stand-in plays on medium, and its games are the history. The robot is tuned to 50%.

The first card of each stand-in comes from `simkit tune` and a sheet, and is then played.
One history is mostly luck, though, so many more are tuned. Each of their cards is played a little,
and a model of the stand-in's own games gives its true win rates to about 1.5 points.
"""

import functools
import itertools
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
import numpy as np
import polars as pl

import simkit
from benchmarks.support.solitaire import play_robot
from simkit.lab.tune.lineups import choose_lineups
from simkit.lab.tune.opponent.choosing import choose
from simkit.lab.tune.opponent.history import History
from simkit.lab.tune.opponent.margins import MarginModel, win_rates
from simkit.lab.tune.opponent.person import Person
from simkit.lab.tune.opponent.playing import Outcomes, Table
from simkit.lab.tune.opponent.records import Record
from simkit.lab.tune.opponent.set_ups import Card, SetUps
from simkit.lab.tune.opponent.survey import Survey, take_survey
from simkit.lab.tune.progress import StudyProgress
from simkit.lab.tune.study import load_study
from simkit.lab.tune.trials import Trials
from simkit.runs import defaults

STUDY = {"scenario": "solitaire", "target": {"value": 50}}
STAND_INS = (
    "heuristic,heuristic:style=military,heuristic:style=consume,heuristic:style=develop,"
    "expert:depth=0:bar=military_world"
)
LONG, SHORT = 200, 20
NEAR = 0.08
GAMES_OF_A_CARD = 50
"""For each world, of each of the many cards."""


def _survey(folder: Path, jobs: int | None) -> Survey:
    """From the games that `simkit tune` left there. The many histories share its forecasts."""
    study = load_study(STUDY)
    set_ups, progress = SetUps(study), StudyProgress(lambda *news: None)
    table = Table(Trials(study, study.targets, [], folder, jobs, progress, str, {}), set_ups)
    lineup = choose_lineups(study, None, None, defaults.SEED).search
    survey = take_survey(table, set_ups, lineup, defaults.SOLITAIRE_TUNING_GAMES)
    surface = functools.lru_cache(maxsize=256)(survey.model.surface)
    vars(survey.model)["surface"] = lambda world, some: surface(world, tuple(some))
    return survey


def _play(set_ups: SetUps, bot: str, card: Card, games: int, seed: int) -> Iterator[Outcomes]:
    played = play_robot(
        set_ups.scenario.edited(set_ups.changes(card)), bot, games * len(card), seed
    )
    for (world,), rows in played.partition_by("world", as_dict=True).items():
        own, robot, wins = (rows[name].to_numpy() for name in ("own", "robot", "win"))
        yield Outcomes((1,), str(world), card[str(world)], own - robot, wins, robot)


def _tune_from_sheet(games: pl.DataFrame, folder: Path, jobs: int | None) -> pl.DataFrame:
    words = pl.col("win").replace_strict({1.0: "won", 0.0: "lost", 0.5: "tied"})
    sheet = games.select(
        "world", level=pl.lit("medium"), result=words, my_score="own", robot_score="robot"
    )
    with tempfile.TemporaryDirectory() as scratch:
        sheet.write_csv(path := Path(scratch, "games.csv"))
        clock, cpu = time.perf_counter(), time.process_time()
        tuned = simkit.tune(STUDY, history=path, out=folder, jobs=jobs, quiet=True)
    clock, cpu = time.perf_counter() - clock, time.process_time() - cpu
    click.echo(f"Tuned in {clock:.0f} s, with {cpu:.0f} s of CPU")
    return tuned.tables["set_ups"]


def _histories(
    set_ups: SetUps, bot: str, count: int, seeds: Iterator[int]
) -> Iterator[tuple[str, History]]:
    kinds = [(LONG, True)] * count + [(LONG, False)] * (count // 2) + [(SHORT, True)] * (2 * count)
    for games, scored in kinds:
        played = play_robot(set_ups.scenario, bot, games, next(seeds))
        if scored:
            records = [Record(win, 1, "medium", {}, w, (a, b)) for w, a, b, win in played.rows()]
            yield f"{games} games with scores", History(records)
        else:
            yield (
                f"won N of {games}",
                History([Record(float(played["win"].sum()), games, "medium")]),
            )


def _many(
    survey: Survey, bot: str, count: int, seeds: Iterator[int], known: list[Outcomes]
) -> Iterator[dict[str, Any]]:
    set_ups, cards = survey.set_ups, []
    for kind, history in _histories(set_ups, bot, count, seeds):
        person = Person(survey, history)
        card = {
            world: choose(
                set_ups, world, 0.5, 0.03, functools.partial(person.forecast, world)
            ).set_up
            for world in set_ups.worlds
        }
        known += _play(set_ups, bot, card, GAMES_OF_A_CARD, next(seeds))
        cards.append((kind, card, {world: person.win_rate(world, card[world]) for world in card}))
    truth = MarginModel(set_ups, known)
    for (number, (kind, card, said)), world in itertools.product(enumerate(cards), set_ups.worlds):
        (rate,), (_, low, high) = (
            win_rates(truth.surface(world, [card[world]]).at(np.ones(1))),
            said[world],
        )
        yield {"bot": bot, "history": kind, "card": number, "rate": rate, "low": low, "high": high}


def _summary(rows: pl.DataFrame, *groups: str) -> pl.DataFrame:
    rate = pl.col("rate")
    near = (rate - 0.5).abs() <= NEAR
    return (
        rows.with_columns(every=near.all().over("bot", "card"))
        .group_by(groups, maintain_order=True)
        .agg(
            mean=rate.mean(),
            rms_miss=((rate - 0.5) ** 2).mean().sqrt(),
            worlds_near=near.mean(),
            cards_all_near=pl.mean("every"),
            range_holds=rate.is_between("low", "high").mean(),
            half_range=(pl.col("high") - pl.col("low")).mean() / 2,
        )
    )


@click.command(help=__doc__)
@click.option("--bots", default=STAND_INS, show_default=True)
@click.option("--games", default=1500, show_default=True, help="For each world, of a first card.")
@click.option("--histories", default=8, show_default=True, help="Long ones; twice as many short.")
@click.option("--seed", default=1931, show_default=True)
@click.option("--jobs", type=int)
@click.option("--out", type=Path, default="runs/history-benchmark", show_default=True)
def main(bots: str, games: int, histories: int, seed: int, jobs: int | None, out: Path) -> None:
    set_ups, seeds, survey = SetUps(load_study(STUDY)), itertools.count(seed), None
    rows: list[dict[str, Any]] = []
    for bot in bots.split(","):
        table = _tune_from_sheet(play_robot(set_ups.scenario, bot, LONG, next(seeds)), out, jobs)
        card = {
            world: tuple(values) for world, *values in table.select("subject", *set_ups.keys).rows()
        }
        known = list(_play(set_ups, bot, card, games, next(seeds)))
        rates = np.array([each.wins.mean() for each in known])
        click.echo(
            f"{bot} wins {rates.min():.1%} to {rates.max():.1%}, and {rates.mean():.1%} in all;"
            f" {sum(abs(rates - 0.5) <= NEAR)} of {len(rates)} are within {100 * NEAR:g} points"
        )
        survey = survey or _survey(out, jobs)
        rows += _many(survey, bot, histories, seeds, known)
    with pl.Config(
        tbl_rows=-1, tbl_cols=-1, fmt_str_lengths=60, tbl_width_chars=160, float_precision=3
    ):
        click.echo(
            _summary(pl.DataFrame(rows), "history", "bot").sort("history", maintain_order=True)
        )
        click.echo(_summary(pl.DataFrame(rows), "history"))


if __name__ == "__main__":
    main()
