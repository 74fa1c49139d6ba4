"""What fills the gaps in a wording of the power language: numbers, rewards, prices and cards."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from simkit.core.errors import InputError, unknown
from simkit.rftg.kernel.rules import ANY_KIND, Flag, Measure, Price, Trait

MAX_NUMBER = 20
# A card's name. A quotation mark within it is doubled.
QUOTED = r'"(?:[^"]|"")+"'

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
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u200b\ufeff", "")
)


def plain(text: str) -> str:
    """Text without what word processors do to quotes, dashes and spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_TYPOGRAPHY))
    return " ".join(text.split())


def name_key(text: str) -> str:
    """What two spellings of one name have in common."""
    return unicodedata.normalize("NFKC", plain(text)).casefold()


def look_up(what: str, word: str, words: Mapping[str, Any]) -> str:
    """The proper spelling of one of `words`, given in any letter case."""
    key = name_key(word)
    for proper in words:
        if name_key(proper) == key:
            return proper
    raise unknown(what, word[:100], words)


def quote(name: str) -> str:
    """A card's name as a power gives it."""
    return '"' + name.replace('"', '""') + '"'


def unquote(text: str) -> str:
    """The name that `quote` was given."""
    return text[1:-1].replace('""', '"')


def _adjective(word: str) -> int:
    return ADJECTIVES[look_up("word", word, ADJECTIVES)]


@dataclass(frozen=True)
class Selection:
    """A description of cards, such as `Rebel military world` or `"Mining Robots"`."""

    need: int = 0
    ban: int = 0
    kinds: int = 0
    name: str | None = None

    @classmethod
    def parse(cls, text: str) -> "Selection":
        """Read a description. Its last word, before any `with a ... power`, may be plural."""
        if re.fullmatch(QUOTED, text):
            return cls(name=unquote(text))
        need = ban = kinds = 0
        if power := re.fullmatch(r"(.+) with an? (\S+) power", text, re.IGNORECASE):
            phases = {words.split()[1]: trait for words, trait in POWER_WORDS.items()}
            text, need = power[1], phases[look_up("power", power[2], phases)]
        *adjectives, noun = text.split()
        need |= _NOUNS[look_up("type of card", re.sub("[sS]$", "", noun), _NOUNS)]
        for adjective in adjectives:
            if adjective.lower().startswith("non-"):
                ban |= _adjective(adjective[4:])
                continue
            traits = [_adjective(word) for word in adjective.split("/")]
            if len(traits) > 1 and not all(trait & ANY_KIND for trait in traits):
                raise InputError(f"only kinds can be joined by '/', not {adjective!r}")
            kinds |= sum(set(traits)) & ANY_KIND
            need |= sum(set(traits)) & ~ANY_KIND
        return cls(need, ban, kinds)

    def __str__(self) -> str:
        if self.name is not None:
            return quote(self.name)
        words = [f"non-{word}" for word, bit in ADJECTIVES.items() if self.ban & bit]
        words.append("/".join(word for word, bit in KIND_WORDS.items() if self.kinds & bit))
        words += [word for word, bit in _QUALITIES.items() if self.need & bit]
        words.append(next(noun for noun, bit in _NOUNS.items() if self.need & bit == bit))
        words += [f"with {phase} power" for phase, bit in POWER_WORDS.items() if self.need & bit]
        return " ".join(filter(None, words))


@dataclass(frozen=True)
class Filling:
    """What stood in one gap: its proper spelling, and the fields of the power that it sets."""

    text: str
    fields: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Gap:
    """A kind of gap in a wording."""

    label: str
    pattern: str
    read: Callable[[str], Filling]


def _number(text: str, least: int = 1) -> int:
    if len(text) > 6 or not least <= int(text) <= MAX_NUMBER:
        raise InputError(f"{text} is out of range: use {least} to {MAX_NUMBER}")
    return int(text)


def _count(field_name: str, least: int = 1) -> Gap:
    def read(text: str) -> Filling:
        number = _number(text, least)
        return Filling(str(number), {field_name: number})

    return Gap("N", r"[+-]?\d+", read)


def _signed(text: str) -> Filling:
    amount = _number(text, -MAX_NUMBER)
    return Filling(f"{amount:+d}", {"amount": amount})


