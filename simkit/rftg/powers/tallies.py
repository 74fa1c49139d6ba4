"""Things that can be counted: cards, sets of cards, and the other measures of a player."""

import re
from dataclasses import dataclass
from typing import NamedTuple, Self

from simkit.core.errors import InputError
from simkit.core.pieces.placeholders import read_kind_word
from simkit.rftg.kernel.parts import ANY_KIND, MAX_SET, Measure, Trait, Who
from simkit.rftg.kernel.table import Action
from simkit.rftg.powers.descriptions import Selection
from simkit.rftg.powers.keywords import KIND_WORDS
from simkit.rftg.powers.mismatch import MismatchError, split_outside_names

EVERYONE = Who.YOU | Who.RIVALS
THIS_PHASE = 0
CHOICES = {
    "this phase": THIS_PHASE,
    "Explore": Action.EXPLORE_5 | Action.EXPLORE_1_1,
    "Develop": Action.DEVELOP | Action.DEVELOP_2,
    "Settle": Action.SETTLE | Action.SETTLE_2,
    "Consume": Action.CONSUME_TRADE | Action.CONSUME_2X,
    "Trade": Action.CONSUME_TRADE,
    "Produce": Action.PRODUCE,
}


class Unit(NamedTuple):
    """A measure's words. `(s)` marks the plural, and `{kind}` where a kind may stand."""

    words: str
    measure: Measure
    of_rivals: str | None
    """How to say that it is the rivals', if it can be."""
    whose: int = Who.YOU


_IN_TABLEAUS, _HELD = "{} in rivals' tableaus", "{} that rivals have"
UNITS = (
    Unit("chip(s)", Measure.CHIPS, _HELD),
    Unit("{kind}good(s)", Measure.GOODS, _IN_TABLEAUS),
    Unit("good(s) here", Measure.GOODS_ON, None),
    Unit("prestige", Measure.PRESTIGE, _HELD),
    Unit("military", Measure.MILITARY, None),
    Unit("negative military", Measure.NEGATIVE_MILITARY, None),
    Unit("card(s) in hand", Measure.HAND, None),
    Unit("card(s) in rivals' hands", Measure.HAND, None, Who.RIVALS),
    Unit("kind(s) of world", Measure.KINDS, None),
    Unit("kind(s) of good", Measure.KINDS_OF_GOOD, None),
    Unit("phase(s) with a power", Measure.PHASES, None),
    Unit("{kind}good(s) produced", Measure.PRODUCED, "{} by rivals"),
    Unit("kind(s) produced", Measure.KINDS_PRODUCED, None),
    Unit("hand-limit discard(s)", Measure.HAND_LIMIT_DISCARDS, "{} by rivals"),
    Unit("goal(s)", Measure.GOALS, _HELD),
    Unit("round(s)", Measure.ROUNDS, None),
    Unit("rival(s)", Measure.PLAYERS, None, Who.RIVALS),
    Unit("player(s)", Measure.PLAYERS, None, EVERYONE),
    Unit("rival(s) who chose this phase", Measure.CHOSE, None, Who.RIVALS),
)
_KIND = "|".join([*KIND_WORDS, "Alien"])
_PATTERNS = {
    unit: re.compile(
        unit.words.replace("(s)", "s?").replace("{kind}", f"(?:(?P<kind>{_KIND}) )?"), re.IGNORECASE
    )
    for unit in UNITS
}
_OWNER = re.compile(
    r" (?:in (?:(?P<own>(?:your |the )?tableau)|(?P<all>all tableaus)"
    r"|(?:your )?rivals'? tableau[sx])"
    r"|that rivals have|by rivals)$",
    re.IGNORECASE,
)
_GOODS_STATES = {Measure.LADEN: " with a good", Measure.UNLADEN: " with no good"}
_GOODS_STATE = re.compile(r" (?:(?P<laden>with (?:a good|goods))|with no goods?)$", re.IGNORECASE)
_SYNONYMS = {
    r"^different (?=kinds? )": "",
    r"^(kinds?) of goods? produced$": r"\1 produced",
    r"^(kinds? of (?:good|world))s$": r"\1",
    r"(?<=good) on this world$|(?<=goods) on this world$": " here",
}
_OF_TABLEAU = (Measure.CARDS, Measure.SETS, Measure.KINDS, Measure.PHASES)


