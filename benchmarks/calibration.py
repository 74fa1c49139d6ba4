"""Whether intervals cover the truth, and whether comparisons flag what is not there.

    python -m benchmarks.calibration RUN --deals 300 --repeats 1000

The run is cut into that many small runs. Deals are keyed, so these are as independent as runs of
different seeds. The truth is the estimate from the whole run.
"""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import click
import polars as pl

from simkit.analysis.dataset.caveats import Caveats
from simkit.analysis.dataset.sample import Sample
from simkit.analysis.differences import differences
from simkit.analysis.measures import goals, pairs
from simkit.analysis.measures.registry import AGGREGATES, QUESTIONS
from simkit.analysis.run import Run
from simkit.analysis.scan.group_keys import GroupKeys
from simkit.analysis.scan.one_pass import scan
from simkit.analysis.stats.verdicts import FEWEST_DEALS, flagged
from simkit.lab.compare import Compared, until_precise

FAMILIES = {
    "start worlds and seats": ("start_worlds", "head_to_head", "seats", "bots"),
    "card effects": ("card_effects",),
    "card use": ("cards", "six_costs", "draft_picks"),
    "pairs": ("pairs",),
    "goals": ("goals", "goals_by_round", "goals_by_world"),
    "goals' effects on worlds": ("favours",),
    "whole games": ("overview", "endings", "score_parts"),
}
FAMILY_OF = defaultdict(
    lambda: "strategy", {t: f for f, tables in FAMILIES.items() for t in tables}
)
THRESHOLDS = (2, 0)
QUERIES = {
    "wins by start world": ("players", "start_world, win"),
    "wins by bot": ("players", "bot, win"),
    "score by start world": ("players", "start_world, score"),
    "rounds": ("games", "rounds"),
    "a rare event": ("players", "military >= 7"),
    "a rare amount": ("players", "greatest(0, military - 4)"),
    "mostly NULL": ("players", "CASE WHEN win > 0 THEN chip_vp END"),
    "placed, by card": ("cards", "card, in_tableau"),
    "placed, of all cards": ("cards", "in_tableau"),
    "points, by card": ("cards", "card, vp"),
    "hand, by round": ("rounds", "round, CASE WHEN round <= 10 THEN hand END"),
    "a choice": ("decisions", "chosen = 'pass'"),
}
"""For `Run.estimate`: a table, and any groups followed by the value."""


def _estimates(sample: Sample, group_keys: GroupKeys) -> pl.DataFrame:
    found = scan(sample, group_keys, AGGREGATES)
    frames = [
        (name, answer.frame(), answer.keys.columns, [m.name for m in answer.question.measures])
        for name, answer in found.answers.items()
    ]
    if "pairs" in found.counts:
        frames.append(("pairs", pairs.interactions(found), ["card", "other_card"], ["synergy"]))
    if "goals" in found.answers:
        frames.append(("favours", goals.favours(found), ["goal", "start_world"], ["effect"]))
    return pl.concat(
        frame.lazy().select(
            family=pl.lit(FAMILY_OF[table]),
            key=pl.concat_str(pl.lit(table), pl.lit(name), *keys, separator="|"),
            value=name,
            low=f"{name}_low",
            high=f"{name}_high",
            size=f"{name}_n",
        )
        for table, frame, keys, names in frames
        for name in names
    ).collect()


def _small_runs(whole: Sample, deals: int, repeats: int) -> Iterator[Sample]:
    for first in range(0, deals * repeats, deals):
        yield Sample(whole.part, range(first, first + deals))


def coverage(whole: Sample, deals: int, repeats: int) -> pl.DataFrame:
    """By family: the share of intervals that hold the truth, and of those with enough rows.

    A measure that is the same in every game is left out, since no interval can miss it.
    """
    group_keys = GroupKeys.of(whole)
    truth = _estimates(whole, group_keys).filter(pl.col("high") > pl.col("low"))
    truth = truth.filter(~pl.col("value").is_in([0.0, 1.0])).select("key", truth="value")
    covers = pl.col("truth").is_between(pl.col("low"), pl.col("high"))
    enough = pl.col("size") >= FEWEST_DEALS
    counts = pl.concat(
        _estimates(sample, group_keys)
        .drop_nulls("low")
        .join(truth, on="key")
        .group_by("family")
        .agg(
            intervals=pl.len(),
            held=covers.sum(),
            full=enough.sum(),
            full_held=(covers & enough).sum(),
        )
        for sample in _small_runs(whole, deals, repeats)
    )
    return (
        counts.group_by("family")
        .sum()
        .select(
            "family",
            "intervals",
            coverage=pl.col("held") / pl.col("intervals"),
            with_20_rows=pl.col("full_held") / pl.col("full"),
        )
        .sort("family")
    )


