"""The report on cards."""

import polars as pl

from simkit.analysis.findings import Findings
from simkit.analysis.measures.cards import PLACING, QUANTILES, pooled
from simkit.analysis.measures.effects import ANY_STAGE
from simkit.analysis.scan.group_keys import STAGES
from simkit.analysis.stats.rates import ranked
from simkit.report.balance import card_figures
from simkit.report.balance.blocks import BAND, JOINT, drawn, table_of, topic
from simkit.report.parts import figures
from simkit.report.parts.sections import Picture, Section
from simkit.report.parts.tables import (
    CardName,
    Column,
    Percent,
    Points,
    Table,
    Text,
    Verdict,
    columns_of,
)

FEW_PLACEMENTS = 30
AT_EACH_END = 10
MOST_DRAWN = 20
CARD = CardName("card", "Card")
_EFFECT = "Points of winning chance"


def _effects(found: Findings, frame: pl.DataFrame) -> Section:
    spans = found.group_keys.stage_spans
    paragraphs = [
        "A card's effect is what getting it, and not an average card, does to a seat's chance of"
        " winning, whether or not the seat goes on to place it. Which card comes is random, and"
        " each is set against the cards that came at like moments, so this is a cause.",
        f"Early is {spans['early']}, middle is {spans['middle']}, and late is {spans['late']}. A"
        " card is strong or weak if it is so in any stage, and balanced only if it is in all.",
    ]
    if "open_market" in found.sample.features:
        paragraphs[0] = (
            "A world's effect is what it does to a seat's chance of winning when it, and not an"
            " average world, comes out of the bag for that seat: among those that it draws by"
            " selecting Explore, or by a power. The draw is random, so this is a cause."
            " Developments are on offer to every seat, so they have no such effect."
        )
    shown = figures.ends(frame.filter(stage=ANY_STAGE), AT_EACH_END)
    limit = found.threshold / 100
    stages = shown.select("card").join(frame, on="card", maintain_order="left_right")
    pictures = [
        drawn(
            "card_effects",
            f"The best and worst cards to get, whenever they come. {JOINT} {BAND}",
            figures.verdicts,
            *(shown, "card", "effect", _EFFECT, limit),
        ),
        drawn(
            "card_stages",
            "The same cards by the stage in which they come.",
            figures.grid,
            *(stages.filter(pl.col("stage") != ANY_STAGE), "card", "stage", "effect", _EFFECT, 0),
        ),
    ]
    columns = [CARD, Text("stage", "Stage"), Points("effect", "Effect on winning"), Verdict()]
    table = Table("card_effects", "Each stage's verdict", frame, columns, folded=True)
    return Section("What a card does for winning", paragraphs, pictures, [table])


def _placing_pictures(frame: pl.DataFrame) -> list[Picture]:
    often = figures.ends(ranked(frame, "placed_when_seen"), AT_EACH_END)
    common = frame.filter(pl.col("win_rate_when_placed_n") >= FEW_PLACEMENTS)
    rates = drawn(
        "cards_placed" if len(common) else "cards",
        "The cards most and least often placed, with 95% intervals.",
        figures.estimates,
        *(often, "card", "placed_when_seen", "Placed when seen"),
    )
    if common.is_empty():
        return [rates]
    caption = "Each mark is a card, with the 95% interval of its win rate."
    if rare := len(frame) - len(common):
        caption += f" It leaves out {rare} placed fewer than {FEW_PLACEMENTS} times."
    usual = pooled(frame, "win_rate_when_placed")
    return [drawn("cards", caption, card_figures.card_map, common, usual), rates]


