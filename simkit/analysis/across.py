"""Which findings hold across runs by different bots, or for different numbers of players."""

from collections.abc import Sequence

import polars as pl

from simkit.analysis.findings import Findings
from simkit.analysis.measures.cards import DEAD_SHARE, pooled
from simkit.analysis.measures.effects import ANY_STAGE
from simkit.analysis.stats.verdicts import LOWERED, RAISED, UNDECIDED

HOLDS = ("holds in all", "same direction", "unclear", "differs", "in one run only")


def _judged(found: Findings) -> list[pl.DataFrame]:
    """The verdicts of one run in one shape. `value` is on the scale of a win rate."""
    tables, frames = found.tables, []

    def add(rows: pl.DataFrame, topic: str, subject: str, detail: pl.Expr, value: pl.Expr) -> None:
        frames.append(
            rows.select(
                topic=pl.lit(topic),
                subject=pl.col(subject),
                detail=detail,
                run=pl.lit(found.sample.part.name),
                value=value,
                shrunk="shrunk",
                verdict="verdict",
            )
        )

    effect = pl.col("effect")
    if (rows := tables.get("start_worlds")) is not None:
        add(rows, "start world", "start_world", pl.lit(""), pl.col("win_rate") - pl.col("par"))
    if (rows := tables.get("card_effects")) is not None:
        add(rows.filter(stage=ANY_STAGE), "card", "card", pl.col("stage") + " stage", effect)
    if (rows := tables.get("goals_by_world")) is not None:
        add(rows, "start world and goal", "start_world", pl.col("goal"), effect)
    if (rows := tables.get("cards")) is not None:
        dead = tables.get("dead_cards", rows.clear().with_columns(verdict=pl.lit("")))
        limit = DEAD_SHARE * (pooled(rows, "placed_when_seen") or 0)
        rows = rows.select("card", "placed_when_seen").join(
            dead.select("card", "verdict"), on="card", how="left"
        )
        unsure = pl.col("placed_when_seen") - found.sample.unfinished / found.sample.games < limit
        others = pl.when(unsure).then(pl.lit(UNDECIDED)).otherwise(pl.lit("played"))
        rows = rows.with_columns(pl.col("verdict").fill_null(others), shrunk=pl.lit(0.0))
        add(rows, "placed when seen", "card", pl.lit(""), pl.col("placed_when_seen"))
    return frames


def agreement(findings: Sequence[Findings]) -> pl.DataFrame:
    """Each run's row for whatever any run flagged, and whether the finding `holds`.

    It differs if another run flags the opposite, or clears it. Otherwise the runs that are
    undecided either all lean the same way, or leave it unclear.
    """
    keys = ["topic", "subject", "detail"]
    rows = pl.concat(frame for found in findings for frame in _judged(found))
    verdict = pl.col("verdict")
    up, down, unsure = verdict.is_in(RAISED), verdict.is_in(LOWERED), verdict == UNDECIDED
    rare = pl.col("topic") == "placed when seen"
    leans = rare | ((pl.col("value") > 0) == up.any())
    everywhere, same_way, unclear, differs, alone = map(pl.lit, HOLDS)
    holds = (
        pl.when(pl.len() == 1)
        .then(alone)
        .when(up.all() | down.all())
        .then(everywhere)
        .when(~((up | unsure).all() | (down | unsure).all()))
        .then(differs)
        .when(leans.all())
        .then(same_way)
        .otherwise(unclear)
    )
    size = pl.col("shrunk").abs().mean().over(keys)
    # That a card is dead is a finding on its placing.
    found = up | (down & (pl.col("topic") != "card"))
    rows = rows.filter(found.any().over(keys)).with_columns(holds=holds.over(keys), size=size)
    order = [pl.col("holds").cast(pl.Enum(HOLDS)), -pl.col("size"), *map(pl.col, keys)]
    return rows.sort(order, maintain_order=True).drop("size")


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