def estimate_coverage(run: Run, deals: int, repeats: int) -> pl.DataFrame:
    """For each query that the run's log allows: the same two shares as in `coverage`."""
    part = run._only_part()
    games, rows = deals * part.manifest.rotations, []
    for name, (table, columns) in QUERIES.items():
        # A bot in every seat wins the same share of every deal, which no interval can miss.
        if not part.has(table) or (name == "wins by bot" and part.manifest.rotations == 1):
            continue
        query = f"SELECT game_id, {columns} AS value FROM {table}"
        truth = run.estimate(query).filter(pl.col("value") != 0, pl.col("value") != 1)
        small = run.estimate(
            f"SELECT game_id // {games} AS part, * FROM ({query}) WHERE part < {repeats}"
        )
        groups, truth = truth.columns[:-4], truth.rename({"value": "truth"})
        small = small.drop_nulls("value_low").join(
            truth.select(*groups, "truth"), groups or None, "inner" if groups else "cross"
        )
        covers = small["truth"].is_between(small["value_low"], small["value_high"])
        full = covers.filter(small["value_n"] >= FEWEST_DEALS)
        rows.append((f"estimate, {name}", len(covers), covers.mean(), full.mean()))
    return pl.DataFrame(rows, ["family", "intervals", "coverage", "with_20_rows"], orient="row")


def _print_coverage(found: pl.DataFrame) -> None:
    for family, count, share, full in found.rows():
        enough = "" if full is None else f"; {full:.1%} with 20 rows or more"
        click.echo(f"{family}: {share:.1%} of {count:,}{enough}")


def false_alarms(
    whole: Sample, deals: int, repeats: int, precision: float | None
) -> dict[str, float]:
    """Each small run against the next: how often anything is flagged, at two thresholds."""
    group_keys, runs = GroupKeys.of(whole), list(_small_runs(whole, deals, repeats))
    totals: dict[str, float] = defaultdict(float)
    for a, b in zip(runs, [*runs[1:], runs[0]], strict=True):

        def look(count: int, a: Sample = a, b: Sample = b, last: bool = False) -> Compared:
            one, other = (Sample(whole.part, side.deals[:count]) for side in (a, b))
            asked = QUESTIONS.values() if last else [QUESTIONS["start_worlds"]]
            frame = differences(one, other, group_keys, asked, THRESHOLDS[0])
            return Compared(Path(), one, other, group_keys, THRESHOLDS[0], frame, Caveats())

        used = deals if precision is None else len(until_precise(look, precision, deals).a.deals)
        frame = look(used, last=True).differences
        judged = frame.drop_nulls("joint_low")
        spans_zero = (judged["difference_low"] <= 0) & (judged["difference_high"] >= 0)
        totals["flag anything"] += len(flagged(frame)) > 0
        totals["flag anything at threshold 0"] += (
            (judged["joint_low"] > 0) | (judged["joint_high"] < 0)
        ).any()
        totals["coverage of differences"] += int(spans_zero.sum()) / len(judged)
        totals["mean deals"] += used
        totals["stopped early"] += used < deals
    return {name: total / repeats for name, total in totals.items()}


@click.command(help=__doc__)
@click.argument("run")
@click.option("--deals", default=300, show_default=True, help="In each small run.")
@click.option("--repeats", default=1000, show_default=True)
@click.option("--precision", type=float, help="Stop each comparison at this, in points.")
@click.option("--only", type=click.Choice(["coverage", "estimates", "alarms"]))
def main(run: str, deals: int, repeats: int, precision: float | None, only: str | None) -> None:
    whole = Sample(Run(run)._only_part())
    if whole.unbroken_deals < deals * repeats:
        raise click.UsageError(f"the run needs {deals * repeats:,} deals")
    if only in (None, "coverage"):
        _print_coverage(coverage(whole, deals, repeats))
    if only in (None, "estimates"):
        _print_coverage(estimate_coverage(Run(run), deals, repeats))
    if only in (None, "alarms"):
        for name, value in false_alarms(whole, deals, repeats, precision).items():
            click.echo(f"{name}: {value:,.3f}")


if __name__ == "__main__":
    main()
