"""The report on cards."""

import polars as pl

from simkit.analysis.findings import Findings
from simkit.analysis.measures.cards import PLACING, pooled
from simkit.analysis.measures.effects import ANY_STAGE
from simkit.analysis.scan.group_keys import STAGES
from simkit.analysis.stats.rates import ranked
from simkit.core.lexicon import Lexicon
from simkit.report.balance import card_figures
from simkit.report.balance.blocks import BAND, JOINT, drawn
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
_EFFECT = "Points of winning chance"


def card_column(lexicon: Lexicon) -> CardName:
    """The names in a table's `card`."""
    return CardName("card", lexicon.card.capitalized.singular)


def _effects(found: Findings, frame: pl.DataFrame) -> Section:
    spans, card = found.group_keys.stage_spans, found.lexicon.card
    meaning = (
        f"A {card}'s effect is what getting it, and not an average {card}, does to a seat's chance"
        f" of winning, whether or not the seat goes on to place it. Which {card} comes is random,"
        f" and each is set against the {card.plural} that came at like moments, so this is a cause."
    )
    paragraphs = [
        found.lexicon.explanations.get("card_effects", meaning),
        f"Early is {spans['early']}, middle is {spans['middle']}, and late is {spans['late']}. A"
        f" {card}'s verdict goes by its effect over all the stages.",
    ]
    shown = figures.ends(frame.filter(stage=ANY_STAGE), AT_EACH_END)
    limit = found.threshold / 100
    stages = shown.select("card").join(frame, on="card", maintain_order="left_right")
    pictures = [
        drawn(
            "card_effects",
            f"The best and worst {card.plural} to get, whenever they come. {JOINT} {BAND}",
            figures.verdicts,
            *(shown, "card", "effect", _EFFECT, limit),
        ),
        drawn(
            "card_stages",
            f"The same {card.plural} by the stage in which they come.",
            figures.grid,
            *(stages.filter(pl.col("stage") != ANY_STAGE), "card", "stage", "effect", _EFFECT, 0),
        ),
    ]
    columns = [
        card_column(found.lexicon),
        Text("stage", "Stage"),
        Points("effect", "Effect on winning"),
        Verdict(),
    ]
    table = Table("card_effects", "Each stage's verdict", frame, columns, folded=True)
    return Section(f"What a {card} does for winning", paragraphs, pictures, [table])


def _placing_pictures(lexicon: Lexicon, frame: pl.DataFrame) -> list[Picture]:
    often = figures.ends(ranked(frame, "placed_when_seen"), AT_EACH_END)
    common = frame.filter(pl.col("win_rate_when_placed_n") >= FEW_PLACEMENTS)
    rates = drawn(
        "cards_placed" if len(common) else "cards",
        f"The {lexicon.card.plural} most and least often placed, with 95% intervals.",
        figures.estimates,
        *(often, "card", "placed_when_seen", "Placed when seen"),
    )
    if common.is_empty():
        return [rates]
    caption = f"Each mark is a {lexicon.card}, with the 95% interval of its win rate."
    if rare := len(frame) - len(common):
        caption += f" It leaves out {rare} placed fewer than {FEW_PLACEMENTS} times."
    usual = pooled(frame, "win_rate_when_placed")
    types = list(lexicon.card_types) or common["type"].unique().sort().to_list()
    return [drawn("cards", caption, card_figures.card_map, common, types, usual), rates]


def _every_card(found: Findings, frame: pl.DataFrame) -> Section:
    lexicon, card = found.lexicon, found.lexicon.card
    meaning = (
        f"Placed when seen is the play rate: of the seats that drew or explored a {card}, the share"
        f" that got it into their {lexicon.tableau}."
    )
    paragraphs = [
        lexicon.explanations.get("cards", meaning),
        f"Win rate when placed is not an effect. A seat that is ahead places more {card.plural},"
        " and dearer ones, so it flatters whatever a leader can afford.",
    ]
    columns: list[Column] = [card_column(found.lexicon), *columns_of(PLACING)]
    if "effect" in frame:
        stages = [Points(f"effect_{stage}", f"Effect, {stage}") for stage in STAGES]
        columns[1:1] = [Verdict(), Points("effect", "Effect, any time"), *stages]
    elif "draft" in found.sample.features:
        paragraphs.append(
            f"Drafted {card.plural} do not come by chance, so their effects are not measured."
        )
    table = Table("cards", PLACING.title_in(lexicon), frame, columns)
    return Section(f"Every {card}", paragraphs, _placing_pictures(lexicon, frame), [table])


def _dead_cards(found: Findings, frame: pl.DataFrame) -> Section:
    limit, cards = frame["limit"][0], found.lexicon.card.plural
    text = (
        f"These are placed by under {limit:.1%} of the seats that see them, a fifth of the usual"
        f" rate. A strategy that the bots overlook makes its {cards} look dead, so try other bots."
    )
    rate = Percent("placed_when_seen", "Placed when seen")
    shown = frame.head(MOST_DRAWN), "card", rate.key, rate.title, ("the limit", limit)
    picture = drawn("dead_cards", "The deadest, with 95% intervals.", figures.estimates, *shown)
    table = Table(
        "dead_cards",
        f"Dead {cards}",
        frame,
        [card_column(found.lexicon), rate, Verdict(unit="rate")],
    )
    return Section(f"Dead {cards}", [text], [picture], [table])


def _pairs(found: Findings, frame: pl.DataFrame) -> Section:
    text = (
        "Synergy is how much more often a seat wins after getting both"
        f" {found.lexicon.card.plural}, by the end of round {found.group_keys.stage_ends[0]}, than"
        " their separate effects add up to. These are the strongest of all the pairs, so trust the"
        " verdicts more than the estimates."
    )
    named = frame.head(AT_EACH_END).with_columns(pair=pl.col("card") + " + " + pl.col("other_card"))
    shown = named, "pair", "synergy", _EFFECT, found.threshold / 100
    columns = [
        card_column(found.lexicon),
        CardName("other_card", "With"),
        Points("synergy", "Synergy"),
        Verdict(),
    ]
    table = Table("pairs", "Pairs", frame, [*columns, Percent("win_rate", "Win rate with both")])
    return Section("Pairs", [text], [drawn("pairs", JOINT, figures.verdicts, *shown)], [table])


BLOCKS = {"card_effects": _effects, "cards": _every_card, "dead_cards": _dead_cards}
PAIRS = {"pairs": _pairs}
