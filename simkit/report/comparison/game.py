"""What a change does to the game: its length, its scores, its strategies and its other cards."""

from collections.abc import Collection

import polars as pl

from simkit.analysis.measures.effects import ANY_STAGE
from simkit.core.lexicon import Lexicon
from simkit.report.balance.blocks import BAND, drawn
from simkit.report.comparison.wording import (
    MOVED,
    POINTS,
    Finding,
    Sides,
    capitalized,
    compared,
    described,
    judgement,
    key_columns,
    movement,
    movers,
    size_of,
    unseen,
    value_columns,
)
from simkit.report.parts import figures
from simkit.report.parts.sections import Picture, Section
from simkit.report.parts.tables import Table
from simkit.report.parts.words import Row

TABLE = "game_changes"
MOST_DRAWN = 15
LINES = "Thick lines are 95% intervals, and thin ones hold for the whole comparison at once."


def _is(table: str, *measures: str) -> pl.Expr:
    return (pl.col("table") == table) & pl.col("measure").is_in(measures)


_LENGTH = _is("overview", "rounds")
_SCORES = _is("overview", "winning_score", "margin")
_ROBOT = _is("against_robot", "win_rate")
_BOTS = _is("bots", "win_rate")
_STRATEGIES = _is("tableaus", "win_rate", "share")
_WORLDS = _is("start_worlds", "win_rate")
_CARDS = _is("cards", "placed_when_seen") | (
    _is("card_effects", "effect") & (pl.col("detail") == ANY_STAGE)
)
_COMEBACKS = _is("comebacks", "leader_wins")
_GOALS = _is("goals", "claimed")
_SEATS = _is("seats", "win_rate")
_ALWAYS = _ROBOT | _LENGTH | _SCORES
_IF_MOVED = _BOTS | _STRATEGIES | _WORLDS | _CARDS | _COMEBACKS | _GOALS | _SEATS
_OTHER_TABLE = "The number of players differs, so every win rate does, and none is summed up here."
_WHOLE_GAMES = {
    "rounds": ("Games are", ("longer", "shorter", "about as long")),
    "winning_score": ("The winning score is", ("higher", "lower", "about the same")),
    "margin": ("The winner's lead is", ("wider", "narrower", "about the same")),
    "win_rate": ("The player beats the robot", ("more often", "less often", "about as often")),
}


def change_pictures(name: str, rows: pl.DataFrame, threshold: float, sides: Sides) -> list[Picture]:
    """The largest of some `described` rows, in a figure for each unit. `name` is the first's."""
    pictures: list[Picture] = []
    for group in rows.drop_nulls("difference").partition_by("counted_in"):
        first, shown = group.row(0, named=True), group.head(MOST_DRAWN)
        unit = first["counted_in"]
        axis = f"Change {sides.after}" + f", in {unit}" * bool(unit)
        part = f"The largest {len(shown)} of {len(group)}. " * (len(shown) < len(group))
        picture = drawn(
            f"{name}_in_{unit.lower() or 'numbers'}" if pictures else name,
            f"{axis}. {part}{LINES} {BAND}",
            figures.verdicts,
            *(shown.sort("difference", descending=True), "name", "difference", axis),
            *(threshold * first["point"], 0, unit == POINTS),
        )
        pictures.append(picture)
    return pictures


def _wins(row: Row) -> str:
    return f"{row['subject']} wins {movement(row, 'of its games')}"


