"""Which findings hold across runs by different bots, or for different numbers of players."""

from collections.abc import Sequence

import polars as pl

from simkit.analysis.findings import Findings
from simkit.analysis.measures.cards import DEAD, NICHE, dead_limit
from simkit.analysis.measures.effects import ANY_STAGE
from simkit.analysis.stats.rates import SUFFIXES
from simkit.analysis.stats.verdicts import LOWERED, RAISED, UNDECIDED

HOLDS = (
    "holds in all",
    "holds in all that have it",
    "same direction",
    "unclear",
    "differs",
    "in one run only",
)
WORLD, CARD, PLACING, FAVOUR = "start world", "card", "placed when seen", "start world and goal"
_KEYS = ["topic", "subject", "detail"]


def _judged(found: Findings) -> list[pl.DataFrame]:
    """The verdicts of one run in one shape. `value` is on the scale of a win rate.

    A card has one `verdict`, but two findings: on its effect, and on its placing. `reading` is what
    the run says of just the row's own.
    """
    tables, frames = found.tables, []

    def add(rows: pl.DataFrame, topic: str, subject: str, detail: pl.Expr, value: str) -> None:
        par = found.sample.par if topic == WORLD else 0
        frames.append(
            rows.select(
                topic=pl.lit(topic),
                subject=pl.col(subject),
                detail=detail,
                run=pl.lit(found.sample.part.name),
                **{f"value{end}": pl.col(value + end) - par for end in SUFFIXES[:3]},
                shrunk="shrunk",
                verdict="verdict",
                reading="reading" if "reading" in rows else "verdict",
            )
        )

    if (rows := tables.get("start_worlds")) is not None:
        add(rows, WORLD, "start_world", pl.lit(""), "win_rate")
    if (rows := tables.get("card_effects")) is not None:
        reading = pl.col("verdict").replace(DEAD, "balanced")
        rows = rows.filter(stage=ANY_STAGE).with_columns(reading=reading)
        add(rows, CARD, "card", pl.col("stage") + " stage", "effect")
    if (rows := tables.get("goals_by_world")) is not None:
        add(rows, FAVOUR, "start_world", pl.col("goal"), "effect")
    if (rows := tables.get("cards")) is not None:
        limit = dead_limit(rows)
        unsure = pl.col("placed_when_seen") - found.sample.unfinished / found.sample.games < limit
        others = pl.when(unsure).then(pl.lit(UNDECIDED)).otherwise(pl.lit("played"))
        reading = pl.when(pl.col("verdict").is_in([DEAD, NICHE])).then("verdict").otherwise(others)
        rows = rows.with_columns(reading=reading, shrunk=pl.lit(0.0))
        add(rows, PLACING, "card", pl.lit(""), "placed_when_seen")
    return frames


def agreement(findings: Sequence[Findings]) -> pl.DataFrame:
    """Each run's row for whatever any run `flagged`, and whether the finding `holds`.

    It differs if another run flags the opposite, or clears it. Otherwise the runs that are
    undecided either all lean the same way, or leave it unclear.
    """
    rows = pl.concat(frame for found in findings for frame in _judged(found))
    reading = pl.col("reading")
    up, down, unsure = reading.is_in(RAISED), reading.is_in(LOWERED), reading == UNDECIDED
    leans = (pl.col("topic") == PLACING) | ((pl.col("value") > 0) == up.any())
    everywhere, wherever, same_way, unclear, differs, alone = map(pl.lit, HOLDS)
    holds = (
        pl.when(pl.len() == 1)
        .then(alone)
        .when(up.all() | down.all())
        .then(pl.when(pl.len() == len(findings)).then(everywhere).otherwise(wherever))
        .when(~((up | unsure).all() | (down | unsure).all()))
        .then(differs)
        .when(leans.all())
        .then(same_way)
        .otherwise(unclear)
    )
    size = pl.col("shrunk").abs().mean().over(_KEYS)
    rows = rows.with_columns(flagged=up | down).filter(pl.col("flagged").any().over(_KEYS))
    rows = rows.with_columns(holds=holds.over(_KEYS), size=size)
    order = [pl.col("holds").cast(pl.Enum(HOLDS)), -pl.col("size"), *map(pl.col, _KEYS)]
    return rows.sort(order, maintain_order=True).drop("size", "reading")


def flagged_findings(rows: pl.DataFrame) -> pl.DataFrame:
    """One row for each finding of `agreement`, with the verdict of most runs that flag it."""
    flags = pl.col("verdict").filter("flagged")
    return rows.group_by(_KEYS, maintain_order=True).agg(
        verdict=flags.mode().min(),
        holds=pl.col("holds").first(),
        flagged_in=flags.len().cast(pl.Int64),
        runs=pl.len().cast(pl.Int64),
    )


def worlds_by_run(findings: Sequence[Findings]) -> pl.DataFrame:
    """Each start world's results in each run, the fewest players first."""
    frames = (
        found.tables["start_worlds"].select(
            "start_world",
            pl.lit(len(found.sample.manifest.bots)).alias("players"),
            pl.lit(found.sample.bots).alias("bots"),
            pl.lit(found.sample.part.name).alias("run"),
            "^win_rate(|_low|_high|_n)$",
            *("par", "joint_low", "joint_high", "shrunk", "verdict", "games_to_decide"),
        )
        for found in findings
        if "start_worlds" in found.tables
    )
    mean = pl.col("shrunk").mean().over("start_world")
    return pl.concat(frames).sort(-mean, "start_world", "players", "run")
