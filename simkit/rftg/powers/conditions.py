"""Conditions, for goals and for powers: `3+ Imperium cards or 4+ military worlds`."""

import re
from dataclasses import dataclass, field
from typing import Self

from simkit.core.errors import InputError
from simkit.core.names import plain
from simkit.core.pieces.language import MAX_POWER_LENGTH, outside_names, respace, with_article
from simkit.rftg.kernel.parts import MAX_CLAUSES, NO_BOUND, Measure, Who
from simkit.rftg.powers.descriptions import MAX_BOUND, Selection
from simkit.rftg.powers.mismatch import MismatchError, split_outside_names
from simkit.rftg.powers.tallies import Tally

_CLAUSE = re.compile(
    r"(?:(?:(?P<plus>\d+) ?\+ ?|(?P<more>\d+) or more |at least (?P<least>\d+) )"
    r"|(?P<fewer>\d+) or (?:less|fewer) |at most (?P<most>\d+) |exactly (?P<exactly>\d+) "
    r"|(?P<no>no )|(?P<one>an? |an(?=other ))|the (?:(?P<first>most)|(?P<last>fewest|least)) )(.+)",
    re.IGNORECASE | re.ASCII,
)
_UNCOUNTABLE = (Measure.MILITARY, Measure.NEGATIVE_MILITARY, Measure.PRESTIGE)


@dataclass(frozen=True)
class Clause:
    """A tally within bounds; or, with a `lead` of 1 or -1, above or below every rival's."""

    tally: Tally
    least: int = -NO_BOUND
    most: int = NO_BOUND
    lead: int = 0


def _bound(text: str, least: int) -> int:
    if len(text) > 6 or not least <= int(text) <= MAX_BOUND:
        raise InputError(f"{text} is out of range: use {least} to {MAX_BOUND}")
    return int(text)


def _read_clause(text: str) -> tuple[Clause, str]:
    if not (match := _CLAUSE.fullmatch(text)):
        raise MismatchError(f"{text!r:.100} should read like '3+ Alien cards'")
    tally = Tally.parse(match.groups()[-1])
    things, thing = tally.text(plural=True), tally.text(plural=False)
    uncountable = tally.measure in _UNCOUNTABLE
    if digits := match["plus"] or match["more"] or match["least"]:
        return Clause(tally, least=_bound(digits, 1)), f"{int(digits)}+ {things}"
    if digits := match["fewer"] or match["most"]:
        clause = Clause(tally, most=_bound(digits, 0))
        return clause, f"{clause.most} or {'less' if uncountable else 'fewer'} {things}"
    if digits := match["exactly"]:
        number = _bound(digits, 0)
        return Clause(tally, number, number), f"exactly {number} {thing if number == 1 else things}"
    if match["no"]:
        return Clause(tally, most=0), f"no {things}"
    if match["one"]:
        return Clause(tally, least=1), f"1+ {things}" if uncountable else with_article(thing)
    if tally.whose != Who.YOU:
        raise InputError(f"the most or the fewest is of your own, not of {things}")
    if match["first"]:
        return Clause(tally, lead=1), f"the most {things}"
    return Clause(tally, lead=-1), f"the {'least' if uncountable else 'fewest'} {things}"


@dataclass(frozen=True)
class Condition:
    """It holds if every clause of one alternative does. "and" binds more tightly than "or"."""

    alternatives: tuple[tuple[Clause, ...], ...]
    text: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        if len(self.clauses) > MAX_CLAUSES:
            raise InputError(f"a condition has at most {MAX_CLAUSES} clauses")

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read one."""
        alternatives = [
            [_read_clause(clause) for clause in split_outside_names(" and (?!worth|costing)", part)]
            for part in split_outside_names(r" or (?!(?:more|less|fewer)\b)", text)
        ]
        return cls(
            tuple(tuple(clause for clause, _ in clauses) for clauses in alternatives),
            " or ".join(" and ".join(text for _, text in clauses) for clauses in alternatives),
        )

    @classmethod
    def of(cls, clause: Clause) -> Self:
        """With one clause, and no wording of its own."""
        return cls(((clause,),))

    def __and__(self, other: "Condition") -> "Condition":
        return Condition(
            tuple(one + two for one in self.alternatives for two in other.alternatives)
        )

    @property
    def clauses(self) -> list[Clause]:
        """Those of every alternative."""
        return [clause for clauses in self.alternatives for clause in clauses]

    def selections(self) -> list[Selection]:
        """Each description of cards in it."""
        return [subject for clause in self.clauses for subject in clause.tally.subjects]

    def __str__(self) -> str:
        return self.text


def parse_goal_condition(text: str, most: bool) -> Condition:
    """A goal's. That of a "most" goal is one clause: what is compared, and its minimum."""
    if len(text) > MAX_POWER_LENGTH:
        raise InputError(f"a condition is at most {MAX_POWER_LENGTH} characters, not {len(text)}")
    condition = Condition.parse(outside_names(plain(text).removesuffix("."), respace))
    first = condition.clauses[0]
    if any(clause.tally.measure == Measure.CHOSE for clause in condition.clauses):
        raise InputError("a goal cannot depend on the actions chosen")
    if any(subject.other or subject.here for subject in condition.selections()):
        raise InputError("'other' and 'here' mean nothing in a goal, which is on no card")
    if most and (len(condition.clauses) > 1 or first.least < 1 or first.most != NO_BOUND):
        example = f"{max(first.least, 3)}+ {first.tally.text(plural=True)}"
        raise InputError(f"a 'most' goal has one count and its minimum, such as {example!r}")
    return condition
