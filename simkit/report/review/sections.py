"""The parts of a review's page."""

from collections.abc import Mapping, Sequence
from typing import Any

import polars as pl

from simkit.analysis.measures.cards import RATE
from simkit.core.lexicon import Lexicon
from simkit.lab.review.assessment import Assessment
from simkit.lab.review.experiment import Reviewed
from simkit.lab.review.subjects import Role
from simkit.lab.review.verdicts import DEAD, TOO_STRONG, TOP_SHARE
from simkit.report.balance.blocks import drawn
from simkit.report.parts.profiles import card_texts
from simkit.report.parts.sections import Picture, PrintedCard, Section
from simkit.report.parts.tables import (
    Badge,
    CardName,
    Column,
    Percent,
    Points,
    Table,
    TableCell,
    Text,
)
from simkit.report.review import figures, tables
from simkit.report.review.sentences import Sentences, cost_range, rate
from simkit.report.review.terms import terms_of

_FORECASTS = (
    "An edit's forecast comes from playing the same games on for a few rounds with the edit and"
    " without it, and letting the expert's net judge both. Where every seat can see the piece from"
    " the start, it comes from a short run. Only a suggestion is then played in whole, fresh games."
)
_VERDICTS = (
    f"Too strong means surely above {TOP_SHARE:.0%} of the published ones. Dead means surely played"
    " less than a fifth as often as is usual, by the bots and by each of the expert's styles."
    " Unclear means that the games allowed could not tell."
)


class _Rough(Column):
    """A forecast rate, which has no interval."""

    def cell(self, row: Mapping[str, Any]) -> TableCell:
        return TableCell("" if row[self.key] is None else rate(row[self.key]), row[self.key])


class _Percentile(Column):
    def cell(self, row: Mapping[str, Any]) -> TableCell:
        return TableCell("" if row[self.key] is None else f"{row[self.key]:.0f}", row[self.key])


class _FairCost(Column):
    def cell(self, row: Mapping[str, Any]) -> TableCell:
        least, most = row["fair_cost_least"], row["fair_cost_most"]
        return TableCell("" if least is None else cost_range(range(least, most + 1)), least)


_CARD, _EFFECT = CardName("card", "Name"), Points("effect", "Effect")
_PERCENTILE, _FAIR_COST = _Percentile("percentile", "Percentile"), _FairCost("", "Fair cost")
VERDICT_COLUMNS = (
    *(_CARD, Badge("verdict", "Verdict"), _EFFECT, _PERCENTILE, Percent(RATE, "Played")),
    *(_FAIR_COST, Text("suggestion", "Suggestion")),
)


def _edit_columns(frame: pl.DataFrame, used: str) -> list[Column]:
    columns = [Text("edit", "Edit"), Points("change", "Change"), Points("effect", "Effect then")]
    return columns + [_Rough(RATE, f"{used} then")] * bool(frame[RATE].count())


def _peer_picture(assessments: Sequence[Assessment], lexicon: Lexicon, name: str) -> Picture:
    peers = terms_of(assessments[0], lexicon).peers
    caption = (
        f"Each grey stroke is a published {peers}. Beyond the dashed line a {peers} is too strong."
        " Bars are 95% intervals."
    )
    return drawn(name, caption, figures.among_peers, assessments, f"Published {peers.plural}")


def overview(assessments: Sequence[Assessment], lexicon: Lexicon) -> Section:
    """Every verdict, in a figure for each role and in the table `review`."""
    measured = [one for one in assessments if one.standard and one.reading.strength]
    groups = [group for role in Role if (group := [o for o in measured if o.piece.role == role])]
    pictures = [
        _peer_picture(group, lexicon, f"review_{group[0].piece.role.value}" if number else "review")
        for number, group in enumerate(groups)
    ]
    table = Table("review", "The verdicts", tables.verdicts(assessments), VERDICT_COLUMNS)
    text = (
        "An effect is in points of a player's chance of winning: +5 turns 25% into 30%. Most are a"
        " little below 0, since a few strong ones lift the average."
    )
    if any(not terms_of(one, lexicon).effect for one in assessments):
        text += " A goal's effect is the share of its games in which it decides the winner."
    return Section("At a glance", [text], pictures, [table], method=[_VERDICTS])


