"""What the net's forecasts save, and whether the estimates stay honest.

    python -m benchmarks.precision invent invented.toml --card-file my_cards.csv
    python -m benchmarks.precision gain RUN --games 1000
    python -m benchmarks.precision grades RUN
    python -m benchmarks.precision decide RUN --games 1000
    python -m benchmarks.precision errors RUN

Each but the first cuts a large run, logged with `--log cards`, into small ones.
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click
import numpy as np
import polars as pl
import tomli_w

from benchmarks.invented import invented_cards
from simkit.analysis.dataset.sample import Sample, changed_cards
from simkit.analysis.differences import differences, labels
from simkit.analysis.measures import cards, seats
from simkit.analysis.measures.effects import ANY_STAGE, EFFECTS
from simkit.analysis.run import Run
from simkit.analysis.scan.columns import FORECASTS
from simkit.analysis.scan.group_keys import GroupKeys
from simkit.analysis.scan.one_pass import add_up, question_sums, scan
from simkit.analysis.scan.questions import Question
from simkit.analysis.stats.blending import row_noise, split_of
from simkit.analysis.stats.grades import GRADES
from simkit.analysis.stats.verdicts import UNDECIDED, EquivalenceTest
from simkit.analysis.stats.wilson import critical

QUESTIONS = EFFECTS, seats.START_WORLDS
WITHOUT_NET = [
    replace(each, reads=tuple(column for column in each.reads if column not in FORECASTS))
    for each in QUESTIONS
]
"""The same questions, as a run with no forecasts answers them."""
KEYS = ["table", "subject", "detail"]
INVENTED, INVENTED_START_WORLDS = 24, 3
THRESHOLD = 2


def _whole(run: str) -> Sample:
    return Sample(Run(run)._only_part())


def _cut(whole: Sample, games: int, deals: int) -> Iterator[Sample]:
    step = games // whole.manifest.rotations
    return (Sample(whole.part, range(at, at + step)) for at in range(0, deals - step + 1, step))


def _estimate(name: str, to: str) -> list[pl.Expr]:
    error = (pl.col(f"{name}_high") - pl.col(f"{name}_low")) / (2 * critical())
    return [pl.col(name).alias(to), error.alias(f"{to}_error")]


def _estimates(sides: list[Sample], keys: GroupKeys, questions: list[Question]) -> pl.DataFrame:
    """Of one sample, or of the difference between two."""
    if len(sides) == 2:
        rows = differences(sides[0], sides[1], keys, questions, 0)
        rows = rows.filter(pl.col("measure").is_in(["effect", "win_rate"]))
        frames = [(rows, "difference")]
    else:
        frames = []
        for table, answer in scan(sides[0], keys, questions).answers.items():
            name = answer.question.measures[0].name
            rows = answer.frame(name).with_columns(table=pl.lit(table))
            frames.append((rows.with_columns(labels(rows.select(answer.keys.columns))), name))
    return pl.concat(
        rows.select(
            pl.col(*KEYS, "joint_low", "joint_high"),
            *_estimate(name, "value"),
            low=f"{name}_low",
            high=f"{name}_high",
            plain=f"plain_{name}",
        )
        for rows, name in frames
    ).drop_nulls()


def gains(wholes: list[Sample], games: int) -> pl.DataFrame:
    """By table, stage and kind of card: the median gain in games, and the intervals' coverage.

    The truth is the whole run's plain estimate. `net_of_its_luck` leaves the small run's own games
    out of it, and allows for its error, which matters unless it is a hundred times larger.
    """
    keys, deals = GroupKeys.of(*wholes), min(whole.unbroken_deals for whole in wholes)
    wholes = [Sample(whole.part, range(deals)) for whole in wholes]
    truth = _estimates(wholes, keys, list(QUESTIONS)).select(*KEYS, truth="plain")
    linear = _estimates(wholes, keys, WITHOUT_NET).select(*KEYS, linear="value")
    rows = pl.concat(
        _estimates(sides, keys, list(QUESTIONS))
        .join(_estimates(sides, keys, WITHOUT_NET), on=KEYS, suffix="_before")
        .with_columns(run=number)
        for number, (*sides,) in enumerate(
            zip(*(_cut(whole, games, deals) for whole in wholes), strict=True)
        )
    )
    edited = changed_cards(*wholes) if len(wholes) == 2 else wholes[0].part.edited_cards
    value, plain, times = pl.col("value"), pl.col("plain"), wholes[0].games / games
    others = (times * pl.col("truth") - plain) / (times - 1)
    rows = rows.with_columns(luck=plain.var().over(KEYS) / (times - 1))
    error = (pl.col("value_error") ** 2 + pl.col("luck")).sqrt()
    reach = (pl.col("joint_high") - pl.col("joint_low")) / 2 * error / pl.col("value_error")
    rows = rows.join(truth, on=KEYS).join(linear, on=KEYS)
    rows = rows.with_columns(
        edited=pl.col("subject").is_in(list(edited)),
        gain=(pl.col("value_error_before") ** 2).mean().over(KEYS)
        / (pl.col("value_error") ** 2).mean().over(KEYS),
        true_gain=pl.col("value_before").var().over(KEYS)
        / ((value - pl.col("truth")) ** 2).mean().over(KEYS),
        covered=pl.col("truth").is_between("low", "high"),
        linear_covered=pl.col("linear").is_between("low", "high"),
        net_of_its_luck=(value - others).abs() <= critical() * error,
        whole_table=((value - others).abs() <= reach).all().over("table", "detail", "run"),
    )
    return (
        rows.group_by("table", "detail", "edited")
        .agg(
            pl.len().alias("intervals"),
            pl.col("gain", "true_gain").median(),
            pl.col("covered", "linear_covered", "net_of_its_luck", "whole_table").mean(),
        )
        .sort("table", "detail", "edited")
    )


def _judged(sample: Sample) -> dict[str, pl.DataFrame]:
    found = scan(sample, GroupKeys.of(sample), [*cards.QUESTIONS, seats.START_WORLDS])
    test = EquivalenceTest(THRESHOLD, sample.games)
    tables = cards.tables(found, test) | seats.tables(found, test)
    return {
        "cards": tables["cards"].rename({"card": "subject"}),
        "start_worlds": tables["start_worlds"].rename({"start_world": "subject"}),
    }


def decided(whole: Sample, games: int, repeats: int) -> dict[str, float]:
    """Of a small run's undecided rows, the share decided by the games said to decide half."""
    counts = {"cards": np.zeros(2), "start_worlds": np.zeros(2)}
    for small, _ in zip(_cut(whole, games, whole.unbroken_deals), range(repeats), strict=False):
        for table, frame in _judged(small).items():
            rows = frame.filter(verdict=UNDECIDED)
            needs = rows["games_to_decide"].drop_nulls().sort()
            deals = needs[(len(needs) - 1) // 2] // whole.manifest.rotations if len(needs) else 0
            if deals and small.deals.start + deals <= whole.unbroken_deals:
                longer = Sample(whole.part, range(small.deals.start, small.deals.start + deals))
                later = _judged(longer)[table].join(rows, on="subject", how="semi")
                counts[table] += len(later.remove(verdict=UNDECIDED)), len(later)
    return {table: done / total for table, (done, total) in counts.items() if total}


@click.group(help=__doc__)
def main() -> None:
    pl.Config(tbl_rows=-1, tbl_cols=-1, tbl_width_chars=160, float_precision=3)
    pl.Config(tbl_formatting="NOTHING", tbl_hide_column_data_types=True)


@main.command(help="Write a scenario: the base game, with invented cards.")
@click.argument("out", type=click.Path(path_type=Path))
@click.option("--seed", default=0, show_default=True)
@click.option("--card-file", type=click.Path(exists=True, path_type=Path), help="More cards.")
def invent(out: Path, seed: int, card_file: Path | None) -> None:
    tables = invented_cards({"set": "base"}, INVENTED, seed, INVENTED_START_WORLDS)
    more = {"card_file": str(card_file.resolve())} if card_file else {}
    out.write_text(tomli_w.dumps({**more, "cards": tables}), encoding="utf-8")


@main.command(help="Precision and coverage; with two runs, of their differences.")
@click.argument("runs", nargs=-1, required=True)
@click.option("--games", default=1000, show_default=True, help="In each small run.")
def gain(runs: tuple[str, ...], games: int) -> None:
    click.echo(gains([_whole(run) for run in runs[:2]], games))


@main.command(help="The grades and verdicts of each tenth of a run, against the whole run's.")
@click.argument("run")
def grades(run: str) -> None:
    whole = _whole(run)
    truth = _judged(whole)["cards"]
    place = pl.col("^grade.*$").cast(pl.Enum(GRADES)).to_physical().cast(pl.Int64)
    for small in _cut(whole, whole.games // 10, whole.unbroken_deals):
        rows = _judged(small)["cards"].join(truth, on="subject").with_columns(place)
        near = ((rows["grade"] - rows["grade_right"]).abs() <= 1).sum() / rows["grade"].count()
        verdicts = dict(sorted(rows["verdict"].drop_nulls().value_counts().rows()))
        click.echo(f"{near:.1%} within one grade; {verdicts}")


@main.command(help="Whether the games said to decide half of the undecided rows do so.")
@click.argument("run")
@click.option("--games", default=1000, show_default=True, help="In each small run.")
@click.option("--repeats", default=20, show_default=True)
def decide(run: str, games: int, repeats: int) -> None:
    for table, share in decided(_whole(run), games, repeats).items():
        click.echo(f"{table}: {share:.1%} decided")


@main.command(help="Each table's `NetErrors`, as this run measures them.")
@click.argument("run")
def errors(run: str) -> None:
    whole = _whole(run)
    keys, reads = GroupKeys.of(whole), [column for each in QUESTIONS for column in each.reads]
    found = add_up(
        [whole], keys, reads, lambda games: {q.table: question_sums(q, games) for q in QUESTIONS}
    )
    for question in QUESTIONS:
        tables = np.split(found[question.table][0, 8:], len(question.net_errors), axis=1)
        for name, sums in zip(question.groups(keys).get("stage", [ANY_STAGE]), tables, strict=True):
            size = sums[0][sums[0] > 0]
            means, noise = split_of(sums[:, sums[0] > 0])
            rows = np.sqrt(row_noise(noise, size).diagonal())
            true = (np.cov(means.T) - noise.mean(axis=0)) / np.outer(rows, rows)
            left = true[1:, 1:] - np.outer(true[0, 1:], true[0, 1:]) / true[0, 0]
            click.echo(f"{question.table}, {name}: size {abs(left[0, 0]) ** 0.5:.4f}")
            click.echo((left / left[0, 0]).round(2))


if __name__ == "__main__":
    main()