class GameChanges:
    """Reads a frame of `differences`. The `edited` cards are left to the caller."""

    def __init__(
        self, differences: pl.DataFrame, lexicon: Lexicon, sides: Sides, edited: Collection[str]
    ) -> None:
        self.lexicon, self.sides = lexicon, sides
        own = (_WORLDS | _CARDS) & pl.col("subject").is_in(list(edited))
        self._other_table = differences.filter(_SEATS)["difference"].has_nulls()
        of_winning = pl.col("measure").is_in(["win_rate", "leader_wins"]) & self._other_table
        rows = described(differences, lexicon).drop_nulls("difference").filter(~own, ~of_winning)
        # Every round tells the same story, so the clearest stands for them all.
        self._rows = rows.filter(~_COMEBACKS | (_COMEBACKS & MOVED).is_first_distinct())
        self._other = "other " * bool(edited)

    def findings(self) -> list[Finding]:
        """A paragraph for each topic that the games were logged for, the largest change first."""
        topics = (
            (_ROBOT, self._whole_games),
            (_LENGTH, self._whole_games),
            (_SCORES, self._whole_games),
            (_BOTS, self._bots),
            (_STRATEGIES, self._strategies),
            (_WORLDS, self._worlds),
            (_CARDS, self._cards),
            (_GOALS & MOVED, self._goals),
            (_SEATS & MOVED, self._seats),
            (_COMEBACKS & MOVED, self._comebacks),
        )
        parts = ((self._rows.filter(topic), tell) for topic, tell in topics)
        found = [Finding(tell(rows), size_of(rows)) for rows, tell in parts if len(rows)]
        found += [Finding(_OTHER_TABLE)] * self._other_table
        return sorted(found, key=lambda finding: -finding.size)

    @property
    def shown(self) -> pl.DataFrame:
        """Length and scores, and whatever else of these topics moved by more than luck."""
        return self._rows.filter(_ALWAYS | (_IF_MOVED & MOVED))

    def section(self, title: str, threshold: float, paragraphs: Collection[str] = ()) -> Section:
        """Those rows as figures, and as the table `game_changes`."""
        rows = self.shown
        columns = [*key_columns(rows), *value_columns(self.sides)]
        name = "Length, scores, and what moved by more than luck"
        table = Table(TABLE, name, rows.drop("name", "point"), columns)
        pictures = change_pictures(TABLE, rows, threshold, self.sides)
        return Section(title, list(paragraphs), pictures, [table])

    def _whole_games(self, rows: pl.DataFrame) -> str:
        by_measure = {row["measure"]: row for row in rows.to_dicts()}
        return " ".join(
            compared(by_measure[measure], self.sides, *wording)
            for measure, wording in _WHOLE_GAMES.items()
            if measure in by_measure
        )

    def _bots(self, rows: pl.DataFrame) -> str:
        if (moved := rows.filter(MOVED)).is_empty():
            return f"No bot wins more or less often {self.sides.after} {unseen(rows)}"
        told = movers(moved, _wins)
        return f"The balance between the bots shifts {self.sides.after}: {told}"

    def _strategies(self, rows: pl.DataFrame) -> str:
        def clause(row: Row) -> str:
            kind = f"\N{LEFT DOUBLE QUOTATION MARK}{row['subject']}\N{RIGHT DOUBLE QUOTATION MARK}"
            wins = row["measure"] == "win_rate"
            verb, of = ("win", "of their games") if wins else ("make up", "of all")
            return f"{kind} {self.lexicon.tableau.plural} {verb} {movement(row, of)}"

        if (moved := rows.filter(MOVED)).is_empty():
            wins = rows.filter(measure="share" if self._other_table else "win_rate")
            return f"No strategy gains or loses {self.sides.after} {unseen(wins)}"
        return f"The balance between strategies shifts {self.sides.after}. {movers(moved, clause)}"

    def _worlds(self, rows: pl.DataFrame) -> str:
        world, after = self.lexicon.start_world, self.sides.after
        if (moved := rows.filter(MOVED)).is_empty():
            return f"No {self._other}{world} wins more or less often {after} {unseen(rows)}"
        told = movers(moved, _wins)
        a, b = (f"{min(rows[side]):.1%} to {max(rows[side]):.1%}" for side in "ab")
        spread = f" Their win rates run from {b}, against {a} {self.sides.before}."
        lead = f"The balance between {self._other}{world.plural} shifts {after}."
        return lead + spread * (len(rows) > 1) + f" {told}"

    def _cards(self, rows: pl.DataFrame) -> str:
        def clause(row: Row) -> str:
            if row["measure"] == "effect":
                return f"{row['subject']} is worth {movement(row, 'of winning chance')}"
            return f"{row['subject']} is placed {movement(row, 'of the times that it is seen')}"

        card, after = self.lexicon.card, self.sides.after
        if (moved := rows.filter(MOVED)).is_empty():
            placing = rows.filter(measure="placed_when_seen")
            worth = unseen(placing if len(placing) else rows)
            return f"No {self._other}{card} rises or falls {after} {worth}"
        parts = [
            f"{capitalized(f'{self._other}{card.plural}')} that {verb} {after}: "
            + movers(rows, clause, most=2)
            for verb, rows in (
                ("rise", moved.filter(pl.col("difference") > 0)),
                ("fall", moved.filter(pl.col("difference") < 0)),
            )
            if len(rows)
        ]
        return " ".join(parts)

    def _goals(self, rows: pl.DataFrame) -> str:
        told = movers(
            rows, lambda row: f"{row['subject']} is claimed in {movement(row, 'of games')}"
        )
        return f"Goals change {self.sides.after}. {told}"

    def _seats(self, rows: pl.DataFrame) -> str:
        return f"The balance between seats shifts {self.sides.after}: {movers(rows, _wins)}"

    def _comebacks(self, rows: pl.DataFrame) -> str:
        row = rows.row(0, named=True)
        return (
            f"Comebacks are {'rarer' if row['difference'] > 0 else 'commoner'} {self.sides.after}."
            f" The leader after {row['subject']} wins {movement(row, 'of games')}, which"
            f" {judgement(row)}."
        )
