"""Keywords: the published ones, and those that a designer makes up."""

import re
from collections.abc import Iterable

from simkit.core.errors import InputError, raise_all
from simkit.core.names import name_key, plain
from simkit.rftg.kernel.parts import Trait

MAX_OWN_KEYWORDS = 30
MAX_KEYWORD_LENGTH = 30
KEYWORDS = {
    "Alien": Trait.ALIEN,
    "Rebel": Trait.REBEL,
    "Imperium": Trait.IMPERIUM,
    "Uplift": Trait.UPLIFT,
    "Terraforming": Trait.TERRAFORMING,
    "Xeno": Trait.XENO,
    "Anti-Xeno": Trait.ANTI_XENO,
    "chromosome": Trait.CHROMOSOME,
}
KIND_WORDS = {
    "Novelty": Trait.NOVELTY,
    "Rare": Trait.RARE,
    "Genes": Trait.GENES,
    "Alien-tech": Trait.ALIEN_TECH,
}
QUALITIES = {
    **KEYWORDS,
    "6-cost": Trait.SIX_COST,
    "variable-VP": Trait.VARIABLE_VP,
    "military": Trait.MILITARY,
    "production": Trait.PRODUCTION,
    "windfall": Trait.WINDFALL,
}
ADJECTIVES = KIND_WORDS | QUALITIES
_BY_KEY = {name_key(word): word for word in ADJECTIVES}
# As a keyword, any of these would give some power a second reading.
_GRAMMAR = re.compile(
    r"(?:world|card|development|good|chip|rival|player|opponent|set|tableau)s?|an?|the|per|with"
    r"|without|after|at|if|unless|when|for|on|against|or|and|no|none|same|other|another|each|every"
    r"|all|any|your?|in|of|to|up|this|that|more|less|fewer|most|costing|worth|different|vp|non-.*"
    r"|gr[ae]y|here"
)


def published_word(word: str) -> str | None:
    """The proper spelling of a word that describes published cards."""
    return _BY_KEY.get(name_key(word))


def _edits_between(first: str, second: str) -> int:
    """Letters added, dropped, changed or swapped with a neighbour."""
    rows = [list(range(len(second) + 1))]
    for i, one in enumerate(first):
        row = [i + 1]
        for j, other in enumerate(second):
            row.append(min(row[j] + 1, rows[i][j + 1] + 1, rows[i][j] + (one != other)))
            if i and j and one == second[j - 1] and first[i - 1] == other:
                row[-1] = min(row[-1], rows[i - 1][j - 1] + 1)
        rows.append(row)
    return rows[-1][-1]


def near_miss(word: str, known: Iterable[str]) -> str | None:
    """A known word that this one is a slip for: one letter off, two if long, or cut short."""
    key = name_key(word)
    for proper in known:
        other = name_key(proper)
        stem = len(key) >= 9 and other.startswith(key)
        slips = 1 + (len(other) >= 7)
        alike = len(set(key) ^ set(other)) <= 2 * slips and _edits_between(key, other) <= slips
        if key != other and (stem or alike):
            return proper
    return None


def could_be_keyword(word: str) -> bool:
    """Whether a word has the shape of one, and is not part of the language."""
    shaped = len(word) <= MAX_KEYWORD_LENGTH and re.fullmatch(r"[^\W\d_][\w'-]*", word)
    return bool(shaped) and not _GRAMMAR.fullmatch(name_key(word)) and not published_word(word)


def own_keyword(word: str, what: str = "keyword") -> str:
    """The proper spelling of a designer's keyword, which letter case does not change."""
    # Too many real words are one letter from "Rare".
    if slip := near_miss(word, (known for known in ADJECTIVES if known != "Rare")):
        raise InputError(f"unknown {what} {word!r}; the nearest is {slip!r}")
    shouted = word.isupper() and len(word) > 4
    return word.title() if shouted else word[0].upper() + word[1:]


def _keyword(word: str) -> str:
    if (known := published_word(word)) in KEYWORDS:
        return str(known)
    if not could_be_keyword(word):
        raise InputError(
            f"{word[:60]!r} cannot be a keyword: use one word of up to {MAX_KEYWORD_LENGTH} "
            "letters that powers do not already use"
        )
    return own_keyword(word)


def read_keywords(text: str) -> tuple[str, ...]:
    """A card's: the published ones in their proper order, then the designer's own."""
    words = list({name_key(word): word for word in re.findall(r"[^;, ]+", plain(text))}.values())
    if len(words) > len(KEYWORDS) + MAX_OWN_KEYWORDS:
        raise InputError(f"a deck has at most {MAX_OWN_KEYWORDS} keywords of your own")
    found, problems = [], []
    for word in words:
        try:
            found.append(_keyword(word))
        except InputError as error:
            problems.append(error)
    raise_all(problems)
    own = sorted((word for word in found if word not in KEYWORDS), key=name_key)
    return (*(word for word in KEYWORDS if word in found), *own)
