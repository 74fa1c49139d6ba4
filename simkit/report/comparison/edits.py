"""What was edited between two runs, and what each edit did to the card or the seat itself."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import polars as pl

from simkit.analysis.measures.cards import dead_limit
from simkit.analysis.measures.effects import ANY_STAGE
from simkit.analysis.measures.solitaire import OVERALL
from simkit.analysis.stats.rates import SUFFIXES
from simkit.core.game import Game
from simkit.core.tunables import KeyPath, value_in_words
from simkit.lab.compare import Compared
from simkit.lab.review.verdicts import TOP_SHARE
from simkit.report.balance.blocks import drawn
from simkit.report.comparison.wording import (
    MOST_NAMED,
    Finding,
    Sides,
    amount,
    capitalized,
    described,
    is_beyond_luck,
    judgement,
    level,
    movement,
    size_of,
    value_columns,
)
from simkit.report.parts import figures, words
from simkit.report.parts.labels import in_words
from simkit.report.parts.sections import Picture, Section
from simkit.report.parts.tables import CardName, Table, Text, number_text
from simkit.report.parts.words import Row
from simkit.runs.games import game_class
from simkit.runs.storage.folder import rows_by_name

MOST_LISTED = 12
_OWN = {
    ("start_worlds", "win_rate"),
    ("card_effects", "effect"),
    ("cards", "placed_when_seen"),
}


def _changed_keys(path: KeyPath, a: Any, b: Any) -> Iterator[tuple[KeyPath, Any, Any]]:
    a, b = rows_by_name(a), rows_by_name(b)
    if isinstance(a, dict) and isinstance(b, dict):
        for key in a | b:
            yield from _changed_keys((*path, str(key)), a.get(key), b.get(key))
    elif a != b:
        yield path, a, b


def _setting(games: list[Game], path: KeyPath, *values: Any) -> str:
    """A value that a scenario leaves blank is given as the one in force."""
    name = in_words(".".join(path))
    if any(isinstance(value, dict) for value in values):
        return f"{name} is only in {'A' if values[0] else 'B'}"
    a, b = (
        value_in_words(game.value_at(path) if value is None else value)
        for game, value in zip(games, values, strict=True)
    )
    return f"{name} is {a} in A and {b} in B"


class Edits:
    """The cards are in the order of what their edits do to winning, the largest first."""

    def __init__(self, found: Compared) -> None:
        self.found, self.lexicon = found, found.a.lexicon
        self.games = [
            game_class(side.manifest.game).from_resolved(side.manifest.rules)
            for side in (found.a, found.b)
        ]
        self.texts = self.games[1].cards_changed_from(self.games[0])
        own = pl.struct("table", "measure").is_in(
            [{"table": table, "measure": measure} for table, measure in _OWN]
        )
        rows = described(found.differences, self.lexicon).filter(
            own, pl.col("detail").is_in(["", ANY_STAGE])
        )
        edited = pl.col("subject").is_in(list(self.texts))
        self._peers, self._rows = rows.filter(~edited), rows.filter(edited)
        self._own: dict[str, dict[str, Row]] = {card: {} for card in self.texts}
        for row in self._rows.filter(pl.col("a_n") + pl.col("b_n") > 0).to_dicts():
            self._own[row["subject"]][row["measure"]] = row
        self.cards = sorted(self.texts, key=self._size, reverse=True)

    def _size(self, card: str) -> tuple[float, float]:
        """In points: of winning, and then of being placed.

        A card of one side only is set against par, and a dead one is just enough to matter.
        """
        sizes = dict.fromkeys(("win_rate", "effect", "placed_when_seen"), 0.0)
        for measure, row in self._own[card].items():
            if row["difference"] is not None:
                sizes[measure] = abs(row["shrunk_points"] or 0)
            elif measure != "placed_when_seen" and row[f"{_lone_side(row)}_low"] is not None:
                side = _lone_side(row)
                par = getattr(self.found, side).par * (measure == "win_rate")
                ends = (row[f"{side}_{end}"] - par for end in ("low", "high"))
                sizes[measure] = 100 * abs(float(np.clip(0, *ends)))
        dead = self.found.threshold * (self._standing(card, "b") == "dead")
        return max(sizes["win_rate"], sizes["effect"], dead), sizes["placed_when_seen"]

    def _limit(self, side: str) -> float:
        """The rate of placing below which a card is dead."""
        rows = pl.concat([self._peers, self._rows]).filter(measure="placed_when_seen")
        return dead_limit(rows, side)

    def _standing(self, card: str, side: str) -> str:
        """`too strong`, `dead` or nothing. A start world is in play however seldom it is placed."""
        effect, placed = (self._own[card].get(name) for name in ("effect", "placed_when_seen"))
        peers = self._peers.filter(measure="effect")[side].drop_nulls().to_numpy()
        low = effect[f"{side}_low"] if effect else None
        if low is not None and len(peers) and low > np.quantile(peers, TOP_SHARE):
            return "too strong"
        high = placed[f"{side}_high"] if placed and "win_rate" not in self._own[card] else None
        return "dead" if high is not None and high < self._limit(side) else ""

    def _rank(self, row: Row, side: str) -> str:
        peers = self._peers.filter(measure="effect")[side].drop_nulls()
        if peers.is_empty():
            return ""
        below, card = (peers < row[side]).sum(), self.lexicon.card
        if below == len(peers):
            best = number_text(max(peers), "effect")
            return f", where the best unedited {card} is worth {best}"
        return f", which beats {below} of the {len(peers)} unedited {card.plural}"

    def _fact(self, row: Row) -> str:
        lead, of = {
            "win_rate": (f"As a {self.lexicon.start_world} it wins", "of its games"),
            "effect": ("Getting it is worth", "of winning chance"),
            "placed_when_seen": ("It is placed", "of the times that it is seen"),
        }[row["measure"]]
        if row["difference"] is None:
            side = _lone_side(row)
            par = f", where an even share is {getattr(self.found, side).par:.1%}"
            beside = self._rank(row, side) if row["measure"] == "effect" else ""
            return f"{lead} {level(row, side)} {of}{beside}{par * (row['measure'] == 'win_rate')}."
        if row["difference"] == 0 or (row["verdict"] == "same" and not is_beyond_luck(row)):
            return f"{lead} {level(row, 'b')} {of}, much as before."
        return f"{lead} {movement(row, of)}, which {judgement(row)}."

    def _headline(self, card: str) -> str:
        rows = [row for row in self._own[card].values() if row["difference"] is not None]
        in_a, in_b = (card in side.card_info["card"] for side in (self.found.a, self.found.b))
        standing = self._standing(card, "b" if in_b else "a")
        if not in_b:
            return f"{card} is removed in B." + f" In A it is {standing}." * bool(standing)
        if not in_a:
            return f"{card} is new in B" + f", and is {standing}" * bool(standing) + "."
        moved = [row for row in rows if is_beyond_luck(row) and row["verdict"] != "same"]
        comparable = ["effect", *["win_rate"] * (self.found.a.players == self.found.b.players)]
        winning = [row for row in moved if row["measure"] in comparable]
        if winning:
            verdict = "is stronger" if winning[0]["difference"] > 0 else "is weaker"
        elif moved:
            verdict = f"is placed {'more' if moved[0]['difference'] > 0 else 'less'} often"
        elif rows and all(row["verdict"] == "same" for row in rows):
            verdict = "is much the same"
        else:
            verdict = "shows no clear change"
        still = "still" if standing == self._standing(card, "a") else "now"
        after = f", and is {still} {standing}" * bool(standing)
        return f"{card} ({self.texts[card]}) {verdict} in B{after}."

    def _brief(self, card: str) -> str:
        """Its name, and its main figure."""
        notes = []
        for measure, lead in (("win_rate", "wins"), ("effect", "worth")):
            if row := self._own[card].get(measure):
                lone = row["difference"] is None
                notes.append(f"{lead} {level(row, _lone_side(row)) if lone else movement(row)}")
        notes += filter(None, [self._standing(card, "b")])
        return card + f" ({'; '.join(notes)})" * bool(notes)

    def _card_findings(self) -> list[Finding]:
        named = [card for card in self.cards if self._own[card]][:MOST_NAMED]
        rest = [card for card in self.cards if card not in named]
        order = "win_rate", "effect", "placed_when_seen"
        found = []
        for card in named:
            facts = (self._fact(self._own[card][name]) for name in order if name in self._own[card])
            size = max(self._size(card)[0], size_of(self._rows.filter(subject=card)))
            found.append(Finding(" ".join([self._headline(card), *facts]), size))
        if named and rest:
            briefs = words.listed([self._brief(card) for card in rest[:MOST_LISTED]], len(rest))
            found.append(Finding(f"The other edits: {briefs}."))
        return found

    def _seat_findings(self) -> list[Finding]:
        """For each seat whose opening or forced actions differ."""
        sides = self.found.a, self.found.b
        a, b = (side.manifest.rules["settings"].get("seats", {}) for side in sides)
        wins = described(
            self.found.differences.filter(measure="win_rate"), self.lexicon
        ).drop_nulls("difference")
        return [
            Finding(_seat_sentence(seat, row), abs(row["shrunk_points"] or 0))
            for seat in sorted(a | b)
            if a.get(seat) != b.get(seat)
            for row in wins.to_dicts()
            if (row["table"], row["subject"]) == ("seats", f"seat {seat}")
            or row["table"] == OVERALL.table
        ]

    def findings(self) -> list[Finding]:
        """Of the seats and cards that were edited."""
        return [*self._seat_findings(), *self._card_findings()]

    def _card_lists(self) -> Iterator[str]:
        in_a, in_b = (set(side.card_info["card"]) for side in (self.found.a, self.found.b))
        groups: Mapping[str, set[str]] = {
            "changes": in_a & in_b,
            "adds": in_b - in_a,
            "removes": in_a - in_b,
        }
        for verb, group in groups.items():
            if cards := [card for card in self.cards if card in group]:
                edits = [f"{card} ({self.texts[card]})" for card in cards]
                named = words.listed(edits if verb == "changes" else cards)
                count = self.lexicon.card.counted(len(cards))
                yield f"B {verb} {count if len(cards) > MOST_NAMED else named}"

    def what_differs(self) -> str:
        """In the rules, the cards and the bots. Empty if nothing does."""
        a, b = self.found.a, self.found.b
        rules = [
            {key: value for key, value in side.manifest.rules.items() if key != "cards"}
            for side in (a, b)
        ]
        edits = [
            _setting(self.games, path[path[0] == "settings" :], *values)
            for path, *values in _changed_keys((), *rules)
        ]
        edits += self._card_lists()
        if not edits and a.manifest.rules != b.manifest.rules:
            edits.append(f"the order of the {self.lexicon.card.plural} or goals")
        if set(a.manifest.bots) != set(b.manifest.bots) or (
            a.players == b.players and a.bots != b.bots
        ):
            edits.append(f"the bots are {a.bots} in A, and {b.bots} in B")
        if a.manifest.same_simkit(b.manifest):
            edits += [f"the code of the bot {bot}" for bot in a.manifest.edited_bots(b.manifest)]
        else:
            edits.append("the version of simkit, or its data")
        more = [f"and {len(edits) - MOST_LISTED} more"] * (len(edits) > MOST_LISTED)
        return f"What differs: {'; '.join([*edits[:MOST_LISTED], *more])}." * bool(edits)

    def section(self) -> Section | None:
        """Every edited card, with its edit."""
        if self._rows.is_empty():
            return None
        edits = [
            capitalized(self.texts[card]) if card in self.found.a.card_info["card"] else "New"
            for card in self.cards
        ]
        rows = pl.DataFrame({"subject": self.cards, "edit": edits})
        rows = rows.join(self._rows, on="subject", maintain_order="left_right")
        title = f"Edited {self.lexicon.card.plural}"
        keys = CardName("subject", self.lexicon.card.capitalized.singular), Text("title", "Measure")
        values = value_columns(Sides())
        if not rows["difference"].count():
            values = [column for column in values[2:] if rows[column.key].count()]
        columns = [*keys, *values, Text("edit", "Edit")]
        table = Table("edited", title, rows.drop("name", "point"), columns)
        return Section(title, [], [_sides_picture(rows)], [table])


def _sides_picture(rows: pl.DataFrame) -> Picture:
    measure = next(m for m in ("effect", "win_rate", "placed_when_seen") if m in rows["measure"])
    every = rows.filter(measure=measure)
    rows, rate = every.head(MOST_LISTED), measure != "effect"
    sides = pl.concat(
        rows.select(
            "subject",
            side=pl.lit(f"in {side.upper()}"),
            **{f"value{end}": pl.col(side + end) * (1 if rate else 100) for end in SUFFIXES[:3]},
        )
        for side in "ba"
    )
    title = rows["title"][0] + ", in points" * (not rate)
    part = f" The first {len(rows)} of {len(every)}." * (len(rows) < len(every))
    shown = sides, "subject", "side", "value", title, rate
    return drawn("edited", f"{title}, with 95% intervals.{part}", figures.grouped, *shown)


def _lone_side(row: Row) -> str:
    return "a" if row["b"] is None else "b"


def _seat_sentence(seat: str, row: Row) -> str:
    """The seat was asked about, so its own interval judges it, and not the joint one."""
    both = f"Seat {seat} wins {level(row, 'a')} in A and {level(row, 'b')} in B"
    low, high = row["difference_low"], row["difference_high"]
    if low is None:
        return f"{both}: too few games to tell."
    change = f"{amount(row['difference'], row)} {'more' if row['difference'] > 0 else 'less'}"
    return f"{both} ({change}), which {'is more than' if low > 0 or high < 0 else 'could be'} luck."
