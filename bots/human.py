"""The `human` bot: a person at the terminal."""

import textwrap
from collections.abc import Iterable

from simkit.core.bot import Bot
from simkit.core.decision import Decision, Option
from simkit.core.errors import nearest
from simkit.rftg.cards import Card
from simkit.rftg.state import Observation

WIDTH = 100
HELP = "Type an option's number, ?card to read any card, ? for your tableau, or q to stop."
_QUESTIONS = {
    "action": "Choose an action",
    "consume": "Choose the next consume power",
    "develop": "Choose a development to place",
    "discard": "Choose a card to discard",
    "draft": "Choose a card to draft",
    "explore": "Choose a card to keep",
    "hand_limit": "Discard down to the hand limit",
    "pay": "Choose a card to pay with",
    "settle": "Choose a world to place",
    "start_world": "Choose a start world",
    "trade": "Choose a good to sell",
    "windfall": "Choose a windfall world to produce on",
}


def card_line(card: Card) -> str:
    """All that is printed on a card."""
    what = " ".join(filter(None, [card.kind, card.goods, card.type]))
    price = f"{'defense' if card.type == 'military world' else 'cost'} {card.cost}"
    facts = [what, price, f"{card.vp} VP", *["prestige"] * card.prestige, *card.keywords]
    line = f"{card.name} ({', '.join(facts)}) {card.text}"
    return textwrap.fill(line, WIDTH, initial_indent="  ", subsequent_indent="      ")


def _show_cards(title: str, observation: Observation, names: Iterable[str]) -> None:
    if lines := [card_line(observation.cards[name]) for name in dict.fromkeys(names)]:
        print(title, *lines, sep="\n")


class HumanBot(Bot):
    """Shows the table and asks at the terminal."""

    _asks_a_person = True
    _last_shown: tuple[int, str, str] | None = None

    def _show(self, observation: Observation, decision: Decision) -> None:
        """The table is shown once for a run of picks, such as a payment."""
        if self._last_shown is None:
            print(HELP)
        moment = decision.round, decision.phase, decision.kind
        if self._last_shown is None or moment[:2] != self._last_shown[:2]:
            print(f"\n{observation!r}")
            if observation.goals:
                print(f"Goals: {', '.join(observation.goals)}")
            _show_cards("Your hand:", observation, observation.hand)
        if moment != self._last_shown:
            offered = (option.card for option in decision.options if option.kind != "use")
            others = [name for name in offered if name and name not in observation.hand]
            _show_cards("On offer:", observation, others)
        self._last_shown = moment
        question = _QUESTIONS.get(decision.kind, decision.kind.replace("_", " ").capitalize())
        print(f"Seat {decision.seat}. {question}:")
        for number, option in enumerate(decision.options, start=1):
            print(f"{number:3}  {option}")

    def choose(self, observation: Observation, decision: Decision) -> Option:
        self._show(observation, decision)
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
                    "Your tableau:", observation, observation.players[decision.seat].tableau
                )
            elif typed.startswith("?"):
                print(card_line(observation.cards[nearest(typed[1:], observation.cards) or ""]))
            else:
                print(HELP)
