"""What a page knows of each card, world and goal by name: its text, and the top of its panel."""

import functools
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from simkit.analysis.dataset.sample import Sample
from simkit.report.parts.labels import tone

_BETWEEN_PHASES = re.compile(r"\. (?=[A-Z][a-z]+: )")


@dataclass(frozen=True)
class Profile:
    """What opens a panel. The page's script adds the name's rows from every table."""

    badges: Sequence[str] = ()
    sentences: Sequence[str] = ()


def _goal_text(goal: Mapping[str, Any]) -> str:
    if "condition" in goal:
        points = "" if goal.get("vp") is None else f", {goal['vp']} VP"
        return f'"{goal["type"].capitalize()}" goal{points}\n{goal["condition"]}'
    if "measure" in goal:
        return "Goal\n{points} VP for {counts} {measure}".format(**goal).replace(";", " /")
    return "Goal"


def _texts(sample: Sample) -> Iterator[tuple[str, str]]:
    lexicon = sample.lexicon
    goals = {goal["name"]: _goal_text(goal) for goal in sample.manifest.rules["goals"]}
    for card in sample.card_info.to_dicts():
        words = [card[column] for column in lexicon.card_labels]
        cost = lexicon.card_types.get(card["type"], "cost")
        facts = [" ".join(filter(None, words)), f"{cost} {card['cost']}", f"{card['vp']} VP"]
        facts += [str(lexicon.start_world)] * (card.get("start_world") is not None)
        line = ", ".join(facts + card["keywords"])
        powers = _BETWEEN_PHASES.split(card["text"])
        lines = f"{line[0].upper()}{line[1:]}", *powers, goals.pop(card["card"], "")
        yield card["card"], "\n".join(filter(None, lines))
    yield from goals.items()


def card_texts(*samples: Sample) -> dict[str, str]:
    """The printed text of each card and goal. A later sample's version of one wins."""
    return {name: text for sample in samples for name, text in _texts(sample)}


def profiles_of(
    texts: Mapping[str, str], profiles: Mapping[str, Profile]
) -> list[tuple[str, dict[str, object]]]:
    """For the page's script."""
    entries: list[tuple[str, dict[str, object]]] = []
    for name, text in texts.items():
        profile = profiles.get(name, Profile())
        badges = [(word, tone(word)) for word in profile.badges]
        entries.append((name, {"text": text, "badges": badges, "sentences": profile.sentences}))
    return entries


@functools.lru_cache(maxsize=4)
def _pattern(names: tuple[str, ...]) -> re.Pattern[str]:
    longest_first = sorted(names, key=len, reverse=True)
    return re.compile(rf"(?<!\w)({'|'.join(map(re.escape, longest_first))})(?!\w)")


def split_at_names(text: str, texts: Mapping[str, str]) -> list[str]:
    """The text in pieces, of which every second is a name."""
    return _pattern(tuple(texts)).split(text) if texts else [text]
