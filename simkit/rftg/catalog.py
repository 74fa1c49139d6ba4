"""Numbers for the cards and powers of one deck, and the names behind the numbers."""

from collections import Counter
from collections.abc import Iterable

from simkit.core.base.catalog import BaseCatalog
from simkit.core.decision import Option
from simkit.core.errors import InputError, unknown
from simkit.core.files.cells import MAX_NAME_LENGTH
from simkit.core.names import name_key
from simkit.rftg.cards.card import KINDS, Card
from simkit.rftg.cards.traits import powers_in_play
from simkit.rftg.kernel.options import Move, argument_of, move_of
from simkit.rftg.kernel.parts import Timing
from simkit.rftg.kernel.rules import MAX_CARD_POWERS, NO_CARD, Category
from simkit.rftg.kernel.table import Action
from simkit.rftg.powers.keywords import KEYWORDS
from simkit.rftg.powers.language import parse_power

ACTIONS = {
    "search": Action.SEARCH,
    "explore_+5": Action.EXPLORE_5,
    "explore_+1+1": Action.EXPLORE_1_1,
    "develop": Action.DEVELOP,
    "develop_2": Action.DEVELOP_2,
    "settle": Action.SETTLE,
    "settle_2": Action.SETTLE_2,
    "consume_trade": Action.CONSUME_TRADE,
    "consume_2x": Action.CONSUME_2X,
    "produce": Action.PRODUCE,
}
SEARCHES = [category.name.lower() for category in Category]
KIND_NAMES = {bit: name for name, bit in KINDS.items()}
# In the order of TRADE_BONUS_POWER and PRODUCE_BONUS_POWER.
_BONUS_POWERS = (
    parse_power(Timing.CONSUME, "may discard up to 2 cards for 1 VP each"),
    parse_power(Timing.PRODUCE, "produce on a windfall world"),
)
_TABLEAU_MOVES = (Move.SELL, Move.SPEND, Move.PRODUCE, Move.REPLACE, Move.TARGET)


def action_names(actions: int) -> list[str]:
    """The names of a set of action cards, in phase order."""
    return [name for name, bit in ACTIONS.items() if actions & bit]


class Catalog(BaseCatalog[Card]):
    """Each copy of a card has a number from 1, and so has each power of each copy."""

    def __init__(self, cards: Iterable[Card], takeovers: bool) -> None:
        super().__init__(cards)
        self.first_copy: dict[str, int] = {}
        self.powers = dict(enumerate(((NO_CARD, power) for power in _BONUS_POWERS), start=1))
        for card in self.cards.values():
            self.first_copy[card.name] = len(self.names)
            for _ in range(card.copies):
                for power in powers_in_play(card, takeovers):
                    self.powers[len(self.powers) + 1] = (len(self.names), power)
                self.names.append(card.name)
        used = (word for card in self.cards.values() for word in card.keywords)
        own = sorted({name_key(word) for word in used if word not in KEYWORDS})
        self.keywords = {key: 1 << bit for bit, key in enumerate(own)}
        """A bit for each of the designer's own, by its `name_key`."""
        self._by_key = {name_key(name): name for name in self.cards}

    @property
    def size(self) -> int:
        """How many cards there are, counting each copy."""
        return len(self.names) - 1

    def find(self, name: str) -> str | None:
        """The proper spelling of a card's name, if the deck has it."""
        return self._by_key.get(name_key(name))

    def copies(self, name: str) -> range:
        """The numbers of a card's copies."""
        proper = self.find(name)
        if proper is None:
            raise unknown("card", name, self.cards)
        return range(self.first_copy[proper], self.first_copy[proper] + self.cards[proper].copies)

    def copy_number(self, card: int) -> int:
        """1 for a card's first copy, 2 for its second."""
        return card - self.first_copy[self.names[card]] + 1

    def _which_copy(self, card: int) -> list[str]:
        """Copies of a world can share a tableau, or be targets in two."""
        printed = self.cards[self.names[card]]
        several = printed.copies > 1 and printed.type != "development"
        return [f"copy {self.copy_number(card)}"] * several

    def _use(self, number: int) -> Option:
        card, power = self.powers[number]
        if card == NO_CARD:
            return Option("bonus", None, power.text)
        repeats = Counter(
            self.powers.get(earlier) for earlier in range(number - MAX_CARD_POWERS, number + 1)
        )
        repeat = [f"power {repeats[card, power]}"] * (repeats[card, power] > 1)
        return Option(
            "use", self.names[card], ":".join([power.text, *self._which_copy(card), *repeat])
        )

    def _read_option(self, code: int) -> Option:
        move, argument = Move(move_of(code)), argument_of(code)
        kind = move.name.lower()
        if move in _TABLEAU_MOVES:
            return Option(kind, self.names[argument], *self._which_copy(argument))
        if move <= Move.ANTE:
            return Option(kind, self.names[argument])
        if move == Move.USE:
            return self._use(argument)
        if move in (Move.ACTION, Move.PRESTIGE_ACTION):
            return Option(kind, None, action_names(argument)[0])
        if move == Move.SEARCH:
            return Option(kind, None, SEARCHES[argument])
        if move == Move.KIND:
            return Option(kind, None, KIND_NAMES[argument])
        if move in (Move.NUMBER, Move.STOP):
            return Option(kind, None, str(argument))
        return Option(kind)


class Dealer:
    """Hands out the copies of named cards, each once. `Name #2` asks for the second copy."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.taken: set[int] = set()

    def copies(self, label: str) -> range:
        """The copies that a name could mean."""
        name, _, number = label.rpartition(" #")
        numbered = number.isdecimal() and len(number) <= MAX_NAME_LENGTH
        if numbered and self.catalog.find(label) is None and self.catalog.find(name):
            return self.catalog.copies(name)[int(number) - 1 : int(number)]
        return self.catalog.copies(label)

    def spelled(self, label: str) -> str:
        """The proper spelling of a label."""
        return self.catalog.find(label) or self.label(self.copies(label)[0])

    def take(self, label: str) -> int:
        """A copy that has no place yet."""
        copies = self.copies(label)
        for card in copies:
            if card not in self.taken:
                self.taken.add(card)
                return card
        raise InputError(f"{label!r} is used more often than the deck has it ({len(copies)})")

    def label(self, card: int) -> str:
        """The name that means this very copy, when each label is used once."""
        name = self.catalog.names[card]
        if self.catalog.cards[name].copies == 1:
            return name
        number = str(self.catalog.copy_number(card))
        while self.catalog.find(f"{name} #{number}"):  # Another card has that for its name.
            number = f"0{number}"
        return f"{name} #{number}"
