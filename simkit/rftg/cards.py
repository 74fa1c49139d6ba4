"""A card as a designer writes it: one row of fields, with its powers as text."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from simkit.core.errors import InputError, raise_all
from simkit.rftg.kernel.rules import (
    ANY_KIND,
    MAX_CARD_POWERS,
    MAX_PLAYERS,
    Effect,
    Flag,
    Timing,
    Trait,
)
from simkit.rftg.language import Power, parse_powers
from simkit.rftg.phrases import KEYWORDS, KIND_WORDS, look_up, name_key, plain

MAX_NAME_LENGTH = 80
MAX_COPIES = 50
MAX_COST = 30
MAX_VP = 50
MAX_PRESTIGE = 9
MAX_START_NUMBER = 999

TYPES = {
    "world": Trait.WORLD,
    "military world": Trait.WORLD | Trait.MILITARY,
    "development": Trait.DEVELOPMENT,
}
KINDS = {"Novelty": 1, "Rare": 2, "Genes": 4, "Alien": KIND_WORDS["Alien-tech"], "any": ANY_KIND}
GOODS = {"production": Trait.PRODUCTION, "windfall": Trait.WINDFALL}
POWER_COLUMNS = {timing.name.lower(): timing for timing in Timing}
_JOINER = "\u200d"  # Part of some emoji, and of words in some scripts.
_NEED_GOODS = (Effect.NO_SALE, Effect.GAIN_AFTER_PRODUCING)
_NEED_WORLD = (Effect.SAVE_PAYMENT, Effect.TAKE_SAVED)


@dataclass(frozen=True)
class Card:
    """What is printed on a card, and how many copies the deck has."""

    name: str
    copies: int
    type: str
    cost: int
    """Or the defense of a military world."""
    vp: int
    kind: str | None
    goods: str | None
    keywords: tuple[str, ...]
    prestige: int
    start_world: int | None
    preset_hand: int | None
    powers: tuple[Power, ...] = field(repr=False)

    @property
    def text(self) -> str:
        """The powers and the bonus in one line."""
        row = self.row()
        return ". ".join(f"{name.title()}: {row[name]}" for name in POWER_COLUMNS if row[name])

    def row(self) -> dict[str, Any]:
        """The card's cells, which `read_card` reads back."""
        row = {column: getattr(self, column) for column in COLUMNS if column not in POWER_COLUMNS}
        row["keywords"] = "; ".join(self.keywords)
        for column, timing in POWER_COLUMNS.items():
            row[column] = "; ".join(str(power) for power in self.powers if power.timing == timing)
        return row


def _name(text: str) -> str:
    name = plain(text)
    if not name:
        raise InputError("a card needs a name")
    if len(name) > MAX_NAME_LENGTH:
        raise InputError(f"a name is at most {MAX_NAME_LENGTH} characters, not {len(name)}")
    if not name.replace(_JOINER, "").isprintable():
        raise InputError(f"{name!r} has a character that cannot be printed")
    if re.search(r":copy \d+$", name):
        raise InputError(f"{name!r} would read as a copy of another card in the log")
    return name


def read_number(least: int, most: int, blank: int | None, text: str) -> int | None:
    """A whole number, which a spreadsheet may have saved as `2.0` or `2,00`."""
    text = plain(text)
    if not text:
        return blank
    digits = name_key(text)
    if re.fullmatch(r"[+-]?[0-9](?:[.,][0-9]+)?e[+-]?[0-9]{1,2}", digits):
        digits = f"{float(digits.replace(',', '.')):.15g}"
    # Three zeros after the mark could mean a thousand.
    whole = re.fullmatch(r"([+-]?[0-9]{1,9})(?:[.,]0{1,2}|\.0{4,})?", digits)
    if not whole or not least <= int(whole[1]) <= most:
        raise InputError(f"should be a whole number from {least} to {most}, not {text!r:.60}")
    return int(whole[1])


def _word(what: str, words: Mapping[str, Any], text: str) -> str | None:
    return look_up(what, text, words) if plain(text) else None


def _type(text: str) -> str:
    if not plain(text):
        raise InputError(f"a card needs a type: {', '.join(TYPES)}")
    return look_up("type", text, TYPES)


def _kind(text: str) -> str | None:
    return _word("kind", KINDS, re.sub(r"(?i)^alien-tech$", "Alien", plain(text)))


