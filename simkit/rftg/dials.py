"""The small edits that a designer might try on a card or on the house rules."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from simkit.core.dials import Dial, KeyPath
from simkit.core.errors import InputError
from simkit.rftg.cards import MAX_COST, MAX_VP, POWER_COLUMNS, Card, read_card
from simkit.rftg.language import parse_powers
from simkit.rftg.phrases import name_key
from simkit.rftg.robot_settings import bundled, complete, overlay
from simkit.rftg.ruleset import Ruleset
from simkit.rftg.settings import Settings

MOST_STEPS = 3
MOST_VP_STEPS = 6
MOST_HOUSE_STEPS = 10
_NEW_START_POWERS = {
    "other": ["start with {} cards fewer"],
    "settle": ["military +{}", "military -{}"],
    "trade": ["draw {} more"],
    "explore": ["see {} more"],
}
# The first branch passes over a card's name.
_NUMBER = re.compile(r'"(?:[^"]|"")*"|(?<!\d)(\d+)(?![\d-])')
_NOTHING = re.compile(r" \+ 0 (VP|cards?|prestige)|(?<!\d)0 (VP|cards?|prestige) \+ ")
_IDLE = re.compile(r"(military [+-]|defense \+|plus |-)?0 ?")


def value_at(ruleset: Ruleset, path: KeyPath) -> Any:
    """The value in force for a scenario's key, or None."""
    settings = ruleset.settings
    found: Any = settings.model_dump()
    found["set"], found["house"]["chip_pool"] = settings.sets[-1], settings.chip_pool
    found["cards"] = {name: card.row() for name, card in ruleset.catalog.cards.items()}
    if settings.robot is not None:
        found["robot"] = overlay(
            overlay(bundled(), settings.robot.given()), complete(settings.robot)
        )
    for key in path:
        table = found if isinstance(found, dict) else {}
        found = next(
            (value for name, value in table.items() if name_key(name) == name_key(key)), None
        )
    return found


def numeric_ways(
    now: int, allowed: range, steps: int, step: int = 1
) -> tuple[tuple[int, ...], ...]:
    """Up to so many steps down, and as many up."""
    ways = ([now + sign * step * n for n in range(1, steps + 1)] for sign in (-1, 1))
    return tuple(filter(None, (tuple(v for v in way if v in allowed) for way in ways)))


def house_dials(settings: Settings) -> list[Dial]:
    """The two numbers that end a game."""
    pool, end = settings.chip_pool, settings.house.tableau_end
    pools = numeric_ways(pool, range(1, 1001), MOST_HOUSE_STEPS, settings.players)
    return [
        Dial(("house", "chip_pool"), pool, pools),
        Dial(("house", "tableau_end"), end, numeric_ways(end, range(2, 25), MOST_HOUSE_STEPS)),
    ]


def _spelled(card: Card, column: str, others: list[str], text: str) -> str | None:
    """A power's proper spelling, or None if the card cannot have it beside the others."""
    try:
        read_card(card.row() | {column: [*others, text]})
        return "".join(map(str, parse_powers(POWER_COLUMNS[column], text)))
    except InputError:
        return None


def _rewordings(text: str) -> Iterator[list[str]]:
    """Each number of a power, lowered and raised. A power lowered past 1 is gone."""
    for match in _NUMBER.finditer(text):
        if match[1]:
            before, now, after = text[: match.start()], int(match[1]), text[match.end() :]
            for way in numeric_ways(now, range(21), MOST_STEPS):
                texts = (_NOTHING.sub("", f"{before}{number}{after}") for number in way)
                yield [text for text in texts if not _IDLE.match(text)]


def _legal_ways(
    card: Card, column: str, others: list[str], ways: Iterable[list[str]]
) -> tuple[tuple[str, ...], ...]:
    spelled = ([_spelled(card, column, others, text) for text in way] for way in ways)
    legal = (tuple(dict.fromkeys(text for text in way if text is not None)) for way in spelled)
    return tuple(filter(None, legal))


def _power_dials(card: Card, column: str) -> Iterator[Dial]:
    path = "cards", card.name, column
    texts = [str(power) for power in card.powers if power.timing == POWER_COLUMNS[column]]
    for place, text in enumerate(texts):
        others = texts[:place] + texts[place + 1 :]
        ways = _legal_ways(card, column, others, _rewordings(text))
        if _spelled(card, column, others, "") is not None:
            # Removing a power is the step after the lowest value of a number.
            lower = [way for way in ways if _total(way[0]) < _total(text)]
            last = min(lower, key=len, default=())
            ways = (*(way for way in ways if way != last), (*last, ""))
        yield Dial(path, text, ways, card.name, shares_key=True)
    if card.start_world is not None:
        forms = _NEW_START_POWERS.get(column, [])
        ways = _legal_ways(
            card, column, texts, ([f.format(n + 1) for n in range(MOST_STEPS)] for f in forms)
        )
        shapes = {re.sub(r"[+-]?\d+|s\b", "", text) for text in texts}
        if ways and re.sub(r"[+-]?\d+|s\b", "", ways[0][0]) not in shapes:
            yield Dial(path, "", ways, card.name, shares_key=True)


def _total(text: str) -> int:
    return sum(int(number) for number in _NUMBER.findall(text) if number)


def card_dials(card: Card) -> list[Dial]:
    """Its points, its cost and each power; a start world has no cost, but may gain a power."""
    points = numeric_ways(card.vp, range(min(0, card.vp), MAX_VP + 1), MOST_VP_STEPS)
    dials = [Dial(("cards", card.name, "vp"), card.vp, points, card.name)]
    if card.start_world is None:
        costs = numeric_ways(card.cost, range(MAX_COST + 1), MOST_STEPS)
        dials.append(Dial(("cards", card.name, "cost"), card.cost, costs, card.name))
    return dials + [dial for column in POWER_COLUMNS for dial in _power_dials(card, column)]
