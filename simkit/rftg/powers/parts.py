"""What can follow an effect: the cards that it is for, a count, a trigger, a condition, a limit."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import Any

from simkit.rftg.kernel.parts import ANY_KIND, Effect, Flag, Measure, Timing, Trigger, Who
from simkit.rftg.powers.conditions import Clause, Condition
from simkit.rftg.powers.descriptions import Selection
from simkit.rftg.powers.mismatch import MismatchError
from simkit.rftg.powers.tallies import EVERYONE, Tally
from simkit.rftg.powers.wordings import (
    BONUS,
    CONSUME,
    IN_PLAY,
    OTHER,
    PLACING,
    PRODUCE,
    SETTLE,
    TRADE,
)

Fields = Mapping[str, Any]


class Role(IntEnum):
    """What a part says. They are printed in this order."""

    SCOPE = auto()
    COUNT = auto()
    WHEN = auto()
    IF = auto()
    LIMIT = auto()


@dataclass(frozen=True)
class Part:
    """One wording of one part."""

    role: Role
    timings: tuple[Timing, ...]
    template: str
    example: str
    meaning: str
    """Empty for a wording that the manual lists with another."""
    make: Callable[[Fields], Fields] = field(default=lambda fields: fields)
    """The power's fields, from those of the placeholders."""
    effect: Effect | None = None
    """The only one that it goes with."""


def _setting(**fixed: Any) -> Callable[[Fields], Fields]:
    return lambda fields: {**fields, **fixed}


def _requiring(clause: Callable[[Fields], Clause], **fixed: Any) -> Callable[[Fields], Fields]:
    return lambda fields: {"condition": Condition.of(clause(fields)), **fixed}


def _chose(whose: Who, **bounds: int) -> Callable[[Fields], Fields]:
    return _requiring(lambda f: Clause(Tally(Measure.CHOSE, whose, actions=f["actions"]), **bounds))


def _not_of_players(fields: Fields) -> Fields:
    if fields["count"].measure == Measure.PLAYERS:
        raise MismatchError("'for each rival' says who a power is for")
    return fields


def _of_goods(fields: Fields) -> Fields:
    return {"cause": Selection(kinds=fields.get("kinds", 0))}


def _of_this_world(_: Fields) -> Fields:
    return {"cause": Selection(here=True)}


def _event(
    trigger: Trigger,
    timings: tuple[Timing, ...],
    verbs: tuple[str, str],
    what: str,
    example: str,
    meaning: str,
    cause: Callable[[Fields], Fields] = dict,
) -> list[Part]:
    """Something that a player does: the owner, a rival, or anyone."""
    doing, does = verbs
    subjects = [(doing, Who.YOU), (f"a rival {does}", Who.RIVALS), (f"any player {does}", EVERYONE)]

    def make(actors: int) -> Callable[[Fields], Fields]:
        return lambda fields: {**cause(fields), "trigger": trigger, "actors": actors}

    return [
        Part(
            Role.WHEN,
            timings + OTHER,
            f"after {words} {what}",
            f"gain 1 card after {words} {example}",
            meaning if actors == Who.YOU else "",
            make(actors),
        )
        for words, actors in (subjects[:1] if cause is _of_this_world else subjects)
    ]


_ALL = IN_PLAY + BONUS
_A_GOOD = "a[ {kind}] good"

