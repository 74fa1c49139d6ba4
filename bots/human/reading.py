"""Reading what a person types as one or more picks."""

import random
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from simkit.core.decision import Decision, Option
from simkit.core.errors import InputError
from simkit.core.lexicon import Lexicon
from simkit.core.names import name_key
from simkit.core.play.answers import Answer, in_words

from .screen import label

MAX_WORDS = 100
SHORTEST_START = 3
"""Of a word that is not typed in full."""

Words = tuple[str, ...]


def _words(text: str) -> Words:
    """A `+` begins a word, so that `+5` is never taken for the number of an option."""
    return tuple(re.findall(r"\+?[^\s,;:_+]+", name_key(text).replace("'", "")))


def _bare(words: Words) -> Words:
    return tuple(word.lstrip("+") for word in words)


def _fits(typed: Words, name: Words) -> bool:
    """Whether each word is one of the name's, or the start of one, in order."""
    left = iter(name)
    return all(
        any(own == word or (len(word) >= SHORTEST_START and own.startswith(word)) for own in left)
        for word in typed
    )


class _Names:
    """What a decision's options can be called."""

    def __init__(self, decision: Decision, lexicon: Lexicon) -> None:
        self.decision, self.lexicon = decision, lexicon
        self.numbers = {(str(n),): option for n, option in enumerate(decision.options, start=1)}
        self.spoken = {o: _bare(_words(in_words(o, lexicon))) for o in decision.options}
        self.exact = {
            o: {spoken, *(_bare(_words(text or "")) for text in (str(o), o.card, o.detail))}
            for o, spoken in self.spoken.items()
        }

    def meant(self, typed: Words) -> list[Option]:
        """The options that these words, all together, could mean."""
        if all(word.isdecimal() for word in typed):
            return [self.numbers[typed]] if typed in self.numbers else []
        typed = _bare(typed)
        found = [option for option, names in self.exact.items() if typed in names]
        found = found or [option for option, name in self.spoken.items() if _fits(typed, name)]
        # `trade` is the plain action, though the one with prestige has that word too.
        plain = [o for o in found if o.kind != "prestige_action"]
        return plain or found

    def first(self, words: Words) -> tuple[Option, Words]:
        """The option that most of the first words mean, and the words left."""
        for size in range(len(words), 0, -1):
            found = self.meant(words[:size])
            if len(found) == 1:
                return found[0], words[size:]
            if found:
                choices = (
                    f"{self.decision.index(o) + 1} ({label(o, self.decision, self.lexicon)})"
                    for o in found
                )
                raise InputError(f"{' '.join(words[:size])!r} could be {' or '.join(choices)}.")
        raise InputError(
            f"No option is {words[0]!r:.40}. Type a number from 1 to {len(self.numbers)}, a name,"
            " or help."
        )


def _named(typed: str, decision: Decision, lexicon: Lexicon) -> list[Option]:
    if whole := [o for o in decision.options if str(o).casefold() == typed.casefold()]:
        return whole[:1]
    names, words, options = _Names(decision, lexicon), _words(typed), list[Option]()
    if not 0 < len(words) <= MAX_WORDS:
        raise InputError("Type an option's number or its name, or help.")
    while words:
        if words[0] == "and" and options and words[1:]:
            words = words[1:]
        option, words = names.first(words)
        options.append(option)
    return options


def _as_picks(options: Sequence[Option], observation: Any, decision: Decision) -> list[Option]:
    """Tried on a guess at the hidden cards. The last of them may need no pick."""
    state = observation.sample(random.Random(0))
    answer = Answer(0, state.copy(), decision)
    for option in options:
        if answer.options and not answer.goes_on_at(state):
            break
        offered = state.decision().options
        pick = option if option in offered else observation._repeated(option)
        if pick not in offered:
            raise InputError("Those cannot go together.")
        answer.options.append(pick)
        state.apply(pick)
    return answer.options


def read_picks(typed: str, observation: Any, decision: Decision) -> list[Option]:
    """The picks of a line. Raises `InputError`, and takes none, unless all of them can be made."""
    lexicon, due = observation._lexicon, observation._picks_due()
    options = _named(typed, decision, lexicon)
    if len(options) > due:
        raise InputError(
            f"That is {len(options)} options; choose {'only one' if due == 1 else due}."
        )
    for option, times in Counter(options).items():
        if times > observation._copies(option):
            raise InputError(f"{label(option, decision, lexicon)} cannot be chosen so many times.")
    return options if len(options) == 1 else _as_picks(options, observation, decision)
