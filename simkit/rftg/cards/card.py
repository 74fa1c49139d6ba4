"""A card as a designer writes it: one row of fields, with its powers as text."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from simkit.core.files.cells import (
    read_kind,
    read_name,
    read_number,
    read_type,
    read_word,
)
from simkit.core.pieces.language import Power
from simkit.core.pieces.piece import Conflict, Form, printed_facts
from simkit.rftg.kernel.parts import ANY_KIND, Effect, Flag, Timing, Trait
from simkit.rftg.kernel.rules import MAX_CARD_POWERS, MAX_PLAYERS
from simkit.rftg.powers.assembly import selections_of
from simkit.rftg.powers.keywords import KIND_WORDS, read_keywords
from simkit.rftg.powers.language import LANGUAGE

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
POWER_COLUMNS = LANGUAGE.columns
_NEED_GOODS = (Effect.NO_SALE, Effect.PRODUCE_HERE)
_NEED_WORLD = (Effect.SAVE_PAYMENT, Effect.TAKE_SAVED, Effect.GATHER_GOODS)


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
        return LANGUAGE.in_one_line(self.powers)

    @property
    def facts(self) -> str:
        """All else that is printed on it, after its name."""
        marks = [*["prestige"] * self.prestige, *self.keywords]
        return printed_facts(self.kind, self.goods, self.type, self.cost, self.vp, marks)

    def row(self) -> dict[str, Any]:
        """The card's cells, which `read_card` reads back."""
        return self._row.copy()

    @cached_property
    def _row(self) -> dict[str, Any]:
        row = {column: getattr(self, column) for column in COLUMNS if column not in POWER_COLUMNS}
        return row | {"keywords": "; ".join(self.keywords)} | LANGUAGE.cells(self.powers)


_READERS: dict[str, Callable[[str], Any]] = {
    "name": partial(read_name, "card"),
    "copies": partial(read_number, 0, MAX_COPIES, 1),
    "type": partial(read_type, "card", TYPES),
    "cost": partial(read_number, 0, MAX_COST, 0),
    "vp": partial(read_number, -MAX_VP, MAX_VP, 0),
    "kind": partial(read_kind, KINDS),
    "goods": partial(read_word, "goods", GOODS),
    "keywords": read_keywords,
    "prestige": partial(read_number, 0, MAX_PRESTIGE, 0),
    "start_world": partial(read_number, -MAX_START_NUMBER, MAX_START_NUMBER, None),
    "preset_hand": partial(read_number, 1, MAX_PLAYERS, None),
}
COLUMNS = (*_READERS, *POWER_COLUMNS)


def _is_production(power: Power) -> bool:
    return power.effect == Effect.PRODUCE_HERE and not power.fields.get("trigger")


def unmet_need(power: Power, card_type: str, goods: str | None) -> str | None:
    """What a card lacks, if it cannot have a power."""
    if _is_production(power) and goods != "production":
        return "goods to be 'production'" + ", or else 'at the end' after it" * bool(goods)
    here = power.fields["flags"] & Flag.HERE or any(each.here for each in selections_of(power))
    if power.fields["flags"] & Flag.BY_FORCE and card_type == "development":
        return "a world"
    if (power.effect in _NEED_GOODS or here) and not goods:
        return "a world that has goods"
    if power.effect == Effect.GATHER_GOODS and goods:
        return "a world with no kind"
    return "a world" if power.effect in _NEED_WORLD and card_type == "development" else None


def _conflicts(card: Card) -> Iterator[Conflict]:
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
    if card.goods == "production" and not any(map(_is_production, card.powers)):
        yield "produce", (), "a production world needs the power 'produce here'"
    depots = [power for power in card.powers if power.effect == Effect.GATHER_GOODS]
    if len({power.fields["kinds"] for power in depots}) > 1:
        yield depots[-1].timing.name.lower(), (), "a world can gather only one kind of good"
    columns = [power.timing.name.lower() for power in card.powers if power.timing != Timing.BONUS]
    if len(columns) > MAX_CARD_POWERS:
        problem = f"a card has at most {MAX_CARD_POWERS} powers, not {len(columns)}"
        yield columns[MAX_CARD_POWERS], (), problem


CARDS = Form(Card, _READERS, LANGUAGE, _conflicts)
read_card = CARDS.read
