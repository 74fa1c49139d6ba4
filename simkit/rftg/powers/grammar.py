"""Reading a power as its parts: `[may PRICE for] [each rival] EFFECT`, then others in any order."""

import functools
import re
from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from typing import Any, NamedTuple, cast

from simkit.core.errors import InputError
from simkit.core.pieces.language import Language, Power, joined
from simkit.rftg.kernel.parts import Effect, Timing, Who
from simkit.rftg.powers.assembly import Assembly
from simkit.rftg.powers.mismatch import MismatchError, find_outside_names
from simkit.rftg.powers.parts import PARTS, Fields, Part, Role
from simkit.rftg.powers.prices import PRICE, Price
from simkit.rftg.powers.tallies import EVERYONE
from simkit.rftg.powers.wordings import WORDINGS, EffectWording, Sort

MAX_PARTS = 6
MAX_CUTS = 20
"""Places at which a part might begin. A text with more is too tangled to be a power."""
_REMEMBERED = 4096
_MAY = re.compile(rf"may (?:(?P<price>{PRICE}) (?:for|to|so that) )?", re.IGNORECASE | re.ASCII)
_WHO = re.compile(r"each (rival|player)(?:'s|:| has| gets)? ", re.IGNORECASE)
_FOR_EACH = r" for each (?:rival|player)\b(?! who)"
_TARGETS = {"rival": Who.RIVALS, "player": EVERYONE}
_VERBS = "see|keep|draw|gain|lose|discard|produce|start"
_FIRST_WORDS = "|".join(sorted({part.template.split()[0] for part in PARTS} - {","}))
_PART_START = rf",? (?=(?:{_FIRST_WORDS}) )|, (?=up to )"
_OF_THE_PHASE = r"(?:(?<=at the start)|(?<=at the end)) of (?:the|this) (?:phase|round)"
_OF_THE_ROUND = {f"at the {end}": f"at the {end} of the round" for end in ("start", "end")}


class _Piece(NamedTuple):
    """A stretch of text, read as a part or as the effect."""

    source: Part | EffectWording
    text: str
    fields: Fields
    problem: InputError | None = None
    """A mistake in it, which matters only if the rest can be read."""


class _Opening(NamedTuple):
    """What comes before the effect."""

    may: bool
    price: str | None
    who: str | None


def _spell(opening: _Opening, price: Price | None, effect: _Piece, parts: Sequence[_Piece]) -> str:
    text = effect.text
    for part in parts:
        # "with" would seem to speak of the rivals, or of the worlds just counted.
        about_goods = re.match("with (?:a|no) good", part.text) and text != effect.text
        words = (
            re.sub("^with ", "if you have ", part.text) if opening.who or about_goods else part.text
        )
        text += " " * (words[0] != ",") + words
    is_verb, joint = re.match(rf"(?:{_VERBS})\b", text), "to"
    if opening.who:
        text = re.sub(rf"(^|(?<=\d and ))({_VERBS})\b", r"\1\2s", text, count=2)
        text, joint = f"each {opening.who} {'' if is_verb else 'has '}{text}", "so that"
    elif price and text.startswith("gain "):
        text, joint = text.removeprefix("gain "), "for"
    elif not is_verb and cast(EffectWording, effect.source).sort == Sort.NUMBER:
        joint = "for"
    return f"may {price} {joint} {text}" if price else "may " * opening.may + text


