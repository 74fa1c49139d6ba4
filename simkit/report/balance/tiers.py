"""The tier lists, and the sentences that open each card's panel."""

from collections.abc import Iterator

import polars as pl

from simkit.analysis.findings import Findings
from simkit.analysis.stats.grades import GRADES, graded
from simkit.analysis.stats.rates import ranked
from simkit.analysis.stats.verdicts import LOWERED, RAISED
from simkit.report.parts.profiles import Profile
from simkit.report.parts.sections import Section, Tier
from simkit.report.parts.words import Row, listed

_METHOD = (
    "The average gets a C, and each grade is a third of a standard deviation wide. Each figure is"
    " first moved towards the average by as much as luck could explain, so a small run has mostly"
    " Cs. A grade ranks among peers, while a verdict asks whether a gap is sure to matter."
)


def _tiers(frame: pl.DataFrame, names: str) -> list[Tier]:
    """Only a verdict that flags its row is shown."""
    flag = pl.when(pl.col("verdict").is_in(RAISED + LOWERED)).then("verdict").otherwise(pl.lit(""))
    tiers = (Tier(g, frame.filter(grade=g).select(names, flag).rows()) for g in GRADES)
    return [tier for tier in tiers if tier.cards]


def _by_play_rate(found: Findings) -> pl.DataFrame:
    """The cards that have no effect to be graded by, graded among themselves."""
    rate = "placed_when_seen"
    rows = found.tables["cards"].filter(pl.col("grade").is_null())
    return ranked(graded(rows.with_columns(shrunk=rate), rate), rate)


def _parts(found: Findings) -> Iterator[Section]:
    lexicon, tables = found.lexicon, found.tables
    if (cards := tables.get("cards")) is not None:
        if tiers := _tiers(cards, "card"):
            noun = lexicon.drawn_card or lexicon.card
            text = f"By how much getting the {noun} helps a seat to win, the best first."
            if len(cards.filter(grade="C")) > cards["grade"].count() / 2:
                text += " Most get a C, since these games cannot tell them from the average."
            yield Section(noun.capitalized.plural, [text], tiers=tiers)
        if others := _tiers(_by_play_rate(found), "card"):
            title = f"Other {lexicon.card.plural}" if tiers else lexicon.card.capitalized.plural
            text = (
                "These never came by chance, so what they do for winning is not measured. They are"
                " graded by how often a seat places them when it can."
            )
            yield Section(title, [text], tiers=others)
    if "start_worlds" in tables and (tiers := _tiers(tables["start_worlds"], "start_world")):
        text = "By how often a seat that starts there wins."
        yield Section(lexicon.start_world.capitalized.plural, [text], tiers=tiers)


def tier_lists(found: Findings) -> Section | None:
    """None if too few games finished to say anything."""
    parts = [] if found.sample.caveats().mostly_unfinished else list(_parts(found))
    text = (
        "Each is graded among its peers, from A+ to F. Select a name for all that is known of it."
    )
    return Section("Tier list", [text], parts=parts, method=[_METHOD]) if parts else None


def _card_sentences(found: Findings, row: Row) -> Iterator[str]:
    noun = found.lexicon.drawn_card or found.lexicon.card
    if row.get("effect") is not None:
        change = "raises" if row["effect"] >= 0 else "lowers"
        luck = row["effect_low"] is None or row["effect_low"] <= 0 <= row["effect_high"]
        yield (
            f"Getting it, and not an average {noun}, {change} a seat's chance of winning by"
            f" {abs(100 * row['effect']):.1f} points{', which could be luck' * luck}."
        )
    if row["round_placed"] is not None:
        yield (
            f"Of the seats that see it, {row['placed_when_seen']:.0%} place it, on average in"
            f" round {row['round_placed']:.0f}."
        )
    elif row["placed_when_seen"] is not None:
        yield "No seat that saw it placed it."


def _partner_sentence(partners: list[str]) -> str:
    if not partners:
        return "It has no partner that luck could not explain."
    return f"Its best {'partners are' if len(partners) > 1 else 'partner is'} {listed(partners)}."


def profiles(found: Findings) -> dict[str, Profile]:
    """For each card and start world. A world that can also be drawn has a verdict in each role."""
    badges: dict[str, list[str]] = {}
    sentences: dict[str, list[str]] = {}
    empty, world = pl.DataFrame(), found.lexicon.start_world
    for row in found.tables.get("cards", empty).to_dicts():
        grade = row["grade"] and f"grade {row['grade']}"
        badges[row["card"]] = list(filter(None, [row["verdict"], grade]))
        sentences[row["card"]] = list(_card_sentences(found, row))
    for row in found.tables.get("start_worlds", empty).to_dicts():
        if row["win_rate"] is not None:
            badges.setdefault(row["start_world"], []).append(f"{row['verdict']} as a {world}")
            sentences.setdefault(row["start_world"], []).append(
                f"A seat that starts with it wins {row['win_rate']:.1%} of its games, where par is"
                f" {row['par']:.1%}."
            )
        else:
            sentences.setdefault(row["start_world"], []).append("No seat chose to start with it.")
    if "cards" in found.tables:
        partners: dict[str, list[str]] = {}
        for row in found.tables.get("partners", empty).to_dicts():
            partners.setdefault(row["card"], []).append(row["partner"])
        for name, said in sentences.items():
            said.append(_partner_sentence(partners.get(name, [])))
    return {name: Profile(badges.get(name, []), said) for name, said in sentences.items()}
