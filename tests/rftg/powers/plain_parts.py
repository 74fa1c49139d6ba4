"""Cards, descriptions, counts and conditions as the manual explains them, without simkit.

Each part has its `text`, and a plain function that says what the text should mean.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import permutations

KINDS = ("Novelty", "Rare", "Genes", "Alien-tech")
PHASES = ("explore", "develop", "settle", "trade", "consume", "produce")
PHASE_OF = {
    "explore_+5": "explore",
    "explore_+1+1": "explore",
    "develop": "develop",
    "settle": "settle",
    "consume_trade": "consume",
    "consume_2x": "consume",
    "produce": "produce",
}
MARKET = "up to 2 goods for 1 VP each"
BROKER = "may pay for a military world at its defense"


@dataclass(eq=False)
class Card:
    name: str
    type: str
    cost: int = 0
    vp: int = 0
    kind: str | None = None
    goods: str | None = None
    keywords: tuple = ()
    military: int = 0
    powers: dict = field(default_factory=dict)

    def row(self):
        row = {"type": self.type, "cost": self.cost, "vp": self.vp, **self.powers}
        row |= {"keywords": ", ".join(self.keywords)} if self.keywords else {}
        if self.kind:
            row |= {"kind": self.kind.removesuffix("-tech"), "goods": self.goods}
        return row

    def is_a(self, word):
        if word.startswith("non-"):
            return not self.is_a(word[4:])
        own = {self.kind, self.goods, *self.keywords, *self.type.split(), "card"}
        own |= {f"{self.cost}-cost", "variable-VP" if "bonus" in self.powers else None}
        return bool(own & set(word.split("/")))


@dataclass(eq=False)
class Seat:
    tableau: list
    goods: set
    hand: list
    """`None` stands for a card drawn since the position began."""
    chips: int
    prestige: int
    action: str | None
    goals: list
    military: int = 0
    produced: list = field(default_factory=list)
    over_limit: int = 0

    def worlds_with_goods(self, kind=None):
        return [card for card in self.tableau if card in self.goods and kind in (None, card.kind)]


@dataclass
class Part:
    """`text` has `(s)` where a plural takes one."""

    label: str
    text: str
    meaning: Callable

    def spelled(self, plural=False):
        return self.text.replace("(s)", "s" * plural)


def description(words, noun, tail=None):
    """Its meaning is whether a card fits, given the card that has the power."""

    def fits(card, this):
        if "other" in words and card is this:
            return False
        named = all(card.is_a(word) for word in [*words, noun] if word != "other")
        return named and (tail is None or tail.meaning(card))

    text = " ".join([*words, f"{noun}(s)", *([tail.text] if tail else [])])
    own = "own keyword" if any("Mystic" in word or "Pirate" in word for word in words) else "words"
    return Part(tail.label if tail else own, text, fits)


def tails(number):
    """What can follow the noun of a description."""
    phase = PHASES[2 + number % 4]
    return [
        Part("cost or more", f"costing {number} or more", lambda card: card.cost >= number),
        Part("cost or less", f"costing {number} or less", lambda card: card.cost <= number),
        Part("cost range", f"costing {number} to 5", lambda card: number <= card.cost <= 5),
        Part("VP or more", f"worth {number} or more VP", lambda card: card.vp >= number),
        Part("VP or less", f"worth {number} or less VP", lambda card: card.vp <= number),
        Part("with a power", f"with a {phase} power", lambda card: phase in card.powers),
    ]


def complete_sets(cards, members, this):
    """Try every way to make one set, and then the rest."""
    cards = [card for card in cards if any(member.meaning(card, this) for member in members)]
    best = 0
    for chosen in permutations(cards, len(members)):
        if all(member.meaning(card, this) for member, card in zip(members, chosen, strict=True)):
            rest = [card for card in cards if card not in chosen]
            best = max(best, 1 + complete_sets(rest, members, this))
            if best == len(cards) // len(members):
                break
    return best


def own_counts(described, members, kind):
    """Each count of one seat's things. Its meaning takes the game and the seat."""
    joined = " + ".join(member.spelled() for member in members)

    def cards(game, seat):
        return sum(described.meaning(card, game.card) for card in seat.tableau)

    def phases(_, seat):
        return len({phase for card in seat.tableau for phase in card.powers if phase in PHASES})

    return [
        Part("cards", described.text, cards),
        Part("sets", f"set(s) of {joined}", lambda g, s: complete_sets(s.tableau, members, g.card)),
        Part("goods", "good(s)", lambda _, seat: len(seat.goods)),
        Part("goods of a kind", f"{kind} good(s)", lambda _, s: len(s.worlds_with_goods(kind))),
        Part("kinds of good", "kind(s) of good", lambda _, s: len({c.kind for c in s.goods})),
        Part("chips", "chip(s)", lambda _, seat: seat.chips),
        Part("prestige", "prestige", lambda _, seat: seat.prestige),
        Part("goals", "goal(s)", lambda _, seat: len(seat.goals)),
        Part("hand", "card(s) in hand", lambda _, seat: len(seat.hand)),
        Part("military", "military", lambda _, seat: seat.military),
        Part("negative military", "negative military", lambda _, seat: max(0, -seat.military)),
        Part("kinds", "kind(s) of world", lambda _, s: len({c.kind for c in s.tableau} - {None})),
        Part("phases", "phase(s) with a power", phases),
    ]


