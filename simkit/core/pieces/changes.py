"""What a designer's edits do to the cards or tiles, in words."""

from collections.abc import Iterable, Iterator
from typing import Any

from simkit.core.pieces.language import Power
from simkit.core.pieces.piece import Piece

_SUMMED_UP_FROM = 10
"""With so many edited pieces, a count of them comes first."""
_SHARED_FROM = 4
"""So many pieces with the very same change share a line."""
_LABELS = {"vp": "VP", "start_world": "start world number", "home": "home mat"}
_ROLES = {"start_world": "a start world", "home": "a home colony"}
_PLACES = ("preset_hand", "pair", "side")


def _label(column: str) -> str:
    return _LABELS.get(column, column.replace("_", " "))


def _shown(value: Any) -> str:
    return "none" if value in (None, "") else str(value).replace("; ", " + ")


def _field_change(column: str, old: Any, new: Any, piece: Piece) -> str:
    if column in _ROLES and new is None:
        return f"is no longer {_ROLES[column]}"
    if column in _ROLES and old is None:
        return f"is now {_ROLES[column]}, number {new}"
    label = "defense" if column == "cost" and piece.type == "military world" else _label(column)
    return f"{label} {_shown(old)} -> {_shown(new)}"


def _without(texts: list[str], others: list[str]) -> list[str]:
    """A power can be on a card twice, so each of `others` cancels only one."""
    rest = list(texts)
    for text in others:
        if text in rest:
            rest.remove(text)
    return rest


def _power_changes(column: str, old: Iterable[Power], new: Iterable[Power]) -> Iterator[str]:
    before, after = (
        [f"'{power}'" for power in powers if power.timing.name.lower() == column]
        for powers in (old, new)
    )
    what = {"bonus": "bonus", "other": "power"}.get(column, f"{column} power")
    lost, gained = _without(before, after), _without(after, before)
    if len(lost) == len(gained) == 1:
        yield f"{what} {lost[0]} -> {gained[0]}"
    else:
        yield from (f"loses the {what} {text}" for text in lost)
        yield from (f"gains the {what} {text}" for text in gained)
    if _without(before, lost) != _without(after, gained):
        yield f"the order under {column} is now {', '.join(after)}"


def _edit(old: Piece, new: Piece) -> str:
    timed = {power.timing.name.lower() for power in (*old.powers, *new.powers)}
    before, phrases = old.row(), list[str]()
    for column, value in new.row().items():
        if column in timed:
            phrases += _power_changes(column, old.powers, new.powers)
        elif value != before[column]:
            phrases.append(_field_change(column, before[column], value, new))
    return "; ".join(phrases)


def _addition(noun: str, piece: Piece) -> str:
    row = piece.row()
    facts = [
        piece.facts,
        *(f"{_label(key)} {row[key]}" for key in (*_ROLES, *_PLACES) if row.get(key) is not None),
        f"{row['copies']} {'copy' if row['copies'] == 1 else 'copies'}",
    ]
    return f"a new {noun}: {', '.join(facts)}. {piece.text or 'No powers'}"


def _by_verb(
    noun: str, printed: Iterable[Piece], pieces: Iterable[Piece]
) -> dict[str, dict[str, str]]:
    old = {piece.name: piece for piece in printed}
    new = {piece.name: piece for piece in pieces}
    return {
        "changed": {name: _edit(old[name], new[name]) for name in new if name in old},
        "added": {name: _addition(noun, new[name]) for name in new if name not in old},
        "removed": {name: "removed" for name in old if name not in new},
    }


def changes_by_name(noun: str, printed: Iterable[Piece], pieces: Iterable[Piece]) -> dict[str, str]:
    """What was done to each piece that was changed, added or removed."""
    groups = _by_verb(noun, printed, pieces).values()
    return {name: text for group in groups for name, text in group.items() if text}


def describe_changes(noun: str, printed: Iterable[Piece], pieces: Iterable[Piece]) -> list[str]:
    """A sentence for each piece that was changed, then each added, then each removed."""
    groups = _by_verb(noun, printed, pieces)
    names: dict[str, list[str]] = {}
    for group in groups.values():
        for name, text in group.items():
            if text:
                names.setdefault(text, []).append(name)
    lines = []
    for text, sharing in names.items():
        if len(sharing) >= _SHARED_FROM:
            lines.append(f"{len(sharing)} {noun}s: {text}. They are {', '.join(sharing)}.")
        else:
            lines += [f"{name}: {text}." for name in sharing]
    counts = {verb: sum(map(bool, group.values())) for verb, group in groups.items()}
    if sum(counts.values()) < _SUMMED_UP_FROM:
        return lines
    summary = ", ".join(f"{count} {verb}" for verb, count in counts.items() if count)
    return [f"{noun.title()}s: {summary}.", *lines]