_SCOPES = [
    Part(
        Role.SCOPE,
        PLACING,
        "on a {subject}",
        "cost -2 on a card costing 4 or more",
        "The cards whose cost changes.",
        effect=Effect.DISCOUNT,
    ),
    Part(
        Role.SCOPE,
        SETTLE,
        "against a {subject}",
        "military +4 against a Rebel world",
        "Specialized Military.",
        effect=Effect.MILITARY,
    ),
    Part(
        Role.SCOPE,
        TRADE,
        "for a {kind} good",
        "draw 2 more for a Rare good",
        "The goods that sell for more.",
        effect=Effect.TRADE_MORE,
    ),
    Part(
        Role.SCOPE,
        TRADE,
        "for this world's good",
        "draw 1 more for this world's good",
        "Only that good does.",
        _setting(flags=Flag.HERE),
        Effect.TRADE_MORE,
    ),
]
_COUNTS = [
    Part(Role.COUNT, _ALL, "per {thing}", "military +1 per military world", "So many times over."),
    Part(
        Role.COUNT, _ALL, "per {every} {things}", "military +1 per 3 cards in hand", "Rounded down."
    ),
    Part(
        Role.COUNT,
        _ALL,
        "for each {thing}",
        "plus 1 for each good",
        "The same as `per`.",
        _not_of_players,
    ),
    Part(
        Role.COUNT,
        _ALL,
        "for every {every} {things}",
        "plus 1 for every 3 chips",
        "The same as `per`.",
    ),
]
_TRIGGERS = [
    Part(
        Role.WHEN,
        IN_PLAY,
        "at the start",
        "gain 1 card at the start",
        "Of the phase; under `other`, of the round.",
        _setting(trigger=Trigger.START),
    ),
    Part(
        Role.WHEN,
        IN_PLAY,
        "at the end",
        "gain 1 card at the end",
        "Of the phase; under `other`, of the round.",
        _setting(trigger=Trigger.END),
    ),
    Part(
        Role.WHEN,
        IN_PLAY,
        "after placing this card",
        "gain 3 cards after placing this card",
        "Once, in any phase.",
        _setting(trigger=Trigger.ARRIVAL),
    ),
    Part(
        Role.WHEN,
        SETTLE + OTHER,
        "after conquering this world",
        "gain 2 VP after conquering this world",
        "Likewise, but only if it was placed by Military.",
        _setting(trigger=Trigger.ARRIVAL, flags=Flag.BY_FORCE),
    ),
    *_event(
        Trigger.PLACING,
        PLACING,
        ("placing", "places"),
        "a {cause}",
        "a Rebel card",
        "Also after taking one over.",
    ),
    *_event(
        Trigger.CONQUERING,
        SETTLE,
        ("conquering", "conquers"),
        "a {cause}",
        "a world",
        "Placing it by Military, or taking it over.",
    ),
    *_event(
        Trigger.PAYING,
        SETTLE,
        ("paying for", "pays for"),
        "a military world",
        "a military world",
        "Needs another power that allows the payment.",
    ),
    *_event(
        Trigger.SELLING,
        TRADE + CONSUME,
        ("selling", "sells"),
        _A_GOOD,
        "a Rare good",
        "With the Trade bonus or with a power.",
        _of_goods,
    ),
    *_event(
        Trigger.SELLING,
        TRADE + CONSUME,
        ("selling", ""),
        "this world's good",
        "this world's good",
        "Likewise.",
        _of_this_world,
    ),
    *_event(
        Trigger.CONSUMING,
        CONSUME,
        ("consuming", "consumes"),
        _A_GOOD,
        "a Genes good",
        "For each good that a consume power takes, unless it sells it.",
        _of_goods,
    ),
    *_event(
        Trigger.PRODUCING,
        PRODUCE,
        ("producing", "produces"),
        _A_GOOD,
        "a Novelty good",
        "For each good produced in Produce.",
        _of_goods,
    ),
    *_event(
        Trigger.PRODUCING,
        PRODUCE,
        ("producing", ""),
        "here",
        "here",
        "If that good is on this world.",
        _of_this_world,
    ),
]
_CONDITIONS = [
    Part(
        Role.IF,
        _ALL,
        "if you have {condition}",
        "each rival discards 1 card if you have the most military",
        "The same as `with`.",
    ),
    Part(
        Role.IF,
        _ALL,
        "with {condition}",
        "military +2 with 3+ military worlds",
        "Any goal's condition.",
    ),
    Part(
        Role.IF,
        IN_PLAY,
        "if you chose {choice}",
        "gain 1 card if you chose this phase",
        "`this phase`, or an action of this round by name.",
        _chose(Who.YOU, least=1),
    ),
    Part(
        Role.IF,
        IN_PLAY,
        "unless you chose {choice}",
        "gain 1 card unless you chose this phase",
        "The opposite.",
        _chose(Who.YOU, most=0),
    ),
    Part(
        Role.IF,
        IN_PLAY,
        "if a rival chose {choice}",
        "gain 1 card if a rival chose Settle",
        "One rival or more.",
        _chose(Who.RIVALS, least=1),
    ),
    Part(
        Role.IF,
        IN_PLAY,
        "unless a rival chose {choice}",
        "gain 1 card unless a rival chose this phase",
        "The opposite.",
        _chose(Who.RIVALS, most=0),
    ),
    Part(
        Role.IF,
        PRODUCE,
        "for producing the most[ {kind}] goods",
        "gain 2 cards for producing the most Rare goods",
        "More than every other player, at the end of the phase.",
        _requiring(
            lambda f: Clause(Tally(Measure.PRODUCED, kinds=f.get("kinds", ANY_KIND)), lead=1),
            trigger=Trigger.END,
        ),
    ),
    Part(
        Role.IF,
        IN_PLAY,
        "for leading in {counted} count",
        "gain 1 prestige for leading in chromosome world count",
        "More such cards than every other player, at the end of the phase.",
        _requiring(lambda fields: Clause(fields["count"], lead=1), trigger=Trigger.END),
    ),
]
_LIMIT = Part(
    Role.LIMIT,
    _ALL,
    ", up to {times} times",
    "may discard 1 card for military +1, up to 2 times",
    "How often a `may` power can be used, in place of once; on any other, a cap on its count.",
)

PARTS = (*_SCOPES, *_COUNTS, *_TRIGGERS, *_CONDITIONS, _LIMIT)
