"""Many games at once, as a Gymnasium vector environment for one seat."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from simkit.core.base.encoding import Array, Mask
from simkit.core.base.game import BaseGame
from simkit.core.bot import Entrant
from simkit.core.errors import InputError, mistakes_at
from simkit.core.game import Game
from simkit.core.kernel.arena import MAX_SLOTS
from simkit.rl.agent import Company, array_space, illegal, seed_from
from simkit.rl.arena import AgentArena
from simkit.runs.arguments import whole
from simkit.runs.bots.seating import as_list, find_bots
from simkit.runs.scenario import Scenario

_MODES = (AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP)
Flags = NDArray[np.bool_]


def _mode_of(given: object) -> AutoresetMode:
    for mode in _MODES:
        if given in (mode, mode.value):
            return mode
    raise InputError(f"autoreset_mode: should be 'NextStep' or 'SameStep', not {given!r:.60}")


def _held_by(which: Flags, info: dict[str, Any]) -> dict[str, Any]:
    """Gymnasium pairs each key of an info with one that says which games have it."""
    return info | {f"_{key}": which.copy() for key in info}


def _around_agent(opponents: object, game: Game) -> list[Entrant]:
    """They are repeated to fill the other seats, from the agent's left."""
    others = game.players - 1
    if others == 0 and opponents in (None, [], ()):
        return []
    found = find_bots(as_list(opponents), game, Path())
    if len(found) > max(1, others):
        raise InputError(f"{len(found)} bots cannot sit in {others} seat{'s' * (others != 1)}")
    return [found[place % len(found)][1] for place in range(others)]


class SeatVectorEnv(VectorEnv[Array, NDArray[Any], NDArray[Any]]):
    """The reward is the agent's share of the win, at each game's end."""

    def __init__(
        self,
        scenario: Scenario,
        envs: object,
        opponents: object,
        seat: object,
        decides: object,
        delegate: object,
        autoreset_mode: object,
    ) -> None:
        self._game = game = scenario.game
        assert isinstance(game, BaseGame)
        self.num_envs = whole("envs", envs, 1, MAX_SLOTS)
        self.metadata = {"autoreset_mode": _mode_of(autoreset_mode), "render_modes": []}
        fixed = None if seat is None else whole("seat", seat, 0, game.players - 1)
        with mistakes_at("opponents"):
            entrants = _around_agent(opponents, game)
        company = Company(game, decides, delegate)
        self._arena = AgentArena(game, self.num_envs, entrants, company, fixed)
        self.encoding = self._arena.encoding
        self._pass = self.encoding.actions.index("pass")
        self._seeded = self._playing = False
        self.single_observation_space = array_space(self.encoding)
        self.single_action_space = spaces.Discrete(len(self.encoding.actions))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def action_masks(self) -> Mask:
        """The legal actions, a row for each game. One that is over allows only `pass`."""
        self._check_playing()
        masks = self._arena.masks.copy()
        masks[self._arena.over, self._pass] = True
        return masks

    def _check_playing(self) -> None:
        if not self._playing:
            raise InputError("no games are in play: call reset() first")

    def _names(self) -> dict[str, Any]:
        slots = self._arena.slots
        return {"game_id": slots["game"].astype(np.int64), "seat": slots["seat"].astype(np.int64)}

    def _info(self) -> dict[str, Any]:
        info = {"action_mask": self.action_masks(), **self._names()}
        return _held_by(np.ones(self.num_envs, np.bool_), info)

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Begin the first games of a seed; or with no seed, the next ones."""
        if options and "reset_mask" in options:
            raise InputError("reset_mask: is not supported, since each game restarts when it ends")
        if seed is not None or not self._seeded:
            seed = seed_from(seed)
        super().reset(seed=seed)
        self._seeded, self._playing = True, False
        self._arena.reset(seed)
        self._playing = True
        return self._arena.arrays, self._info()

    def _checked(self, actions: object) -> NDArray[Any]:
        arena, count = self._arena, self.num_envs
        try:
            given = np.asarray(actions)
        except (TypeError, ValueError):
            given = np.asarray(None)
        if given.shape != (count,) or given.dtype.kind not in "iu":
            raise InputError(
                f"actions: should be {count:,} integers, one for each game, not an array of"
                f" {given.dtype} with the shape {given.shape}"
            )
        known = (given >= 0) & (given < arena.masks.shape[1])
        legal = arena.over | (known & arena.masks[np.arange(count), given * known])
        if not legal.all():
            first = int(legal.argmin())
            error = illegal(given[first], arena.states[first]._decision(), self.encoding)
            raise error.at(f"actions[{first}]")
        return given

    def step(self, actions: Any) -> tuple[Array, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        """An illegal action raises `InputError`, and no game moves."""
        self._check_playing()
        arena, checked = self._arena, self._checked(actions)
        # A bot that fails leaves some games moved and others not, so only a reset can go on.
        self._playing = False
        arena.play(checked)
        self._playing = True
        over, truncated = arena.over, arena.slots["truncated"].copy()
        rewards, ended = arena.slots["reward"].astype(np.float64), {}
        if self.metadata["autoreset_mode"] == AutoresetMode.SAME_STEP and over.any():
            last = np.full(self.num_envs, None, object)
            for index in over.nonzero()[0].tolist():
                last[index] = arena.arrays[index].copy()
            ended = _held_by(over, {"final_obs": last, "final_info": _held_by(over, self._names())})
            self._playing = False
            arena.replace_ended()
            self._playing = True
        info = self._info() | ended
        return arena.arrays, rewards, over & ~truncated, truncated, info

    def __repr__(self) -> str:
        return f"<Vector environment: {self.num_envs:,} games of {self._game.describe()}>"
