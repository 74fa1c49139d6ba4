"""The report on the developments with an end-game bonus."""

import polars as pl

from simkit.analysis.findings import Findings
from simkit.analysis.measures.galaxy.six_costs import QUANTILES
from simkit.report.balance import card_figures
from simkit.report.balance.blocks import drawn, table_of
from simkit.report.balance.cards import card_column
from simkit.report.parts import figures
from simkit.report.parts.sections import Section
from simkit.report.parts.tables import (
    Column,
    Table,
)


def _six_costs(found: Findings, frame: pl.DataFrame) -> Section:
    counts, tableau = found.tables["six_cost_scores"], found.lexicon.tableau
    caption = f"What each scored in the {tableau.plural} that held it at the end."
    pictures = [
        drawn("six_costs", caption, card_figures.score_ranges, frame),
        drawn(
            "six_cost_scores",
            "The whole distributions. The last column takes every higher score too.",
            figures.grid,
            *(
                _shares(frame, counts),
                "card",
                "points",
                "share",
                f"% of its {tableau.plural}, by points",
            ),
        ),
    ]
    marks = [Column(name, f"{share:.0%} score up to") for name, share in QUANTILES.items()]
    means = table_of(found.lexicon, "six_costs", frame, card_column(found.lexicon))
    columns = [
        card_column(found.lexicon),
        Column("points", "Points"),
        Column("tableaus", tableau.capitalized.plural),
    ]
    tables = [
        Table(means.name, means.title, frame, [*means.columns, *marks]),
        Table("six_cost_scores", "What they scored", counts, columns, folded=True),
    ]
    return Section(means.title, [], pictures, tables)


def _shares(order: pl.DataFrame, counts: pl.DataFrame) -> pl.DataFrame:
    """Each card's share of tableaus with each score, in the order of another table."""
    low, high = min(order["p10"]) - 2, max(order["p90"]) + 2
    scores = pl.col("points").clip(max(low, min(counts["points"])), high)
    sums = counts.group_by("card", scores).agg(pl.col("tableaus").sum())
    cells = order.select("card").join(sums.select("points").unique().sort("points"), how="cross")
    cells = cells.join(sums, on=["card", "points"], how="left", maintain_order="left")
    return cells.with_columns(share=pl.col("tableaus") / pl.col("tableaus").sum().over("card"))


BLOCKS = {"six_costs": _six_costs}
