"""What fills the placeholders in a power's wording: numbers, rewards, prices and cards."""

import re

from simkit.core.pieces.placeholders import (
    MAX_NUMBER,
    SIGNED_PLACEHOLDER,
    Argument,
    Placeholder,
    count_placeholder,
    flag_placeholder,
    kind_placeholder,
    measure_placeholder,
    number_in,
    read_kind_word,
    reward_placeholder,
    selection_placeholder,
)
from simkit.core.pieces.selections import Description
from simkit.rftg.kernel.rules import Flag, Measure, Price, Trait

KIND_WORDS = {
    "Novelty": Trait.NOVELTY,
    "Rare": Trait.RARE,
    "Genes": Trait.GENES,
    "Alien-tech": Trait.ALIEN_TECH,
}
KEYWORDS = {
    "Alien": Trait.ALIEN,
    "Rebel": Trait.REBEL,
    "Imperium": Trait.IMPERIUM,
    "Uplift": Trait.UPLIFT,
    "Terraforming": Trait.TERRAFORMING,
    "chromosome": Trait.CHROMOSOME,
}
_QUALITIES = {
    **KEYWORDS,
    "6-cost": Trait.SIX_COST,
    "variable-VP": Trait.VARIABLE_VP,
    "military": Trait.MILITARY,
    "production": Trait.PRODUCTION,
    "windfall": Trait.WINDFALL,
}
ADJECTIVES = KIND_WORDS | _QUALITIES
_NOUNS = {"world": Trait.WORLD, "development": Trait.DEVELOPMENT, "card": 0}
POWER_WORDS = {
    "an explore": Trait.EXPLORE_POWER,
    "a develop": Trait.DEVELOP_POWER,
    "a settle": Trait.SETTLE_POWER,
    "a trade": Trait.TRADE_POWER,
    "a consume": Trait.CONSUME_POWER,
    "a produce": Trait.PRODUCE_POWER,
    "a takeover": Trait.TAKEOVER_POWER,
}
MEASURES = {
    "chips": Measure.CHIPS,
    "goods": Measure.GOODS,
    "prestige": Measure.PRESTIGE,
    "military": Measure.MILITARY,
    "negative military": Measure.NEGATIVE_MILITARY,
    "kinds of world": Measure.KINDS,
    "phases with a power": Measure.PHASES,
}


class Selection(Description):
    """A description of cards."""

    KINDS, QUALITIES, NOUNS, POWERS = KIND_WORDS, _QUALITIES, _NOUNS, POWER_WORDS


def _price(text: str) -> Argument:
    _, amount, *rest = text.split()
    if amount.lower() == "this":
        return Argument("discard this card", {"price": Price.THIS_CARD})
    count = number_in(amount)
    if rest[-1].lower() == "good":
        kind = read_kind_word(KIND_WORDS, rest[0])
        fields = {"price": Price.GOOD, "price_kind": kind.fields["kinds"]}
        return Argument(f"spend 1 {kind.text} good", fields)
    if rest[-1].lower() == "prestige":
        return Argument(f"spend {count} prestige", {"price": Price.PRESTIGE, "price_amount": count})
    return Argument(
        f"discard {count} card" + "s" * (count != 1), {"price": Price.HAND, "price_amount": count}
    )


_UNITS = {"vp": ("VP", "VP"), "cards": ("card", "cards"), "prestige": ("prestige", "prestige")}
_OUTLAY = r"discard this card|spend 1 prestige"
_RELIEF = _OUTLAY + r"|spend 1 \S+ good"

PLACEHOLDERS = {
    "n": count_placeholder("amount"),
    "times": count_placeholder("times"),
    "cards": count_placeholder("cards"),
    "vp": count_placeholder("vp", -MAX_NUMBER),
    "signed": SIGNED_PLACEHOLDER,
    "reward": reward_placeholder(_UNITS),
    "kind": kind_placeholder(KIND_WORDS),
    "measure": measure_placeholder(MEASURES),
    "unit": measure_placeholder(
        {re.sub(r"s\b", "", word): value for word, value in MEASURES.items()}
    ),
    "subject": selection_placeholder("CARDS", Selection, "subject"),
    "counted": selection_placeholder("CARDS", Selection, "counted", Flag.PER_CARD),
    "empire": selection_placeholder("CARDS", Selection, "empire"),
    "outlay": Placeholder("OUTLAY", _OUTLAY, _price),
    "relief": Placeholder("OUTLAY|GOOD", _RELIEF, _price),
    "price": Placeholder("OUTLAY|GOOD|discard 1 card", _RELIEF + "|discard 1 card", _price),
    "one_card": Placeholder("discard 1 card", "discard 1 card", _price),
    "exchange": Placeholder(
        "discard N cards|spend N prestige", r"discard \d+ cards?|spend \d+ prestige", _price
    ),
    "armed": flag_placeholder("from an armed empire", Flag.ARMED_EMPIRE),
    "destroy": flag_placeholder("destroying it", Flag.DESTROY),
    "in_takeover": flag_placeholder("also in a takeover", Flag.IN_TAKEOVER),
    "with_powers": flag_placeholder("with trade powers", Flag.TRADE_POWERS),
}
