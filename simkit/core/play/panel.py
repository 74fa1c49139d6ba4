"""Asking bots in Python for their picks in many games."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from simkit.core.base.state import BaseState
from simkit.core.bot import Bot, Entrant, Seat


@dataclass
class LiveGame:
    """One of several games in play."""

    game_id: int
    state: BaseState
    entrants: Sequence[Entrant]
    """By seat."""
    seats: dict[int, Seat] = field(default_factory=dict)

    def seat_to_move(self) -> Seat:
        """Its bot is made when it is first asked."""
        seat = self.state._table.seat
        if seat not in self.seats:
            self.seats[seat] = Seat(self.entrants[seat], self.game_id)
        return self.seats[seat]


class Panel:
    """It keeps one of each `BatchBot`, and asks that for many picks at once."""

    def __init__(self) -> None:
        self._bots: dict[Entrant, Bot] = {}

    def _picks_together(self, entrant: Entrant, games: Sequence[LiveGame]) -> list[int]:
        states = [game.state for game in games]
        observations = [state.observation() for state in states]
        decisions = [state._decision() for state in states]
        keys = [state._bot_key() for state in states]
        others = f" (one of {len(games)} decisions in that call)" * (len(games) > 1)
        with games[0].seat_to_move().answering(states[0], others):
            if entrant not in self._bots:
                self._bots[entrant] = entrant.make()
            answers = self._bots[entrant]._choose_for_keys(observations, tuple(decisions), keys)
        return [
            game.seat_to_move().place_of(chosen, decision, game.state)
            for game, decision, chosen in zip(games, decisions, answers, strict=True)
        ]

    def picks(self, games: Sequence[LiveGame]) -> list[int]:
        """For each game, the place of the option that the bot to move chooses."""
        picks = [0] * len(games)
        waiting: dict[Entrant, list[int]] = defaultdict(list)
        for place, game in enumerate(games):
            seat = game.seat_to_move()
            if seat.entrant.batch_size:
                waiting[seat.entrant].append(place)
            else:
                picks[place] = seat.pick(game.state, game.state._bot_key())
        for entrant, places in waiting.items():
            for first in range(0, len(places), entrant.batch_size):
                asked = places[first : first + entrant.batch_size]
                found = self._picks_together(entrant, [games[place] for place in asked])
                for place, pick in zip(asked, found, strict=True):
                    picks[place] = pick
        return picks
