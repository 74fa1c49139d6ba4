"""Bots, and asking one for its pick."""

import random
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from simkit.core.compiling.engine import c_address
from simkit.core.compiling.native import PickFunction, Record, address_of
from simkit.core.decision import Decision, Option
from simkit.core.errors import BotError
from simkit.core.kernel.batch import Policy
from simkit.core.kernel.keys import ALL_BITS, derive
from simkit.core.play.watchdog import asking
from simkit.core.state import State


class KeyedRandom(random.Random):
    """A `random.Random` that costs nothing to seed, so that each decision can have its own."""

    def seed(self, a: Any = None, version: int = 2) -> None:
        self._key = (a if isinstance(a, int) else random.Random(a).getrandbits(64)) & ALL_BITS
        self._step = 0
        self.gauss_next = None

    def next_key(self) -> int:
        """The next 64 bits. The first is the seed itself, as a compiled bot gets it."""
        self._step += 1
        return self._key if self._step == 1 else derive(self._key, self._step)

    def getrandbits(self, k: int, /) -> int:
        bits, count = 0, 0
        while count < k:
            bits, count = bits << 64 | derive(self.next_key(), 0), count + 64
        return bits >> (count - k)

    def random(self) -> float:
        return self.getrandbits(53) / (1 << 53)

    def getstate(self) -> tuple[Any, ...]:
        return self._key, self._step, self.gauss_next

    def setstate(self, state: tuple[Any, ...]) -> None:
        self._key, self._step, self.gauss_next = state


class Bot(ABC):
    """A player. A run makes a new one for each seat of each game."""

    _rng: KeyedRandom | None = None
    _asks_a_person = False

    @property
    def rng(self) -> KeyedRandom:
        """The bot's `random.Random`. A run seeds it for each decision."""
        if self._rng is None:
            self._rng = KeyedRandom()
        return self._rng

    @abstractmethod
    def choose(self, observation: Any, decision: Decision) -> Option | str:
        """Return one of `decision.options`, or its text."""


class CompiledBot(Bot):
    """A bot that is a kernel function, which a batch calls without returning to Python.

    There it is handed the true state, and must read only what its seat may know.
    """

    @abstractmethod
    def pick_function(self, variant: Any) -> PickFunction:
        """The exported kernel function that plays a `Game.variant`."""

    def make_memory(self, variant: Any) -> Record | None:
        """What the function needs to know of `Game.variant`, and its room to work in.

        No pick may depend on what an earlier one left there.
        """
        return None

    def memory(self, variant: Any) -> Any:
        """The result of `make_memory`, which lives as long as the bot."""
        memories = vars(self).setdefault("_memories", {})
        if variant not in memories:
            memories[variant] = self.make_memory(variant)
        return memories[variant]

    def choose(self, observation: Any, decision: Decision) -> Option | str:
        variant = observation._variant()
        memory = self.memory(variant)
        index = self.pick_function(variant)(
            observation._address(),
            0 if memory is None else address_of(memory),
            len(decision.options),
            self.rng.next_key(),
        )
        return decision.options[index]

    def compiled_address(self, variant: Any) -> int:
        """The function's address, or 0 if it is uncompiled or a subclass has its own `choose`."""
        plain = type(self).choose is CompiledBot.choose
        return c_address(self.pick_function(variant)) if plain else 0


@dataclass(frozen=True)
class Entrant:
    """A bot as a run knows it: its name in the log, and how to make one."""

    name: str
    make: Callable[[], Bot]


def link_bot(policy: Policy, bot: Bot, variant: Any) -> None:
    """Let kernel code call a bot, if it is compiled. The caller keeps the bot alive."""
    if isinstance(bot, CompiledBot) and bot.compiled_address(variant):
        memory = bot.memory(variant)
        policy.function = bot.compiled_address(variant)
        policy.memory = 0 if memory is None else address_of(memory)


def link_bots(policies: Sequence[Policy], entrants: Sequence[Entrant], variant: Any) -> list[Bot]:
    """Make and link each different entrant once.

    One that cannot even be made is left to `Seat`, which reports it with a position.
    """
    made: dict[Entrant, Bot] = {}
    for policy, entrant in zip(policies, entrants, strict=False):
        if entrant not in made:
            try:
                made[entrant] = entrant.make()
            except Exception:
                continue
        link_bot(policy, made[entrant], variant)
    return list(made.values())


def need_watching(bots: Sequence[Bot], variant: Any) -> bool:
    """Whether a bot in Python plays. A compiled one always ends; a person may take long."""
    compiled = (isinstance(bot, CompiledBot) and bot.compiled_address(variant) for bot in bots)
    return not all(compiled) and not any(bot._asks_a_person for bot in bots)


def _describe(error: BaseException) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"raised {type(error).__name__}: {error} ({frame.filename}, line {frame.lineno})"


class Seat:
    """A bot written in Python, playing one game."""

    def __init__(self, entrant: Entrant, game_id: int) -> None:
        self.entrant = entrant
        self.game_id = game_id
        self._bot: Bot | None = None

    def pick(self, state: State, key: int) -> int:
        """The place in the list of the option that the bot chooses."""
        decision = state.decision()
        assert decision is not None
        observation = state.observation()
        try:
            with asking(partial(self.failure, state)):
                if self._bot is None:
                    self._bot = self.entrant.make()
                self._bot.rng.seed(key)
                chosen = self._bot.choose(observation, decision)
        except (Exception, SystemExit) as error:
            raise self.failure(state, _describe(error)) from error
        try:
            return decision.index(chosen)
        except ValueError:
            legal = ", ".join(map(str, decision.options))
            raise self.failure(state, f"picked {chosen!r:.200}, not one of {legal}") from None

    def failure(self, state: State, problem: str) -> BotError:
        """The error that stops the run."""
        problem = f"{state.decision()}: {problem}"
        return BotError(self.entrant.name, self.game_id, problem, state.to_json())
