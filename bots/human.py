"""The `human` bot: a person at the terminal."""

import textwrap
from collections import Counter
from collections.abc import Iterable
from typing import Any

from simkit.core.bot import Bot
from simkit.core.decision import Decision, Option
from simkit.core.errors import nearest
from simkit.core.lexicon import Lexicon
from simkit.core.pieces.piece import Piece

WIDTH = 100


def _help(lexicon: Lexicon) -> str:
    return (
        f"Type an option's number, ?{lexicon.card} to read any {lexicon.card},"
        f" ? for your {lexicon.tableau}, or q to stop."
    )


def card_line(card: Piece) -> str:
    """All that is printed on a card or a tile."""
    line = f"{card.name} ({card.facts}) {card.text}"
    return textwrap.fill(line, WIDTH, initial_indent="  ", subsequent_indent="      ")


def _show_cards(title: str, observation: Any, names: Iterable[str]) -> None:
    if lines := [card_line(observation.cards[name]) for name in dict.fromkeys(names)]:
        print(title, *lines, sep="\n")


class HumanBot(Bot):
    """Shows the table and asks at the terminal."""

    _asks_a_person = True
    _last_shown: tuple[int, str, str] | None = None
    _hand: Counter[str]

    def _show(self, observation: Any, decision: Decision) -> None:
        """The table is shown once for a run of picks, such as a payment."""
        lexicon = observation._lexicon
        if self._last_shown is None:
            print(_help(lexicon))
            for goal, text in observation._goal_texts().items():
                print(f"Goal {goal} ({text})")
        moment = decision.round, decision.phase, decision.kind
        if self._last_shown is None or moment[:2] != self._last_shown[:2]:
            print(f"\n{observation!r}")
            _show_cards(f"Your {lexicon.hand}:", observation, observation.hand)
            for line in observation._in_force():
                print(f"In force: {line}.")
        elif gained := list((Counter(observation.hand) - self._hand).elements()):
            _show_cards(f"New in your {lexicon.hand}:", observation, gained)
        self._hand = Counter(observation.hand)
        if moment != self._last_shown:
            offered = (option.card or "" for option in decision.options if option.kind != "use")
            others = [
                name
                for name in offered
                if name in observation.cards and name not in observation.hand
            ]
            _show_cards("On offer:", observation, others)
        self._last_shown = moment
        question = lexicon.questions.get(
            decision.kind, decision.kind.replace("_", " ").capitalize()
        )
        cause = observation._cause()
        print(f"Seat {decision.seat}. {question}{f', for {cause}' if cause else ''}:")
        glossary = observation._glossary()
        for number, option in enumerate(decision.options, start=1):
            gloss = glossary.get(option.detail)
            print(f"{number:3}  {option}" + f" ({gloss})" * bool(gloss))

    def choose(self, observation: Any, decision: Decision) -> Option:
        self._show(observation, decision)
        lexicon = observation._lexicon
        answers = {str(number): option for number, option in enumerate(decision.options, start=1)}
        answers |= {str(option).casefold(): option for option in decision.options}
        while True:
            try:
                typed = input("> ").strip()
            except EOFError:
                raise KeyboardInterrupt from None
            if typed.casefold() in answers:
                return answers[typed.casefold()]
            if typed.casefold() in ("q", "quit"):
                raise KeyboardInterrupt
            if typed == "?":
                _show_cards(
                    f"Your {lexicon.tableau}:",
                    observation,
                    observation.players[decision.seat].tableau,
                )
            elif typed.startswith("?"):
                goals = observation._goal_texts()
                name = nearest(typed[1:], [*goals, *observation.cards]) or ""
                card = observation.cards.get(name)
                print(card_line(card) if card else f"  {name} ({goals[name]})")
            else:
                print(_help(lexicon))