def _keywords(text: str) -> tuple[str, ...]:
    words = list({name_key(word): word for word in re.findall(r"[^;, ]+", plain(text))}.values())
    found, problems = set(), []
    for word in words[: 2 * len(KEYWORDS)]:
        try:
            found.add(look_up("keyword", word, KEYWORDS))
        except InputError as error:
            problems.append(error)
    raise_all(problems)
    return tuple(keyword for keyword in KEYWORDS if keyword in found)


_READERS: dict[str, Callable[[str], Any]] = {
    "name": _name,
    "copies": partial(read_number, 0, MAX_COPIES, 1),
    "type": _type,
    "cost": partial(read_number, 0, MAX_COST, 0),
    "vp": partial(read_number, -MAX_VP, MAX_VP, 0),
    "kind": _kind,
    "goods": partial(_word, "goods", GOODS),
    "keywords": _keywords,
    "prestige": partial(read_number, 0, MAX_PRESTIGE, 0),
    "start_world": partial(read_number, -MAX_START_NUMBER, MAX_START_NUMBER, None),
    "preset_hand": partial(read_number, 1, MAX_PLAYERS, None),
    **{column: partial(parse_powers, timing) for column, timing in POWER_COLUMNS.items()},
}
COLUMNS = tuple(_READERS)


def cell_text(value: Any) -> str:
    """A scenario's value as a sheet would hold it."""
    if isinstance(value, list | tuple):
        return "; ".join(map(str, value))
    return "" if value is None else str(value)


def unmet_need(power: Power, card_type: str, goods: str | None) -> str | None:
    """What a card lacks, if it cannot have a power."""
    if power.effect == Effect.PRODUCE_HERE and goods != "production":
        return "goods to be 'production'"
    if (power.effect in _NEED_GOODS or power.fields["flags"] & Flag.HERE) and not goods:
        return "a world that has goods"
    return "a world" if power.effect in _NEED_WORLD and card_type == "development" else None


def _conflicts(card: Card) -> Iterator[tuple[str, tuple[str, ...], str]]:
    """Each one's column, the other columns that it rests on, and what is wrong."""
    if card.type == "development":
        for column in ("kind", "goods", "start_world"):
            if getattr(card, column) is not None:
                yield column, (), "must be empty for a development"
    elif card.kind and not card.goods:
        yield "goods", ("type",), "a world with a kind is 'production' or 'windfall'"
    elif card.goods and not card.kind:
        yield "kind", ("type",), f"a {card.goods} world needs one of {', '.join(KINDS)}"
    if card.start_world is not None and card.copies not in (None, 0, 1):
        yield "copies", (), "a start world has one copy"
    for power in card.powers:
        if need := unmet_need(power, card.type, card.goods):
            yield power.timing.name.lower(), ("goods",), f"{power.text!r} needs {need}"
    if card.goods == "production" and all(p.effect != Effect.PRODUCE_HERE for p in card.powers):
        yield "produce", (), "a production world needs the power 'produce here'"
    columns = [power.timing.name.lower() for power in card.powers if power.timing != Timing.BONUS]
    if len(columns) > MAX_CARD_POWERS:
        problem = f"a card has at most {MAX_CARD_POWERS} powers, not {len(columns)}"
        yield columns[MAX_CARD_POWERS], (), problem


def read_cells(row: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, InputError]]:
    """The values of the cells that can be read, and the mistakes in the others."""
    values, mistakes = {}, {}
    for column, read in _READERS.items():
        try:
            values[column] = read(cell_text(row.get(column)))
        except InputError as error:
            mistakes[column] = error
    return values, mistakes


def read_card(row: Mapping[str, Any]) -> Card:
    """Read cells keyed by `COLUMNS`. Each line of the error begins with the column at fault."""
    values, mistakes = read_cells(row)
    powers = tuple(power for column in POWER_COLUMNS for power in values.pop(column, ()))
    unread: dict[str, Any] = {column: None for column in mistakes if column not in POWER_COLUMNS}
    card = Card(**values, **unread, powers=powers)
    conflicts = [
        f"{column}: {problem}"
        for column, others, problem in _conflicts(card)
        if mistakes.keys().isdisjoint([column, *others])
    ]
    raise_all([*(error.at(column) for column, error in mistakes.items()), *conflicts])
    return card
