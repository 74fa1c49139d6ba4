"""What fills the placeholders in a power's wording: numbers, rewards, goods, cards, conditions."""

import re

from simkit.core.errors import InputError
from simkit.core.names import look_up
from simkit.core.pieces.placeholders import (
    MAX_NUMBER,
    SIGNED_PLACEHOLDER,
    Argument,
    Placeholder,
    count_placeholder,
    flag_placeholder,
    number_in,
    read_kind_word,
    reward_placeholder,
)
from simkit.rftg.kernel.parts import Flag, Measure
from simkit.rftg.powers.conditions import Condition
from simkit.rftg.powers.descriptions import Selection
from simkit.rftg.powers.keywords import KIND_WORDS
from simkit.rftg.powers.mismatch import MismatchError
from simkit.rftg.powers.prices import GOODS, JOINT, Basket
from simkit.rftg.powers.tallies import CHOICES, Tally

_UNITS = {"vp": ("VP", "VP"), "cards": ("card", "cards"), "prestige": ("prestige", "prestige")}
_REWARD = reward_placeholder(_UNITS)
_AMOUNTS = r"\d+ ?(?:VPs?|chips?|cards?|prestiges?)"
_CARDS = r'"(?:[^"]|"")+"|[^,"\s][^,"]*?'


def _reward(text: str) -> Argument:
    """VP are gained as chips, so either word will do."""
    return _REWARD.read(re.sub("(?i)chip", "VP", text))


def _loss(text: str) -> Argument:
    lost = _reward(text)
    fields = {name: -amount for name, amount in lost.fields.items() if name != "cards"}
    return Argument(lost.text, fields | {"discards": lost.fields.get("cards", 0)})


def _more_or_fewer(text: str) -> Argument:
    digits, way = text.lower().split()
    number, more = number_in(digits), way == "more"
    return Argument(
        f"{number} {'more' if more else 'fewer'}", {"amount": number if more else -number}
    )


def _change(sign: int) -> Placeholder:
    """For a signed number that is not 0. The kernel counts a cost's as a discount."""

    def read(text: str) -> Argument:
        number = number_in(text[1:])
        return Argument(f"{text[0]}{number}", {"amount": sign * int(text[0] + "1") * number})

    return Placeholder("+N", r"[+-]\d+", read)


def _kind(text: str) -> Argument:
    """One, or any of several joined by slashes."""
    try:
        words = {read_kind_word(KIND_WORDS, word).text for word in text.split("/")}
    except InputError as error:
        raise MismatchError(str(error)) from None
    kinds = {word: bit for word, bit in KIND_WORDS.items() if word in words}
    return Argument("/".join(kinds), {"kinds": sum(kinds.values())})


def _goods(text: str) -> Argument:
    basket = Basket.parse(text)
    fields = {"amount": basket.size, "kinds": basket.kinds}
    return Argument(str(basket), fields | ({"goods": basket} if len(basket.counts) > 1 else {}))


def _cards(field: str, plural: bool = False) -> Placeholder:
    def read(text: str) -> Argument:
        selection = Selection.parse(text)
        return Argument(selection.text(plural), {field: selection})

    return Placeholder("CARDS", _CARDS, read)


def _counted_cards(text: str) -> Argument:
    selection = Selection.parse(text)
    return Argument(str(selection), {"count": Tally(Measure.CARDS, subjects=(selection,))})


def _tally(plural: bool) -> Placeholder:
    def read(text: str) -> Argument:
        tally = Tally.parse(text)
        return Argument(tally.text(plural), {"count": tally})

    return Placeholder("THINGS" if plural else "THING", ".+", read)


def _condition(text: str) -> Argument:
    condition = Condition.parse(text)
    return Argument(str(condition), {"condition": condition})


def _choice(text: str) -> Argument:
    word = look_up("action", text, CHOICES)
    return Argument(word, {"actions": CHOICES[word]})


PLACEHOLDERS = {
    "n": count_placeholder("amount"),
    "times": count_placeholder("times"),
    "every": count_placeholder("every"),
    "cards": count_placeholder("cards"),
    "discards": count_placeholder("discards"),
    "vp": count_placeholder("vp", -MAX_NUMBER),
    "signed": SIGNED_PLACEHOLDER,
    "change": _change(1),
    "cost_change": _change(-1),
    "more": Placeholder("N more|N fewer", r"\+?\d+ (?:more|fewer|less)", _more_or_fewer),
    "reward": Placeholder("REWARD", rf"{_AMOUNTS}(?:{JOINT}{_AMOUNTS})*", _reward),
    "loss": Placeholder("REWARD", rf"{_AMOUNTS}(?:{JOINT}{_AMOUNTS})*", _loss),
    "wealth": Placeholder("REWARD", rf"(?!.*card){_AMOUNTS}(?:{JOINT}{_AMOUNTS})*", _reward),
    "kind": Placeholder("KIND", r"\S+", _kind),
    "goods": Placeholder("GOODS", rf"{GOODS}(?:{JOINT}{GOODS})+", _goods),
    "subject": _cards("subject"),
    "subjects": _cards("subject", plural=True),
    "cause": _cards("cause"),
    "empire": _cards("empire"),
    "counted": Placeholder("CARDS", _CARDS, _counted_cards),
    "thing": _tally(plural=False),
    "things": _tally(plural=True),
    "condition": Placeholder("CONDITION", ".+", _condition),
    "choice": Placeholder("PHASE", "|".join(CHOICES), _choice),
    "armed": flag_placeholder("from an armed empire", Flag.ARMED_EMPIRE),
    "destroy": flag_placeholder("destroying it", Flag.DESTROY),
    "in_takeover": flag_placeholder("also in a takeover", Flag.IN_TAKEOVER),
    "with_powers": flag_placeholder("with trade powers", Flag.TRADE_POWERS),
    "left_over": flag_placeholder("with the military left over", Flag.LEFT_OVER),
}
