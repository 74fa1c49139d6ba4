"""One game with a person in it: saving it, resuming it, and taking picks back."""

import zlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from simkit.core.base.state import BaseState
from simkit.core.bot import Bot, Entrant, Seat
from simkit.core.hosting import Host, News
from simkit.core.play.answers import Answer, answers_in
from simkit.runs.bots.seating import Seating
from simkit.runs.storage.saved_games import SavedGame, write_saved
from simkit.runs.worker import ShardPlayer


class _TakenBack(BaseException):
    """It leaves a bot's `choose`, where any `Exception` would count as that bot's failure."""


class HostedGame(Host):
    """The picks so far are all that there is to it, since the seed gives the rest."""

    def __init__(self, folder: Path, player: ShardPlayer, seating: Seating, game_id: int) -> None:
        self.folder, self.game, self.manifest = folder, player.game, player.manifest
        self.game_id, self.built_in = game_id, seating.built_in
        self.deal, turn = divmod(game_id, self.manifest.rotations)
        held = self.game.held_to_plan(player.bots)
        self.entrants = [*held[turn:], *held[:turn]]
        self.bots = [entrant.name for entrant in self.entrants]
        self.people = [
            n for n, entrant in enumerate(self.entrants) if entrant.make()._asks_a_person
        ]
        self.seats = [self._seat(entrant) for entrant in self.entrants]
        self.fingerprint = self.manifest.fingerprint()
        self.picks, self.checksum, self.state = bytearray(), 0, self._new_state()
        self.helped: set[int] = set()
        self.imposed: set[int] = set()
        """The steps at which a handicap or the scenario has picked for a person."""
        self.own_pick = self.went_back = False

    def _seat(self, entrant: Entrant) -> Seat:
        def make() -> Bot:
            bot = entrant.make()
            bot._sit(self)
            return bot

        return Seat(replace(entrant, make=make), self.game_id)

    def _new_state(self) -> BaseState:
        state = self.game.new_state(self.manifest.seed, self.deal)
        assert isinstance(state, BaseState)
        return state

    def _take(self, pick: int) -> None:
        option = self.state._decision().options[pick]
        self.checksum = zlib.crc32(str(option).encode(errors="replace"), self.checksum)
        self.picks.append(pick)
        self.state._take(pick)

    def _go_through(self, picks: bytes) -> bool:
        """Start again, with these picks if they fit. A user's bot sees each of its turns again."""
        self.picks, self.checksum, self.state = bytearray(), 0, self._new_state()
        rivals = (
            [] if self.built_in else [n for n in range(len(self.seats)) if n not in self.people]
        )
        for seat in rivals:
            self.seats[seat] = self._seat(self.entrants[seat])
        for pick in picks:
            if pick >= self.state._table.option_count:
                return False
            if (seat := self.state._table.seat) in rivals:
                self.seats[seat].pick(self.state, self.state._bot_key())
            self._take(pick)
        return True

    def resume(self, saved: SavedGame) -> bool:
        """Go to where a game was left. False, and back to the start, if its picks no longer fit."""
        if self._go_through(bytes(saved.picks)) and self.checksum == saved.options:
            self.helped = set(saved.helped)
            return True
        self._go_through(b"")
        return False

    def _save(self) -> None:
        picks, helped = list(self.picks), sorted(self.helped)
        saved = SavedGame(run=self.fingerprint, picks=picks, options=self.checksum, helped=helped)
        write_saved(self.folder, self.game_id, saved)

    def answers(self) -> list[Answer]:
        """Every seat's so far."""
        return list(answers_in(self._new_state(), self.picks))

    def _last_answer(self, seat: int) -> Answer | None:
        own = (answer for answer in reversed(self.answers()) if answer.seat == seat)
        return next((answer for answer in own if not self.imposed.issuperset(answer.steps)), None)

    def _since(self, answer: Answer | None, seat: int) -> News:
        since = answer.step if answer else None
        return self.game.news(self.manifest.seed, self.deal, bytes(self.picks), seat, since)

    def news_for(self, seat: int) -> list[str]:
        """What has happened since a seat's last answer. That answer is told once it is whole."""
        last = self._last_answer(seat)
        if last and last.steps.stop == len(self.picks) and last.goes_on_at(self.state):
            return []
        return self._since(last, seat).lines

    def news(self) -> list[str]:
        return [] if self.went_back else self.news_for(self.state._table.seat)

    def note_own_pick(self) -> None:
        self.own_pick = True

    def note_hint(self) -> None:
        self.helped.add(len(self.picks))
        self._save()

    def take_back(self) -> str:
        seat = self.state._table.seat
        if not (last := self._last_answer(seat)):
            return "There is nothing to take back."
        if any(
            a.step > last.step and a.seat in self.people and a.seat != seat for a in self.answers()
        ):
            return "That cannot be taken back: another player has chosen since."
        if self._since(last, seat).revealed:
            return "That cannot be taken back: you have seen new cards, dice or moves since."
        # What a hint has said cannot be taken back with the picks.
        later = {step for step in self.helped - self.imposed if step >= last.step}
        self.helped = {step for step in self.helped if step < last.step}
        self.helped |= {last.step} if later else set()
        self.imposed = {step for step in self.imposed if step < last.step}
        self._go_through(bytes(self.picks[: last.step]))
        raise _TakenBack

    def _ask_person(self, seat: int) -> None:
        self._save()
        self.own_pick = False
        try:
            pick = self.seats[seat].pick(self.state, self.state._bot_key())
        except _TakenBack:
            print("Taken back.")
            self.went_back = True
            return
        if not self.own_pick:
            self.imposed.add(len(self.picks))
            self.helped.add(len(self.picks))
        self.went_back = False
        self._take(pick)
        self._save()

    def play(self, before_asking: Callable[[BaseState], None]) -> None:
        """To the end of the game."""
        while decision := self.state.decision():
            if decision.seat in self.people:
                before_asking(self.state)
                self._ask_person(decision.seat)
            else:
                self._take(self.seats[decision.seat].pick(self.state, self.state._bot_key()))
        self._save()