def _every_card(found: Findings, frame: pl.DataFrame) -> Section:
    paragraphs = [
        "Placed when seen is the play rate: of the seats that drew or explored a card, the share"
        " that got it into their tableau.",
        "Win rate when placed is not an effect. A seat that is ahead places more cards, and dearer"
        " ones, so it flatters whatever a leader can afford.",
    ]
    if "open_market" in found.sample.features:
        paragraphs[0] = (
            "Placed when seen is the play rate: of the seats that could have picked a world, or"
            " that played with a development on the mat, the share that placed it."
        )
    columns: list[Column] = [CARD, *columns_of(PLACING)]
    if "effect" in frame:
        stages = [Points(f"effect_{stage}", f"Effect, {stage}") for stage in STAGES]
        columns[1:1] = [Verdict(), Points("effect", "Effect, any time"), *stages]
    elif "draft" in found.sample.features:
        paragraphs.append("Drafted cards do not come by chance, so their effects are not measured.")
    table = Table("cards", "Cards", frame, columns)
    return Section("Every card", paragraphs, _placing_pictures(frame), [table])


def _dead_cards(found: Findings, frame: pl.DataFrame) -> Section:
    limit = frame["limit"][0]
    text = (
        f"These are placed by under {limit:.1%} of the seats that see them, a fifth of the usual"
        " rate. A strategy that the bots overlook makes its cards look dead, so try other bots."
    )
    rate = Percent("placed_when_seen", "Placed when seen")
    shown = frame.head(MOST_DRAWN), "card", rate.key, rate.title, ("the limit", limit)
    picture = drawn("dead_cards", "The deadest, with 95% intervals.", figures.estimates, *shown)
    table = Table("dead_cards", "Dead cards", frame, [CARD, rate, Verdict(unit="rate")])
    return Section("Dead cards", [text], [picture], [table])


def _six_costs(found: Findings, frame: pl.DataFrame) -> Section:
    counts = found.tables["six_cost_scores"]
    caption = "What each scored in the tableaus that held it at the end."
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
                found.sample.lexicon.say("% of its tableaus, by points"),
            ),
        ),
    ]
    marks = [Column(name, f"{share:.0%} at most") for name, share in QUANTILES.items()]
    means = table_of("six_costs", frame, CARD)
    columns = [CARD, Column("points", "Points"), Column("tableaus", "Tableaus")]
    tables = [
        Table(means.name, means.title, frame, [*means.columns, *marks]),
        Table("six_cost_scores", "Their scores", counts, columns, folded=True),
    ]
    return Section("6-cost developments", [], pictures, tables)


def _shares(order: pl.DataFrame, counts: pl.DataFrame) -> pl.DataFrame:
    """Each card's share of tableaus with each score, in the order of another table."""
    low, high = min(order["p10"]) - 2, max(order["p90"]) + 2
    scores = pl.col("points").clip(max(low, min(counts["points"])), high)
    sums = counts.group_by("card", scores).agg(pl.col("tableaus").sum())
    cells = order.select("card").join(sums.select("points").unique().sort("points"), how="cross")
    cells = cells.join(sums, on=["card", "points"], how="left", maintain_order="left")
    return cells.with_columns(share=pl.col("tableaus") / pl.col("tableaus").sum().over("card"))


def _pairs(found: Findings, frame: pl.DataFrame) -> Section:
    text = (
        "Synergy is how much more often a seat wins after getting both cards, by the end of round"
        f" {found.group_keys.stage_ends[0]}, than their separate effects add up to. These are the"
        " strongest of all the pairs, so trust the verdicts more than the estimates."
    )
    named = frame.head(AT_EACH_END).with_columns(pair=pl.col("card") + " + " + pl.col("other_card"))
    shown = named, "pair", "synergy", _EFFECT, found.threshold / 100
    columns = [CARD, CardName("other_card", "With"), Points("synergy", "Synergy"), Verdict()]
    table = Table("pairs", "Pairs", frame, [*columns, Percent("win_rate", "Win rate with both")])
    return Section("Pairs", [text], [drawn("pairs", JOINT, figures.verdicts, *shown)], [table])


def cards(found: Findings) -> Section | None:
    """What cards cause, and what is done with them."""
    blocks = [
        ("card_effects", _effects),
        ("cards", _every_card),
        ("dead_cards", _dead_cards),
        ("six_costs", _six_costs),
        ("pairs", _pairs),
    ]
    return topic(found, "Cards", [], blocks)
