"""Seeded random powers and goals: every wording with every part, and every extreme value."""

import random
import re
from collections.abc import Callable
from contextlib import suppress

from simkit.core.errors import InputError
from simkit.core.names import quote
from simkit.core.pieces.language import Power
from simkit.core.pieces.placeholders import MAX_NUMBER
from simkit.rftg.kernel.parts import MAX_CLAUSES, MAX_SET, Timing
from simkit.rftg.powers.conditions import parse_goal_condition
from simkit.rftg.powers.descriptions import POWER_WORDS
from simkit.rftg.powers.keywords import ADJECTIVES, KEYWORDS, KIND_WORDS
from simkit.rftg.powers.language import LANGUAGE
from simkit.rftg.powers.parts import PARTS, Role
from simkit.rftg.powers.phrases import PLACEHOLDERS
from simkit.rftg.powers.tallies import CHOICES, UNITS
from simkit.rftg.powers.wordings import WORDINGS, EffectWording, Sort

_LIKELIHOODS = {Role.SCOPE: 1.0, Role.COUNT: 0.8, Role.WHEN: 1.0, Role.IF: 0.6, Role.LIMIT: 0.4}
_TRIES = 1000
_LONGEST = 200


class Designer:
    """Invents one deck's powers.

    Each designer has tastes, such as few wordings or huge numbers, because faults hide where many
    cards of one sort meet, and an even mix would seldom bring them together.
    """

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.wordings = rng.sample(WORDINGS, rng.choice([2, 4, 8, 16, *[len(WORDINGS)] * 3]))
        self.extremes = rng.choice([0, 0.05, 0.3, 0.9])
        self.ornate = rng.choice([0.1, 0.3, 0.6])
        """The chance of each further part."""
        self.names: list[str] = []
        """The cards that a power may name."""
        self.keywords: list[str] = []
        """The designer's own that it may name."""

    def number(self, least: int, most: int, usual: int = 3) -> int:
        """Mostly a small number, sometimes an end of the range."""
        if self.rng.random() < self.extremes:
            return self.rng.choice([least, most, most, self.rng.randint(least, most)])
        return self.rng.randint(max(least, -1), min(most, usual))

    def _count(self) -> int:
        return self.number(1, MAX_NUMBER)

    def _kind(self) -> str:
        return self.rng.choice(list(KIND_WORDS))

    def _reward(self) -> str:
        units = self.rng.sample(["VP", "cards", "prestige"], self.rng.choice([1, 1, 1, 2, 3]))
        return " + ".join(f"{self._count()} {unit}" for unit in units)

    def _goods(self, least: int) -> str:
        kinds = self.rng.sample([*KIND_WORDS, ""], self.rng.choice([least, least, 2, 3]))
        return " + ".join(f"{self.number(1, 6, 2)} {kind} goods" for kind in kinds)

    def _price(self) -> str:
        prices = [
            "discard this card",
            f"discard {self._count()} cards",
            f"spend {self._count()} chips",
            f"spend {self._count()} prestige",
            f"spend {self._goods(1)}",
            "spend 1 good",
        ]
        return " and ".join(self.rng.sample(prices, self.rng.choice([1, 1, 1, 2])))

    def _bound(self) -> str:
        return f"{self.rng.randint(0, 6)}{self.rng.choice(['', ' or more', ' or less', ' to 6'])}"

    def _selection(self) -> str:
        rng = self.rng
        if self.names and rng.random() < 0.05:
            return quote(rng.choice(self.names))
        chosen = rng.sample([*ADJECTIVES, *self.keywords], rng.choice([0, 0, 1, 1, 2]))
        words = [rng.choice(["", "", "non-"]) + word for word in chosen]
        either = rng.choice([list(KIND_WORDS), [*KEYWORDS, *self.keywords]])
        words += [
            word for word in ["other", "/".join(rng.sample(either, 2))] if rng.random() < 0.07
        ]
        words.append(rng.choice(["world", "world", "card", "development"]))
        tails = [
            f"with {rng.choice(list(POWER_WORDS))} power",
            f"costing {self._bound()}",
            f"worth {self._bound()} VP",
        ]
        return " ".join(words + [tail for tail in tails if rng.random() < 0.08])

    def _things(self) -> str:
        rng = self.rng
        if rng.random() < 0.5:
            unit = rng.choice(UNITS)
            words = unit.words.replace("(s)", "s").format(kind=rng.choice(["", f"{self._kind()} "]))
            return unit.of_rivals.format(words) if unit.of_rivals and rng.random() < 0.3 else words
        members = [self._selection() for _ in range(rng.choice([1] * 8 + [2, 3, MAX_SET]))]
        if rng.random() < 0.05:
            members = [f"{rng.choice(['', 'windfall '])}worlds with {rng.choice(['a', 'no'])} good"]
        place = rng.choice([""] * 4 + [" in rivals' tableaus", " in all tableaus"])
        return "sets of " * (len(members) > 1) + " + ".join(members) + place

    def _clause(self) -> str:
        number = self.number(1, 99)
        bounds = [f"{number}+"] * 4 + [f"{number} or less", f"exactly {number}", "no", "a"]
        return f"{self.rng.choice([*bounds, 'the most', 'the fewest'])} {self._things()}"

    def _condition(self) -> str:
        text = self._clause()
        for _ in range(self.rng.choice([0, 0, 0, 1, MAX_CLAUSES - 1])):
            text += f" {self.rng.choice(['and', 'or'])} {self._clause()}"
        return text

    def _fill(self, placeholder: str) -> str:
        choice = self.rng.choice
        cards = ["subject", "subjects", "cause", "counted", "empire"]
        fillers: dict[str, Callable[[], object]] = {
            **dict.fromkeys(["n", "times", "every", "cards", "discards"], self._count),
            **dict.fromkeys(cards, self._selection),
            **dict.fromkeys(["reward", "loss", "wealth"], self._reward),
            **dict.fromkeys(["thing", "things"], self._things),
            **dict.fromkeys(["change", "cost_change"], lambda: f"{choice('+-')}{self._count()}"),
            "vp": lambda: self.number(-MAX_NUMBER, MAX_NUMBER),
            "signed": lambda: f"{self.number(-MAX_NUMBER, MAX_NUMBER):+d}",
            "more": lambda: f"{self._count()} {choice(['more', 'more', 'fewer'])}",
            "kind": lambda: choice([self._kind()] * 4 + [f"{self._kind()}/{self._kind()}"]),
            "goods": lambda: self._goods(2),
            "condition": self._condition,
            "choice": lambda: choice(["this phase", choice(list(CHOICES))]),
        }
        return str(fillers.get(placeholder, lambda: PLACEHOLDERS[placeholder].label)())

    def _filled(self, template: str) -> str:
        text = re.sub(r"\[(.*?)\]", lambda part: self.rng.choice(["", part[1]]), template)
        text = re.sub(r"\{(\w+)\}", lambda found: self._fill(found[1]), text.replace("(s)", "s"))
        return " ".join(text.split())

    def _text(self, wording: EffectWording, timing: Timing) -> str:
        rng, text = self.rng, self._filled(wording.template)
        for role, likelihood in _LIKELIHOODS.items():
            parts = [part for part in PARTS if part.role == role and timing in part.timings]
            parts = [part for part in parts if part.effect in (None, wording.effect)]
            needed = role == Role.COUNT and wording.sort == Sort.POINTS and rng.random() < 0.9
            if parts and (needed or rng.random() < self.ornate * likelihood):
                text += " " * (role != Role.LIMIT) + self._filled(rng.choice(parts).template)
        if wording.sort in (Sort.NUMBER, Sort.DEED) and rng.random() < self.ornate:
            text = f"each {rng.choice(['rival', 'rival', 'player'])} {text}"
        if wording.sort in (Sort.NUMBER, Sort.DEED, Sort.OPTION) and rng.random() < self.ornate:
            return f"may {' '.join(self._price().split())} to {text}"
        return "may " * (wording.sort == Sort.OPTION or rng.random() < 0.03) + text

    def power(self, wording: EffectWording, timing: Timing | None = None) -> Power:
        """One power in a wording. Parts are drawn until they make sense together."""
        for _ in range(_TRIES):
            column = Timing(self.rng.choice(wording.timings) if timing is None else timing)
            text = self._text(wording, column)
            power = LANGUAGE.read(column, text) if len(text) <= _LONGEST else None
            if isinstance(power, Power):
                return power
        raise AssertionError(f"no power loads in the wording {wording.template!r}")

    def goal(self) -> dict[str, str]:
        """A `[goal_tiles]` table."""
        while True:
            most = self.rng.random() < 0.35
            text = f"{self.number(1, 99)}+ {self._things()}" if most else self._condition()
            with suppress(InputError):
                condition = parse_goal_condition(text, most)
                return {"type": "most" if most else "first", "condition": str(condition)}
