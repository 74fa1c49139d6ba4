"""What a person is shown."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from simkit.core.decision import Decision, Option
from simkit.core.errors import nearest
from simkit.core.lexicon import Lexicon
from simkit.core.names import name_key
from simkit.core.pieces.piece import Piece
from simkit.core.play.answers import in_words
from simkit.core.terminal import say, width

FROM_ELSEWHERE = ("keep", "draft", "explore", "develop")
"""The kinds of option whose cards are neither in the hand nor in the tableau."""
MOST_READ = 4
_OF_A_GOOD = ("sell", "spend", "produce")


def help_text(lexicon: Lexicon) -> str:
    """All that can be typed."""
    card, hand = lexicon.card, lexicon.hand
    rows = {
        "2, or a name": "Pick that option. The start of a name will do.",
        "1 3 4": "Give a whole payment, discard or pair of actions at once.",
        "hint": "See what the expert would do.",
        "undo": "Take back your last answer, if nothing new has been shown since.",
        f"?{card}": f"Read any {card} or goal: type ? and its name.",
        "?": f"Read your {lexicon.tableau}.",
        "table": f"See the table, your {hand} and the options again.",
        "q": "Stop. The game is saved after every pick.",
    }
    return "\n".join(f"  {typed:14}{meaning}" for typed, meaning in rows.items())


def printed(card: Piece) -> str:
    """All that is on a card or a tile, but its name."""
    return f"({card.facts}) {card.text}".rstrip()


def show_cards(title: str, observation: Any, names: Iterable[str]) -> None:
    """Nothing, if there are none."""
    if counts := Counter(names):
        say(title)
    for name, copies in counts.items():
        say(f"  {name}{f' x{copies}' * (copies > 1)} {printed(observation.cards[name])}", bold=name)


def show_named(observation: Any, decision: Decision, typed: str) -> None:
    """The card or the goal of that name. Where it is only a part, those in view come first."""
    goals = {**observation._glossary(), **observation._goal_texts()}
    names, key = [*goals, *observation.cards], name_key(typed)
    in_view = {*goals, *observation.hand, *offered_cards(observation, decision)}
    in_view.update(*(player.tableau for player in observation.players))
    fitting = [name for name in names if f" {key}" in f" {name_key(name)}"]
    found = [name for name in fitting if name_key(name) == key]
    found = found or [name for name in fitting if name in in_view] or fitting
    if not found:
        say("Nothing has that name. The nearest is:")
    elif len(found) > MOST_READ:
        say(f"That could be any of: {'; '.join(found)}.")
        return
    for name in found or [nearest(typed, names) or ""]:
        card = observation.cards.get(name)
        say(f"  {name} {printed(card) if card else f'({goals[name]})'}")


def show_goals(observation: Any) -> None:
    """What each asks for."""
    for goal, text in observation._goal_texts().items():
        say(f"Goal {goal} ({text})", hanging=True)


def show_table(observation: Any, bots: Sequence[str]) -> None:
    """`bots` names each seat's player, if they are known."""
    names = [f"Seat {seat} ({bot})" for seat, bot in enumerate(bots)] or [
        f"Seat {seat}" for seat in range(len(observation.players))
    ]
    names[observation.seat] = "You" + f" (seat {observation.seat})" * (len(bots) != 1)
    title, *lines = observation._table_lines(names)
    say("", "-" * width(), title, bold=title.partition(";")[0])
    say(*lines, hanging=True)
    for line in observation._in_force():
        say(f"In force: {line}.")


def offered_cards(observation: Any, decision: Decision) -> list[str]:
    """Those whose text goes with the options."""
    named = (option.card or "" for option in decision.options if option.kind != "use")
    return [name for name in named if name in observation.cards]


def needs_the_hand(decision: Decision) -> bool:
    """Whether the text of the cards in hand bears on it, as it does not on the use of goods."""
    return not {option.kind for option in decision.options} <= {"use", "bonus", "pass", *_OF_A_GOOD}


def _question(observation: Any, decision: Decision) -> str:
    kind, due = decision.kind, observation._picks_due()
    lexicon: Lexicon = observation._lexicon
    question = lexicon.questions.get(kind, kind.replace("_", " ").capitalize())
    if due > 1:
        number = "up to " * (Option("pass") in decision.options) + str(due)
        question, counted = re.subn(r"\ban? (\w+)", rf"{number} \1s", question, count=1)
        question += f" ({lexicon.card.counted(due)})" * (not counted)
    cause = observation._cause()
    return question + f", for {cause}" * bool(cause)


def label(option: Option, decision: Decision, lexicon: Lexicon) -> str:
    """An option, with its verb only if the question does not give that."""
    verbs = {each.kind for each in decision.options} - {"pass"}
    return in_words(option, lexicon, with_verb=len(verbs) > 1 or option.kind == "use")


def show_options(observation: Any, decision: Decision, with_text: bool) -> None:
    """The question, and each option with its price; and if asked, with what is on its card."""
    cards, remarks = offered_cards(observation, decision), observation._remarks()
    question, own = _question(observation, decision), observation.players[decision.seat].tableau
    say("", f"{question}:", bold=question)
    if with_text and cards and decision.options[0].kind in FROM_ELSEWHERE:
        say("On offer:")
    for number, option in enumerate(decision.options, start=1):
        copies = observation._copies(option) if option.card else 1
        parts = [label(option, decision, observation._lexicon), f"x{copies}" * (copies > 1)]
        parts += [f"[{remarks[option]}]"] if remarks.get(option) else []
        if gloss := observation._glossary().get(option.detail):
            parts.append(f"({gloss})")
        elif option.card in own and option.kind in _OF_A_GOOD:
            parts.append(f"({observation.cards[option.card].facts.partition(',')[0]})")
        elif with_text and option.kind != "use" and option.card in cards:
            parts.append(printed(observation.cards[option.card]))
        say(f"{number:3}  {' '.join(filter(None, parts))}", bold=option.card or parts[0])