def production_counts(kind):
    return [
        Part("produced", "good(s) produced", lambda _, seat: len(seat.produced)),
        Part("produced", f"{kind} good(s) produced", lambda _, seat: seat.produced.count(kind)),
        Part("kinds produced", "kind(s) produced", lambda _, seat: len(set(seat.produced))),
    ]


DISCARD_COUNT = Part("hand-limit discards", "hand-limit discard(s)", lambda _, s: s.over_limit)
CHOOSERS = Part(
    "rivals who chose",
    "rival(s) who chose this phase",
    lambda game, seat: sum(PHASE_OF.get(rival.action) == game.phase for rival in game.rivals(seat)),
)
TABLE_COUNTS = [
    Part("rounds", "round(s)", lambda game, _: game.round),
    Part("rivals", "rival(s)", lambda game, _: len(game.seats) - 1),
    Part("players", "player(s)", lambda game, _: len(game.seats)),
    Part(
        "rivals' hands",
        "card(s) in rivals' hands",
        lambda game, seat: sum(len(rival.hand) for rival in game.rivals(seat)),
    ),
]
OTHERS_WORDS = {
    **dict.fromkeys(
        ["cards", "sets", "goods", "goods of a kind"], ("in rivals' tableaus", "in all tableaus")
    ),
    **dict.fromkeys(["chips", "prestige", "goals"], ("that rivals have",)),
    **dict.fromkeys(["produced", "hand-limit discards"], ("by rivals",)),
}


def summed(count, words):
    """The same count, of the rivals together or of everyone."""

    def total(game, seat):
        seats = game.seats if words == "in all tableaus" else game.rivals(seat)
        return sum(count.meaning(game, each) for each in seats)

    return Part(words, f"{count.text} {words}", total)


def bounded(count, number):
    """Each clause that compares a count with a number."""
    forms = {
        "N+": (f"{number}+", lambda n: n >= number),
        "or more": (f"{number} or more", lambda n: n >= number),
        "or fewer": (f"{number} or fewer", lambda n: n <= number),
        "or less": (f"{number} or less", lambda n: n <= number),
        "exactly": (f"exactly {number}", lambda n: n == number),
        "no": ("no", lambda n: n <= 0),
        "a": ("a", lambda n: n >= 1),
    }
    return [
        Part(
            label,
            f"{words} {count.spelled(label != 'a')}",
            lambda game, seat, test=test: test(count.meaning(game, seat)),
        )
        for label, (words, test) in forms.items()
    ]


def leading(count, words):
    """`the most` or `the fewest`, outright."""

    def leads(game, seat):
        own, others = count.meaning(game, seat), [count.meaning(game, r) for r in game.rivals(seat)]
        return own > max(others) if words == "the most" else own < min(others)

    return Part(words, f"{words} {count.spelled(True)}", leads)


def joined(alternatives):
    """`and` binds more tightly than `or`."""
    text = " or ".join(" and ".join(clause.text for clause in each) for each in alternatives)
    label = "or" if len(alternatives) > 1 else "and" if alternatives[0][1:] else None

    def holds(game, seat):
        return any(all(clause.meaning(game, seat) for clause in each) for each in alternatives)

    return Part(label or alternatives[0][0].label, text, holds)


def choice(opening, action):
    """Such as `unless a rival chose Settle`."""

    def holds(game, seat):
        seats = game.rivals(seat) if "rival" in opening else [seat]
        wanted = game.phase if action == "this phase" else action.lower()
        chosen = any(
            each.action == "consume_trade"
            if action == "Trade"
            else PHASE_OF.get(each.action) == wanted
            for each in seats
        )
        return chosen == opening.startswith("if")

    return Part(opening, f"{opening} {action}", holds)