def _price_pictures(one: Assessment, says: Sentences) -> list[Picture]:
    caption = (
        f"{one.piece.name} at each {says.cost}, by a forecast. The ring is yours, and any fair ones"
        " are shaded. It is too strong above the first dashed line, and dead below the second."
    )
    values = one, says.cost, says.terms.use_title
    picture = drawn(f"prices/{one.piece.name}", caption, figures.at_each_cost, *values)
    return [picture] * (len(one.prices) > 1)


def _advice(one: Assessment, says: Sentences) -> Section:
    edit, name = one.suggestion, one.piece.name
    samples = [edit.sample] if edit and edit.sample else []
    return Section(
        "What to change" if one.verdict in (TOO_STRONG, DEAD) else "What an edit would do",
        list(filter(None, [says.suggestion(), *says.alternatives(), says.price()])),
        _price_pictures(one, says),
        [Table("edits", "What each edit does", frame, _edit_columns(frame, says.terms.use_title))]
        if len(frame := tables.edits([one]))
        else [],
        printed=[PrintedCard(name, card_texts(sample)[name], "Suggested") for sample in samples],
        method=[_FORECASTS] * bool(len(frame)),
    )


def _piece(one: Assessment, found: Reviewed, text: str, published: str | None) -> Section:
    says, name = Sentences(one, found.compared.b.lexicon), one.piece.name
    row, use = tables.verdicts([one]).row(0, named=True), Percent(RATE, says.terms.use_title)
    figured = [_EFFECT, *[use] * bool(one.reading.use), *[_FAIR_COST] * bool(one.fair_costs)]
    why = filter(None, [says.powers(), says.styles(), says.partners(found.partners)])
    parts = [_advice(one, says), Section("Why", list(why))]
    if published:
        parts.append(Section("Before your change", [], printed=[PrintedCard(name, published)]))
    return Section(
        name,
        list(filter(None, [says.strength(), says.use()][:: -1 if one.verdict == DEAD else 1])),
        parts=[part for part in parts if part.paragraphs or part.printed],
        verdict=one.verdict,
        printed=[PrintedCard(name, text, "Yours")],
        headlines=[(column.title, column.cell(row)) for column in figured],
        method=[says.terms.method],
    )


def pieces(assessments: Sequence[Assessment], found: Reviewed) -> list[Section]:
    """A section for each."""
    own, published = card_texts(found.compared.b), card_texts(found.compared.a)
    return [
        _piece(one, found, own[one.piece.name], published.get(one.piece.name))
        for one in assessments
    ]


def numbers(assessments: Sequence[Assessment], partners: pl.DataFrame | None) -> Section:
    """The whole of each table of which a piece's section shows a part."""
    styles = [_CARD, Text("style", "Style"), _EFFECT, Percent(RATE, "Played")]
    prices = [_CARD, Column("cost", "Cost"), _EFFECT, _Rough(RATE, "Played")]
    edits = tables.edits(assessments)
    found = [
        Table(
            "edits",
            "Every edit",
            edits,
            [_CARD, *_edit_columns(edits, "Played")],
            True,
        ),
        Table("prices", "Every cost", tables.prices(assessments), prices, True),
        Table("styles", "Under each style", tables.styles(assessments), styles, True),
    ]
    if partners is not None:
        rates = Percent("rate_with", "With the other"), _Rough("rate_without", "Without")
        columns = [_CARD, CardName("partner", "Partner"), Text("placed", "Placed more"), *rates]
        found.append(Table("partners", "Partners", partners, columns, True))
    return Section("The numbers", [], tables=[table for table in found if len(table.frame)])