class Grammar(Language):
    """The card game's language, in which any part that makes sense with another works with it."""

    def read(self, timing: IntEnum, text: str) -> Power | InputError | None:
        problem = None
        for opening, pieces in self._readings(Timing(timing), text):
            try:
                return self._assemble(Timing(timing), opening, pieces)
            except InputError as error:
                problem = problem or error
        return problem

    def _readings(self, timing: Timing, text: str) -> Iterator[tuple[_Opening, list[_Piece]]]:
        for bound in find_outside_names(_OF_THE_PHASE, text)[:1]:
            if bound[0].lower().endswith("round") != (timing == Timing.OTHER):
                return
            text = text[: bound.start()] + text[bound.end() :]
        for opening, rest in self._openings(text):
            for pieces in self._pieces(timing, rest):
                yield opening, pieces
        # A trigger or a condition may come first, with a comma after it.
        for comma in find_outside_names("[,:] ", text)[:1]:
            if re.match(r"(?i)(?:at|after|if|unless|with) ", text):
                moved = f"{text[comma.end() :]} {text[: comma.start()]}"
                for opening, rest in self._openings(moved):
                    yield from ((opening, pieces) for pieces in self._pieces(timing, rest))

    def _openings(self, text: str) -> Iterator[tuple[_Opening, str]]:
        may = _MAY.match(text)
        if may:
            yield _Opening(False, None, None), text
        price, rest = (may["price"], text[may.end() :]) if may else (None, text)
        if price and rest[:1].isdigit():
            rest = f"gain {rest}"
        if who := _WHO.match(rest):
            rest = re.sub(rf"(?i)(^|(?<=\d and ))({_VERBS})s\b", r"\1\2", rest[who.end() :])
            yield _Opening(bool(may), price, who[1].lower()), rest
            return
        yield _Opening(bool(may), price, None), rest
        # "gain 1 card for each rival" could as well be a count.
        if not re.match(r"(?i)gain|lose|discard|produce", rest):
            for each in find_outside_names(_FOR_EACH, rest)[:1]:
                opening = _Opening(bool(may), price, each[0].split()[-1].lower())
                yield opening, rest[: each.start()] + rest[each.end() :]

    def _piece(self, source: Part | EffectWording, text: str) -> _Piece | None:
        try:
            found = self.fill(source.template, text)
            if found is None:
                return None
            if isinstance(source, Part):
                return _Piece(source, found.text, source.make(found.fields))
            return _Piece(source, found.text, joined([source.fixed, found.fields]))
        except MismatchError:
            return None
        except InputError as error:
            return _Piece(source, text, {}, error)

    def _fitting(
        self, sources: Sequence[Part | EffectWording], timing: Timing, text: str
    ) -> list[_Piece]:
        pieces = (self._piece(source, text) for source in sources if timing in source.timings)
        return [piece for piece in pieces if piece]

    @functools.cached_property
    def _as_effects(self) -> Callable[[Timing, str], list[_Piece]]:
        return functools.lru_cache(_REMEMBERED)(functools.partial(self._fitting, WORDINGS))

    @functools.cached_property
    def _as_parts(self) -> Callable[[Timing, str], list[_Piece]]:
        return functools.lru_cache(_REMEMBERED)(functools.partial(self._fitting, PARTS))

    def _pieces(self, timing: Timing, text: str) -> Iterator[list[_Piece]]:
        """The longest effect first, and then the longest part."""
        cuts = [match.span() for match in find_outside_names(_PART_START, text)]
        cuts = [(len(text), len(text)), *reversed(cuts)]
        if len(cuts) > MAX_CUTS:
            return

        @functools.cache
        def parts_from(start: int, room: int) -> list[_Piece] | None:
            if start == len(text):
                return []
            flawed = None
            for end, after in (cut for cut in cuts if cut[0] > start and room > 0):
                stretch = re.sub("(?i)^up to", ", up to", text[start:end])
                for piece in self._as_parts(timing, stretch):
                    if (rest := parts_from(after, room - 1)) is not None:
                        if not any(each.problem for each in [piece, *rest]):
                            return [piece, *rest]
                        flawed = flawed or [piece, *rest]
            return flawed

        for end, after in cuts:
            for effect in self._as_effects(timing, text[:end]):
                if (rest := parts_from(after, MAX_PARTS)) is not None:
                    yield [effect, *rest]

    def _assemble(self, timing: Timing, opening: _Opening, pieces: list[_Piece]) -> Power:
        for piece in pieces:
            if piece.problem:
                raise piece.problem
        wording = cast(EffectWording, pieces[0].source)
        parts = sorted(pieces[1:], key=lambda piece: cast(Part, piece.source).role)
        fields = joined([self.defaults, pieces[0].fields])
        fields["targets"] = _TARGETS.get(opening.who or "", Who.YOU)
        for piece in parts:
            fields = _with_part(fields, cast(Part, piece.source), piece, Effect(wording.effect))
        price = Price.parse(opening.price) if opening.price else None
        fields |= {"price": price} if price else {}
        assembly = Assembly(timing, Effect(wording.effect), wording.sort, opening.may, fields)
        if timing == Timing.OTHER:
            parts = [part._replace(text=_OF_THE_ROUND.get(part.text, part.text)) for part in parts]
        return Power(timing, _spell(opening, price, pieces[0], parts), *assembly.finish())

    def rows(self) -> list[dict[str, Any]]:
        """One for each wording of an effect, then one for each wording of a further part."""
        effects = [row | {"part": "effect"} for row in super().rows()]
        for row, wording in zip(effects, WORDINGS, strict=True):
            row["wording"] = "may " * (wording.sort == Sort.OPTION) + row["wording"]
        parts = [
            {
                "column": ", ".join(timing.name.lower() for timing in part.timings),
                "wording": self.label(part.template),
                "example": part.example,
                "meaning": part.meaning or "At the end of the phase, once for each time.",
                "part": part.role.name.lower(),
            }
            for part in PARTS
        ]
        return [*effects, *_OPENING_ROWS, *parts]


def _with_part(fields: dict[str, Any], part: Part, piece: _Piece, effect: Effect) -> dict[str, Any]:
    added = dict(piece.fields)
    if part.effect not in (None, effect):
        raise InputError(f"{piece.text!r} does not go with this effect")
    if "condition" in added and "condition" in fields:
        added["condition"] = fields["condition"] & added["condition"]
    key = {Role.COUNT: "count", Role.LIMIT: "times", Role.SCOPE: "scoped"}.get(part.role, "trigger")
    added |= {"scoped": True} if part.role == Role.SCOPE else {}
    if key in added and key in fields:
        raise InputError(
            f"{piece.text.lstrip(', ')!r} is a second part of its sort; write two powers"
        )
    return joined([fields, added, {"counted": True} if part.role == Role.COUNT else {}])


_IN_PLAY = ", ".join(timing.name.lower() for timing in Timing if timing != Timing.BONUS)
_OPENING_ROWS = [
    dict(zip(("column", "wording", "example", "meaning", "part"), [*row, part], strict=True))
    for part, *row in [
        (
            "price",
            _IN_PLAY,
            "may PRICE (for|to) EFFECT",
            "may spend 1 good for military +2",
            "Once a phase, or once each time that it is set off.",
        ),
        (
            "who",
            _IN_PLAY,
            "each (rival|player) EFFECT",
            "each rival discards 1 card",
            "Its count and its condition are still its owner's.",
        ),
    ]
]