def _cards(count: int) -> str:
    return f"{count} card" + "s" * (count != 1)


def _reward(text: str) -> Filling:
    amounts: dict[str, int] = {}
    for number, unit in re.findall(r"(\d+) ?(vp|card|prestige)", text.lower()):
        name = "cards" if unit == "card" else unit
        if name in amounts:
            raise InputError(f"{text!r} gives {name} twice")
        amounts[name] = _number(number)
    vp, cards, prestige = (amounts.get(name, 0) for name in ("vp", "cards", "prestige"))
    parts = [vp and f"{vp} VP", cards and _cards(cards), prestige and f"{prestige} prestige"]
    return Filling(" + ".join(part for part in parts if part), amounts)


def _kind(text: str) -> Filling:
    """For a good, "Alien" can only mean the kind."""
    word = look_up("kind", "Alien-tech" if text.lower() == "alien" else text, KIND_WORDS)
    return Filling(word, {"kinds": KIND_WORDS[word]})


def _price(text: str) -> Filling:
    _, amount, *rest = text.split()
    if amount.lower() == "this":
        return Filling("discard this card", {"price": Price.THIS_CARD})
    count = _number(amount)
    if rest[-1].lower() == "good":
        kind = _kind(rest[0])
        fields = {"price": Price.GOOD, "price_kind": kind.fields["kinds"]}
        return Filling(f"spend 1 {kind.text} good", fields)
    if rest[-1].lower() == "prestige":
        return Filling(f"spend {count} prestige", {"price": Price.PRESTIGE, "price_amount": count})
    return Filling(f"discard {_cards(count)}", {"price": Price.HAND, "price_amount": count})


def _selection(field_name: str, flags: int = 0) -> Gap:
    def read(text: str) -> Filling:
        selection = Selection.parse(text)
        return Filling(str(selection), {field_name: selection, "flags": flags})

    return Gap("CARDS", QUOTED + r'|[^,"\s][^,"]*?', read)


def _measure(words: Mapping[str, Measure]) -> Gap:
    def read(text: str) -> Filling:
        word = look_up("measure", text, words)
        return Filling(word, {"measure": words[word]})

    return Gap("MEASURE", r"[a-z ]+", read)


def _flag(text: str, flag: Flag) -> Gap:
    return Gap(text, re.escape(text), lambda _: Filling(text, {"flags": flag}))


_ONE_REWARD = r"\d+ ?(?:vps?|cards?|prestige)"
_OUTLAY = r"discard this card|spend 1 prestige"
_RELIEF = _OUTLAY + r"|spend 1 \S+ good"

GAPS = {
    "n": _count("amount"),
    "times": _count("times"),
    "cards": _count("cards"),
    "vp": _count("vp", -MAX_NUMBER),
    "signed": Gap("+N", r"[+-]\d+", _signed),
    "reward": Gap("REWARD", rf"{_ONE_REWARD}(?: ?\+ ?{_ONE_REWARD})*", _reward),
    "kind": Gap("KIND", r"(?!different\b)\S+", _kind),
    "measure": _measure(MEASURES),
    "unit": _measure({re.sub(r"s\b", "", word): value for word, value in MEASURES.items()}),
    "subject": _selection("subject"),
    "counted": _selection("counted", Flag.PER_CARD),
    "empire": _selection("empire"),
    "outlay": Gap("OUTLAY", _OUTLAY, _price),
    "relief": Gap("OUTLAY|GOOD", _RELIEF, _price),
    "price": Gap("OUTLAY|GOOD|discard 1 card", _RELIEF + "|discard 1 card", _price),
    "one_card": Gap("discard 1 card", "discard 1 card", _price),
    "exchange": Gap(
        "discard N cards|spend N prestige", r"discard \d+ cards?|spend \d+ prestige", _price
    ),
    "armed": _flag("from an armed empire", Flag.ARMED_EMPIRE),
    "destroy": _flag("destroying it", Flag.DESTROY),
    "in_takeover": _flag("also in a takeover", Flag.IN_TAKEOVER),
    "with_powers": _flag("with trade powers", Flag.TRADE_POWERS),
}
