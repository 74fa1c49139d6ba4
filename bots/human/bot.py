"""Asking a person for their picks."""

import contextlib
import importlib
import sys
from typing import Any

from simkit.core.bot import Bot
from simkit.core.decision import Decision, Option
from simkit.core.errors import InputError
from simkit.core.hosting import Host
from simkit.core.judging import Judge, expert_judge
from simkit.core.play.answers import answer_in_words, best_answer
from simkit.core.terminal import say

from . import screen
from .reading import read_picks

CLOSE_CALL = 0.15
"""The policy's chance of an option that a hint names beside the best."""


def _typed_line() -> str:
    if sys.stdin and sys.stdin.isatty():
        # Once it is loaded, the arrow keys edit a line. Windows has no such module, nor the need.
        with contextlib.suppress(ImportError):
            importlib.import_module("readline")
    try:
        return input("> ").strip()
    except EOFError:
        raise KeyboardInterrupt from None
    except UnicodeDecodeError:
        return ""


class HumanBot(Bot):
    """Shows the table and asks at the terminal."""

    _asks_a_person = True
    _host: Host | None = None
    _judge: Judge | None = None
    _greeted = False
    _last_shown: tuple[int, str] | None = None
    _read: frozenset[str] = frozenset()
    """The cards whose text has been printed since the table was."""
    _line: tuple[tuple[object, ...], list[Option]] = ((), [])
    """The rest of a line of picks, and the decision that the next of them is for."""

    def _sit(self, host: Host) -> None:
        self._host = host

    def _show(self, observation: Any, decision: Decision, in_full: bool = False) -> None:
        """The table is shown once in a phase, and so is each card's text."""
        hand, noun = observation.hand, observation._lexicon.hand
        if new_phase := self._last_shown != (decision.round, decision.phase):
            self._last_shown, self._read = (decision.round, decision.phase), frozenset()
            screen.show_table(observation, self._host.bots if self._host else ())
        if not (in_full or screen.needs_the_hand(decision)):
            if new_phase and hand:
                say(f"Your {noun}: {', '.join(hand)}", hanging=True)
            screen.show_options(observation, decision, False)
            return
        offered = screen.offered_cards(observation, decision)
        # A card that is explored may be a second copy of one in the hand.
        own = set() if decision.options[0].kind in screen.FROM_ELSEWHERE else set(offered)
        unread = [name for name in hand if name not in self._read | own]
        title = "New in your" if self._read else "Also in your" if own & set(hand) else "Your"
        screen.show_cards(f"{title} {noun}:", observation, unread)
        screen.show_options(observation, decision, not self._read.issuperset(offered))
        self._read |= {*offered, *hand}

    def _hint(self, observation: Any, decision: Decision) -> None:
        self._judge = self._judge or expert_judge()(observation._variant(), None)
        if self._host:
            self._host.note_hint()
        lexicon, best = observation._lexicon, best_answer(self._judge, observation)
        win_chance, policy = self._judge.evaluate(observation)
        first = {observation._repeated(option): option for option in decision.options}
        listed = [option if option in decision.options else first.get(option) for option in best]
        numbers = " ".join(str(decision.index(option) + 1) for option in listed if option)
        say(f"The expert's choice: {answer_in_words(best, lexicon)}.")
        every = list(observation._remarks())
        close = [every[place] for place, chance in policy.items() if chance >= CLOSE_CALL]
        if len(best) == 1 and (others := [option for option in close if option not in best]):
            say(f"A close call with: {'; '.join(answer_in_words([o], lexicon) for o in others)}")
        say(f"Playing on from here, it would expect to win {win_chance:.0%} of the time.")
        if all(listed):
            say(f"To do as it would, type {numbers}")

    def _obey(self, typed: str, observation: Any, decision: Decision) -> bool:
        """Carry out a command, if it is one."""
        lexicon, word = observation._lexicon, typed.casefold()
        if word in ("q", "quit", "exit"):
            raise KeyboardInterrupt
        if word in ("help", "h", ""):
            say(screen.help_text(lexicon))
        elif word == "hint":
            self._hint(observation, decision)
        elif word in ("undo", "u", "back"):
            shown, self._last_shown = self._last_shown, None
            say(self._host.take_back() if self._host else "This game keeps no picks to take back.")
            self._last_shown = shown
        elif word in ("table", "hand"):
            self._last_shown = None
            screen.show_goals(observation)
            self._show(observation, decision, in_full=True)
        elif word == "?":
            own = observation.players[decision.seat].tableau
            screen.show_cards(f"Your {lexicon.tableau}:", observation, own)
        elif word.startswith("?"):
            screen.show_named(observation, decision, typed[1:])
        else:
            return False
        return True

    def _ask(self, observation: Any, decision: Decision) -> list[Option]:
        if not self._greeted:
            say("You can type:", screen.help_text(observation._lexicon))
            screen.show_goals(observation)
            self._greeted = True
        if self._host and (news := self._host.news()):
            say("", *news)
        self._show(observation, decision)
        while True:
            typed = _typed_line()
            try:
                if not self._obey(typed, observation, decision):
                    return read_picks(typed, observation, decision)
            except InputError as error:
                say(str(error))

    def choose(self, observation: Any, decision: Decision) -> Option:
        moment, due = (decision.round, decision.phase, decision.kind), observation._picks_due()
        expected, picks = self._line
        if expected != (*moment, due) or not picks or picks[0] not in decision.options:
            picks = self._ask(observation, decision)
        self._line = (*moment, due - 1), picks[1:]
        if self._host:
            self._host.note_own_pick()
        return picks[0]
