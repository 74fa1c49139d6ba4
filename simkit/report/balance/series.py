"""A short name for each of several runs, made of what tells it from the others."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from simkit.analysis.dataset.sample import Sample
from simkit.report.parts.labels import in_words
from simkit.report.parts.words import listed

MOST_NAMED = 2
Namer = Callable[[Sequence[Sample]], list[str]]
"""Gives each of some runs a few words. They are of use only if they are not all alike."""


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _descriptions(runs: Sequence[Sample]) -> list[str]:
    """The parts of each one's description that not all of them share."""
    parts = [re.split("[:,] ", run.manifest.description) for run in runs]
    shared = set.intersection(*map(set, parts))
    return [_capital(", ".join(part for part in own if part not in shared)) for own in parts]


def _bots(runs: Sequence[Sample]) -> list[str]:
    kinds = [list(dict.fromkeys(run.manifest.bots)) for run in runs]
    return [listed(bots) for bots in kinds]


def _leaves(place: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, list) and all(isinstance(v, dict) and "name" in v for v in value):
        value = {entry["name"]: entry for entry in value}
    if isinstance(value, Mapping):
        for key, inner in value.items():
            yield from _leaves(f"{place}.{key}".lstrip("."), inner)
    else:
        yield place, value


def _setting(key: str, value: Any) -> str:
    if key.endswith(".name"):
        name = key.partition(".")[2].removesuffix(".name")
        return f"with{'out' * (value is None)} {name}"
    shown = ("on" if value else "off") if isinstance(value, bool) else value
    return f"{in_words(key)} {'as usual' if value is None else shown!s:.40}"


def _rules(runs: Sequence[Sample]) -> list[str]:
    """The values that differ, if they are few. A card that some lack counts as one."""
    values = [dict(_leaves("", run.manifest.rules)) for run in runs]
    keys = dict.fromkeys(key for own in values for key in own)
    differing = [key for key in keys if any(v.get(key) != values[0].get(key) for v in values)]
    lacked = tuple(key.removesuffix("name") for key in differing if key.endswith(".name"))
    named = [key for key in differing if key.endswith(".name") or not key.startswith(lacked)]
    if len(named) > MOST_NAMED:
        return [""] * len(runs)
    return [_capital(", ".join(_setting(key, own.get(key)) for key in named)) for own in values]


_TIE_BREAKERS: tuple[Namer, ...] = (
    _rules,
    lambda runs: [run.manifest.name for run in runs],
    lambda runs: [f"seed {run.manifest.seed}" for run in runs],
    lambda runs: [run.part.name for run in runs],
)


def series_names(runs: Sequence[Sample]) -> dict[str, str]:
    """By each run's folder, which is itself used only where nothing else differs."""
    names: dict[str, list[str]] = {run.part.name: [] for run in runs}

    def add(namer: Namer, group: Sequence[Sample]) -> None:
        if len(set(said := namer(group))) > 1:
            for run, text in zip(group, said, strict=True):
                names[run.part.name] += filter(None, [text])

    # The edit itself says more than "1 card changed".
    edited = any("changed" in text for text in _descriptions(runs)) and any(_rules(runs))
    add(_rules if edited else _descriptions, runs)
    add(_bots, runs)
    for namer in _TIE_BREAKERS:
        counts = Counter(map(tuple, names.values()))
        tied = [name for name, count in counts.items() if count > 1]
        for group in [[r for r in runs if tuple(names[r.part.name]) == name] for name in tied]:
            add(namer, group)
    return {folder: ", ".join(said) or "Unchanged" for folder, said in names.items()}
