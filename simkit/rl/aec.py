"""One game at a time, as a PettingZoo environment in which the seats take turns."""

import copy
import operator
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from simkit.core.base.encoding import Encoding
from simkit.core.base.state import BaseState
from simkit.core.bot import Entrant
from simkit.core.errors import InputError, mistakes_at, unknown
from simkit.core.game import Game
from simkit.core.kernel.batch import Policies
from simkit.core.play.panel import LiveGame, Panel
from simkit.rl.agent import Company, array_space, illegal, seed_from
from simkit.runs.arguments import whole
from simkit.runs.bots.seating import as_list, find_bots
from simkit.runs.scenario import Scenario

RENDER_MODES = ["ansi", "human"]


def _by_seat(opponents: object, game: Game) -> list[Entrant | None]:
    if not isinstance(opponents, Mapping):
        raise InputError(
            f"should give seats their bots, as in {{1: 'heuristic'}}, not {opponents!r:.60}"
        )
    seats = [whole("seat", seat, 0, game.players - 1) for seat in opponents]
    if len(seats) == game.players:
        raise InputError("leaves no seat for an agent")
    found = find_bots(as_list(list(opponents.values())), game, Path()) if seats else []
    bots = {seat: entrant for seat, (_, entrant) in zip(seats, found, strict=True)}
    return [bots.get(seat) for seat in range(game.players)]


class TableEnv(AECEnv):  # type: ignore[misc]
    """Agent `player_N` has seat N. The reward is its share of the win, at the game's end."""

    def __init__(
        self,
        scenario: Scenario,
        opponents: object,
        decides: object,
        delegate: object,
        render_mode: str | None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *RENDER_MODES):
            raise unknown("render_mode", render_mode, RENDER_MODES)
        self._game = game = scenario.game
        with mistakes_at("opponents"):
            bots = _by_seat({} if opponents is None else opponents, game)
        self._company, self._policies = Company(game, decides, delegate), Policies()
        self._entrants, self._panel = self._company.seat(self._policies, bots), Panel()
        self._seats = {f"player_{seat}": seat for seat, bot in enumerate(bots) if bot is None}
        self._live: LiveGame | None = None
        self._seed, self._deal = seed_from(None), -1
        self.encoding: Encoding = game.variant.encoding
        self._numbers = {text: number for number, text in enumerate(self.encoding.actions)}
        self.render_mode = render_mode
        self.metadata = {
            "name": f"simkit_{game.name}_v{self.encoding.version}",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self.possible_agents = list(self._seats)
        count = len(self.encoding.actions)
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=array_space(self.encoding),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self._seats
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @property
    def _state(self) -> BaseState:
        return self._playing().state

    def _playing(self) -> LiveGame:
        if self._live is None:
            raise InputError("there is no game yet: call reset() first")
        return self._live

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Begin deal 0 of a seed; or with no seed, the next deal."""
        if seed is not None:
            self._seed, self._deal = seed_from(seed), -1
        self._deal += 1
        state = self._game.new_state(self._seed, self._deal)
        assert isinstance(state, BaseState)
        self._live = LiveGame(self._deal, state, self._entrants)
        self.agents = list(self._seats)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._play_on()

    def _play_on(self) -> None:
        """Up to an agent's decision, or the end."""
        state = self._state
        state._play_on(self._policies)
        while decision := state.decision():
            agent = f"player_{decision.seat}"
            if agent in self._seats and decision.kind in self._company.kept:
                self.agent_selection = agent
                return
            state._take(self._panel.picks([self._playing()])[0])
            state._play_on(self._policies)
        winners = () if state._unfinished else state.winners
        for agent, seat in self._seats.items():
            self.rewards[agent] = 1 / len(winners) if seat in winners else 0.0
            self.truncations[agent] = state._unfinished
            self.terminations[agent] = not state._unfinished
            self.infos[agent] = {"score": state.scores[seat]}
        self._accumulate_rewards()
        self.agent_selection = self.agents[0]

    def step(self, action: Any) -> None:
        """An illegal action raises `InputError`, and changes nothing."""
        decision = self._state.decision()
        if decision is None:
            if action is not None or not self.agents:
                advice = "each agent now steps with None" if self.agents else "call reset()"
                raise InputError(f"the game is over: {advice}")
            self._was_dead_step(action)
            return
        legal = [self._numbers.get(str(option)) for option in decision.options]
        try:
            place = legal.index(operator.index(action))
        except (TypeError, ValueError):
            raise illegal(action, decision, self.encoding) from None
        self._state._take(place)
        self._play_on()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        """What an agent may know. Unless it is to move, its mask is all zeros."""
        if agent not in self._seats:
            raise unknown("agent", agent, self._seats)
        array, mask = self.encoding._view(self._state._table, self._seats[agent])
        return {"observation": array, "action_mask": mask.view(np.int8)}

    def observation(self) -> Any:
        """What the agent to move may know, by name, as a bot is given it."""
        return self._state.observation()

    def render(self) -> str | None:
        """The table as the agent to move sees it; at the end, all of it."""
        state = self._state
        text = repr(state.observation() if state.decision() else state)
        if self.render_mode != "human":
            return text
        print(text)
        return None

    def close(self) -> None:
        """It holds nothing but memory."""

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """The copy will draw the same cards. An opponent written in Python is made anew."""
        live = self._live and LiveGame(self._deal, self._state.copy(), self._entrants)
        shared = self._game, self._company, self._policies, self._entrants, self._panel
        memo |= {id(part): part for part in (*shared, self.encoding)} | {id(self._live): live}
        other = copy.copy(self)
        other.__dict__.update(copy.deepcopy(vars(self), memo))
        return other

    def __repr__(self) -> str:
        return f"<AEC environment: {self._game.describe()}; agents {', '.join(self._seats)}>"
