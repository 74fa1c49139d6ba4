"""The report on games' lengths, endings, seats and scores."""

import polars as pl

from simkit.analysis.findings import Findings
from simkit.analysis.scan.group_keys import round_ending
from simkit.analysis.stats.rates import SUFFIXES
from simkit.report.balance.blocks import against_par, drawn, table_of
from simkit.report.parts import figures
from simkit.report.parts.sections import Picture, Section
from simkit.report.parts.tables import Column, Table, Text, Verdict

_GROUPS = {"winners": "Winners", "others": "Other seats"}


def _ending(found: Findings, end_reason: str) -> str:
    endings = {**found.lexicon.endings, "round_limit": "round limit"}
    words = " and ".join(endings[reason] for reason in end_reason.split("+"))
    return words[0].upper() + words[1:]


def _length_picture(lengths: pl.DataFrame) -> Picture:
    """A few stalled games would squeeze all the others into a corner."""
    last = 2 * round_ending(lengths, 0.9)
    caption = "The number of games of each length."
    if longer := lengths.filter(pl.col("rounds") > last)["games"].sum():
        caption += f" It leaves out {longer:,} longer than {last} rounds."
    shown = lengths.filter(pl.col("rounds") <= last)
    return drawn(
        "lengths", caption, figures.histogram, shown, "rounds", {"games": "Games"}, "Rounds"
    )


def _length(found: Findings, lengths: pl.DataFrame) -> Section:
    endings = found.tables["endings"]
    names = [_ending(found, reason) for reason in endings["end_reason"]]
    endings = endings.select(pl.Series("ending", names), pl.all())
    shortest, longest = lengths["rounds"][0], lengths["rounds"][-1]
    text = f"The shortest game ended in round {shortest}, and the longest in round {longest}."
    shares = endings, "ending", "share", "Share of games"
    pictures = [
        _length_picture(lengths),
        drawn("endings", "What ended the game, with 95% intervals.", figures.estimates, *shares),
    ]
    games = Column("games", "Games")
    tables = [
        table_of(found.lexicon, "endings", endings, Text("ending", "Ending"), games),
        Table("lengths", "Lengths", lengths, [Column("rounds", "Rounds"), games], folded=True),
    ]
    return Section("Length and endings", [text], pictures, tables)


def _scores(found: Findings, scores: pl.DataFrame) -> Section:
    parts = found.tables["score_parts"]
    titles = {"score": "Whole score", **found.lexicon.score_parts}
    parts = parts.select(pl.col("part").replace_strict(titles).alias("source"), pl.all())
    stacked = pl.concat(
        parts[1:].select("source", seats=pl.lit(title), **{f"mean{e}": key + e for e in SUFFIXES})
        for key, title in _GROUPS.items()
    )
    pictures = [
        drawn(
            "scores",
            "The number of seats with each final score.",
            figures.histogram,
            *(scores, "score", _GROUPS, "Final score"),
        ),
        drawn(
            "score_parts",
            "Where the points come from, with 95% intervals.",
            figures.grouped,
            *(stacked, "source", "seats", "mean", "Mean points", False),
        ),
    ]
    columns = [Column(key, title) for key, title in {"score": "Score", **_GROUPS}.items()]
    tables = [
        table_of(found.lexicon, "score_parts", parts, Text("source", "Mean points from")),
        Table("scores", "Scores", scores, columns, folded=True),
    ]
    return Section("Scores", ["Joint winners each count as a winner here."], pictures, tables)


def _seats(found: Findings, frame: pl.DataFrame) -> Section:
    named = frame.with_columns(name="Seat " + pl.col("seat").cast(pl.String))
    table = table_of(found.lexicon, "seats", frame, Column("seat", "Seat"), Verdict(), folded=True)
    text = found.lexicon.explanations.get("seats")
    picture = against_par(found, "seats", named, "name", "each seat")
    return Section("Seats", [text] if text else [], [picture], [table])


BLOCKS = {"lengths": _length, "scores": _scores}
SEATS = {"seats": _seats}
