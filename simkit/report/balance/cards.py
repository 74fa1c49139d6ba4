"""The report on cards."""

import polars as pl

from simkit.analysis.findings import Findings
from simkit.analysis.measures.cards import DEAD, PLACING, pooled
from simkit.analysis.measures.effects import ANY_STAGE
from simkit.analysis.measures.partners import MOST_GAMES, MOST_PARTNERS
from simkit.analysis.stats.rates import SUFFIXES, ranked
from simkit.analysis.stats.verdicts import flagged
from simkit.core.lexicon import Lexicon
from simkit.lab import second_opinion
from simkit.report.balance import card_figures
from simkit.report.balance.blocks import BAND, JOINT, drawn
from simkit.report.parts import figures, words
from simkit.report.parts.sections import Picture, Section
from simkit.report.parts.tables import (
    Badge,
    CardName,
    Column,
    Grade,
    Key,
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


def verdict_columns(frame: pl.DataFrame) -> list[Column]:
    """A table's verdict and grade, if any row has one."""
    return [column for column in (Verdict(), Grade("grade", "Grade")) if frame[column.key].count()]


def _effects(found: Findings, frame: pl.DataFrame) -> Section:
    spans, card = found.group_keys.stage_spans, found.lexicon.card
    text = (
        f"Some {card.plural} are best early, and others late. Early is {spans['early']}, middle is"
        f" {spans['middle']}, and late is {spans['late']}. A verdict goes by all stages together."
    )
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
    columns = [card_column(found.lexicon), Text("stage", "Stage")]
    effect = Points("effect", "Effect on winning")
    table = Table("card_effects", "Effects by stage", frame, [*columns, effect], folded=True)
    return Section("The best and worst, and when", [text], pictures, [table])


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
    paragraphs = [lexicon.explanations.get("cards", meaning)]
    method = [
        f"Win rate when placed is not an effect. A seat that is ahead places more {card.plural},"
        " and dearer ones, so it flatters whatever a leader can afford."
    ]
    columns = [card_column(lexicon), *verdict_columns(frame)]
    if "effect" in frame:
        columns.append(Points("effect", "Effect on winning"))
        drawn_card = lexicon.drawn_card or card
        paragraphs.insert(
            0,
            f"A {drawn_card}'s effect is the points of winning chance that a seat gains by getting"
            f" it, and not an average {drawn_card}. It is strong if that is surely over"
            f" {words.points(found.threshold)}. A {card} is dead if it is hardly ever placed.",
        )
        cause = (
            f"An effect counts whether or not the seat goes on to place the {card}. Which {card}"
            f" comes is random, and each is set against the {card.plural} that came at like"
            " moments, so this is a cause."
        )
        method.insert(0, lexicon.explanations.get("card_effects", cause))
    elif "draft" in found.sample.features:
        paragraphs.append(
            f"Drafted {card.plural} do not come by chance, so their effects are not measured."
        )
    table = Table("cards", PLACING.title_in(lexicon), frame, [*columns, *columns_of(PLACING)])
    pictures = _placing_pictures(lexicon, frame)
    return Section(f"Every {card}", paragraphs, pictures, [table], method=method)


def _dead_cards(found: Findings, frame: pl.DataFrame) -> Section:
    limit, cards = frame["limit"][0], found.lexicon.card.plural
    verdicts = found.tables["cards"].select("card", "verdict", "games_to_decide")
    frame = frame.update(verdicts.drop_nulls("verdict"), "card", include_nulls=True)
    title = f"{'Dead' if (frame['verdict'] == DEAD).all() else 'Rarely placed'} {cards}"
    text = (
        f"These are placed by under {limit:.1%} of the seats that see them, a fifth of the usual"
        f" rate. A strategy that the bots overlook makes its {cards} look dead, so"
    )
    asked = second_opinion.TABLE in found.tables
    text += " the expert's styles were asked too." if asked else " try other bots."
    rate = Percent("placed_when_seen", "Placed when seen")
    shown = frame.head(MOST_DRAWN), "card", rate.key, rate.title, ("the limit", limit)
    picture = drawn("dead_cards", "The deadest, with 95% intervals.", figures.estimates, *shown)
    columns = [card_column(found.lexicon), rate, Verdict(unit="rate")]
    return Section(title, [text], [picture], [Table("dead_cards", title, frame, columns)])


def _second_opinion(found: Findings, frame: pl.DataFrame) -> Section:
    card = found.lexicon.card
    text = (
        "Each of the expert's styles is committed to one strategy. They played new games, and a"
        f" {card} that one of them has a use for is niche, and not dead."
        f" A style may place even a blank {card}, with no powers and no points, so only what it"
        " places beyond that counts."
    )
    method = (
        f"A style that placed some of these {card.plural} often played the same deals with them"
        " blank. It has a use for one if it surely places that more often than its blank, and by"
        " enough not to be dead. Its win rate is of one seat, with plain play in any others."
    )
    frame = frame.join(
        found.tables["cards"].select("card", "verdict"), "card", maintain_order="left"
    )
    columns = [
        card_column(found.lexicon),
        Badge("verdict", "Verdict"),
        Key("style", "Style"),
        Percent("placed_when_seen", "Placed when seen"),
        Percent(second_opinion.BLANK, "Placed if blank"),
        Percent("win_rate", "The style wins"),
    ]
    table = Table(second_opinion.TABLE, "Under the keenest style", frame.drop("has_use"), columns)
    return Section("A second opinion", [text], tables=[table], method=[method])


def _partners(found: Findings, frame: pl.DataFrame) -> Section:
    card, tableau = found.lexicon.card, found.lexicon.tableau
    text = (
        f"Two {card.plural} are partners if a seat that sees one places it more often when the"
        f" other is already in its {tableau}. That shows what the bots play together, not that it"
        " wins."
    )
    if alone := len(set(found.tables["cards"]["card"]) - set(frame["card"])):
        verb = "has" if alone == 1 else "have"
        text += f" {card.counted(alone)} {verb} no partner that luck could not explain."
    text += f" Select a {card}'s name anywhere for its own."
    method = (
        f"Both rates are of the one that is helped more, among seats that first saw it in the same"
        f" rounds and were played by the same bots. Each {card} has its best {MOST_PARTNERS} at"
        f" most. A pair is listed only if it passes a test of all pairs at once, and gains over"
        f" {words.points(found.threshold)}. At most the first {MOST_GAMES:,} games are used."
    )
    rates = (
        Percent("rate_with", "Placed, with the other"),
        Percent("rate_without", "Placed, without it"),
    )
    held = pl.when(pl.col("placed") == pl.col("card")).then("partner").otherwise("card")
    best = ranked(frame.with_columns(gain=pl.col("rate_with_low") - pl.col("rate_without")), "gain")
    best = best.with_columns(pair=pl.format("{}, with {}", "placed", held))
    best = best.unique("pair", keep="first", maintain_order=True).head(AT_EACH_END)
    both = pl.concat(
        best.select("pair", side=pl.lit(r.title), **{f"x{e}": r.key + e for e in SUFFIXES[:3]})
        for r in rates
    )
    shown = both, "pair", "side", "x", "Placed when seen"
    picture = drawn("partners", "The closest, with 95% intervals.", figures.grouped, *shown)
    names = card_column(found.lexicon), CardName("partner", "Partner")
    columns = [*names, Text("placed", "Which is helped"), *rates]
    table = Table("partners", "Best partners", frame, columns, folded=True, both_ways=True)
    return Section("Best partners", [text], [picture], [table], method=[method])


def _pairs(found: Findings, frame: pl.DataFrame) -> Section:
    text = (
        "Synergy is how much more often a seat wins after getting both"
        f" {found.lexicon.card.plural}, by the end of round {found.group_keys.stage_ends[0]}, than"
        " their separate effects add up to."
    )
    if only_luck := flagged(frame).is_empty():
        text += (
            f" No pair is shown to add over {words.points(found.threshold)}. These are the highest"
            " of all the pairs, so their figures are mostly luck."
        )
    else:
        text += " These are the highest of all the pairs, so trust the verdicts over the figures."
    named = frame.head(AT_EACH_END).with_columns(pair=pl.col("card") + " + " + pl.col("other_card"))
    named = named.with_columns(synergy_low="joint_low", synergy_high="joint_high")
    caption = "The highest. Their intervals allow for their having been picked from all the pairs."
    shown = named, "pair", "synergy", _EFFECT, found.threshold / 100
    columns = [
        card_column(found.lexicon),
        CardName("other_card", "With"),
        Points("synergy", "Synergy"),
        Verdict(),
    ]
    columns.append(Percent("win_rate", "Win rate with both"))
    table = Table("pairs", "Synergy", frame, columns, folded=only_luck)
    return Section("Synergy", [text], [drawn("pairs", caption, figures.verdicts, *shown)], [table])


BLOCKS = {
    "cards": _every_card,
    "partners": _partners,
    "card_effects": _effects,
    "dead_cards": _dead_cards,
    second_opinion.TABLE: _second_opinion,
}
PAIRS = {"pairs": _pairs}