@dataclass(frozen=True)
class Tally:
    """A measure, and whose it is. The rivals' is the sum of theirs."""

    measure: Measure
    whose: int = Who.YOU
    kinds: int = ANY_KIND
    subjects: tuple[Selection, ...] = ()
    actions: int = THIS_PHASE

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read one, singular or plural."""
        whose: int = Who.YOU
        if owner := _OWNER.search(text):
            text = text[: owner.start()]
            whose = Who.YOU if owner["own"] else EVERYONE if owner["all"] else Who.RIVALS
        for loose, proper in _SYNONYMS.items():
            text = re.sub(loose, proper, text, flags=re.IGNORECASE)
        for unit, pattern in _PATTERNS.items():
            if match := pattern.fullmatch(text):
                return cls._of_unit(unit, match.groupdict().get("kind"), whose)
        if members := re.fullmatch(r"(?i)sets? of (.+)", text):
            subjects = tuple(map(Selection.parse, split_outside_names(r" ?\+ ?(?=.)", members[1])))
            if not 2 <= len(subjects) <= MAX_SET:
                raise InputError(f"a set has 2 to {MAX_SET} members, joined by '+'")
            return cls(Measure.SETS, whose, subjects=subjects)
        if state := _GOODS_STATE.search(text):
            worlds = Selection.parse(text[: state.start()])
            if not worlds.need & Trait.WORLD:
                raise MismatchError("only a world can have a good")
            return cls(
                Measure.LADEN if state["laden"] else Measure.UNLADEN, whose, subjects=(worlds,)
            )
        return cls(Measure.CARDS, whose, subjects=(Selection.parse(text),))

    @classmethod
    def _of_unit(cls, unit: Unit, kind: str | None, whose: int) -> Self:
        shared = unit.of_rivals is not None and (
            whose == Who.RIVALS or unit.of_rivals == _IN_TABLEAUS
        )
        if whose != Who.YOU and not shared:
            words = unit.words.replace("(s)", "s").format(kind="")
            raise InputError(f"only your own {words} can be counted")
        kinds = read_kind_word(KIND_WORDS, kind).fields["kinds"] if kind else ANY_KIND
        subjects = (Selection(here=True),) * (unit.measure == Measure.GOODS_ON)
        return cls(unit.measure, unit.whose if whose == Who.YOU else whose, kinds, subjects)

    @property
    def reads_tableaus_only(self) -> bool:
        """Whether it changes only when some tableau does."""
        return self.measure in _OF_TABLEAU

    @property
    def reads_military(self) -> bool:
        """Whether it is a measure of Military."""
        return self.measure in (Measure.MILITARY, Measure.NEGATIVE_MILITARY)

    @property
    def reads_production(self) -> bool:
        """Whether it is a measure of what has been produced in this phase."""
        return self.measure in (Measure.PRODUCED, Measure.KINDS_PRODUCED)

    def text(self, plural: bool) -> str:
        """Its proper spelling."""
        own, of_rivals = Who.YOU.value, _IN_TABLEAUS
        if self.measure in (Measure.CARDS, *_GOODS_STATES):
            words = self.subjects[0].text(plural) + _GOODS_STATES.get(self.measure, "")
        elif self.measure == Measure.SETS:
            words = f"set{'s' * plural} of {' + '.join(map(str, self.subjects))}"
        else:
            units = [unit for unit in UNITS if unit.measure == self.measure]
            unit = next((unit for unit in units if unit.whose == self.whose), units[0])
            kind = next((f"{word} " for word, bit in KIND_WORDS.items() if bit == self.kinds), "")
            words = unit.words.replace("(s)", "s" * plural).format(kind=kind)
            own, of_rivals = unit.whose, unit.of_rivals or ""
        if self.whose == own:
            return words
        return f"{words} in all tableaus" if self.whose == EVERYONE else of_rivals.format(words)
