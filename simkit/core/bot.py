"""Bots, and asking one for its pick."""

import random
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from simkit.core.compiling.engine import c_address
from simkit.core.compiling.native import PickFunction, Record, address_of
from simkit.core.decision import Decision, Option
from simkit.core.errors import BotError
from simkit.core.hosting import Host
from simkit.core.kernel.batch import Policy, Schedule
from simkit.core.kernel.keys import ALL_BITS, derive
from simkit.core.play.watchdog import asking
from simkit.core.state import State

BEST_SKILL = 10
"""The top of the expert's scale of skill, on which people are rated too."""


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


class _BadAnswerError(ValueError):
    """Its text is the whole problem."""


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

    def _choose_for_keys(
        self, observations: Sequence[Any], decisions: Sequence[Decision], keys: Sequence[int]
    ) -> list[Any]:
        """What `choose` gives for each decision, with `rng` seeded by its key."""
        chosen = []
        for observation, decision, key in zip(observations, decisions, keys, strict=True):
            self.rng.seed(key)
            chosen.append(self.choose(observation, decision))
        return chosen

    def _link(self, policy: Policy, variant: Any) -> None:  # noqa: B027
        """Point a policy at whatever of this bot is compiled."""

    def _sit(self, host: Host) -> None:  # noqa: B027
        """A person's bot is told what keeps its game."""

    def _log_forecasts(self, schedule: Schedule | None, variant: Any) -> bool:
        """Write its forecasts on a batch's tape from now on, or on none. False if it makes none."""
        return False


class PartialBot(Bot):
    """A bot that makes some kinds of decision, and leaves the rest to a built-in bot.

    `choose` may also return None, to leave that one decision.
    """

    decides: Collection[str] = ()
    """The values of `decision.kind` that it is asked about."""
    delegate: str = "expert:depth=0"
    """The bot that makes the others, without a call to Python."""

    @abstractmethod
    def choose(self, observation: Any, decision: Decision) -> Any:
        """Return one of `decision.options`, its text, or None."""


class BatchBot(Bot):
    """A bot that chooses for many games in one call. One of them serves many games and seats."""

    batch_size: int = 256
    """The most decisions in a call."""

    @abstractmethod
    def choose_many(
        self,
        observations: Sequence[Any],
        decisions: Sequence[Decision],
        rngs: Sequence[random.Random],
    ) -> Sequence[Any]:
        """Return an option, or its text, for each decision. Each has a seeded `rngs` item."""

    def _answers(
        self,
        observations: Sequence[Any],
        decisions: Sequence[Decision],
        rngs: Sequence[random.Random],
    ) -> list[Any]:
        found: Any = self.choose_many(list(observations), list(decisions), list(rngs))
        is_list = hasattr(found, "__iter__") and not isinstance(found, str)
        if not is_list or len(found := list(found)) != len(decisions):
            given = f"{len(found):,}" if is_list else f"{found!r:.60}"
            raise _BadAnswerError(
                f"choose_many should return a list of {len(decisions):,} picks, not {given}"
            )
        return list(found)

    def choose(self, observation: Any, decision: Decision) -> Any:
        return self._answers([observation], [decision], [self.rng])[0]

    def _choose_for_keys(
        self, observations: Sequence[Any], decisions: Sequence[Decision], keys: Sequence[int]
    ) -> list[Any]:
        rngs = [KeyedRandom(key) for key in keys]
        return self._answers(observations, decisions, rngs) if decisions else []


class CompiledBot(Bot):
    """A bot that is a kernel function, which a batch calls without returning to Python.

    There it is handed the true state, and must read only what its seat may know.
    """

    @abstractmethod
    def pick_function(self, variant: Any) -> PickFunction:
        """The exported kernel function that plays a `Game.variant`."""

    def make_memory(self, variant: Any) -> Record | None:
        """What the function needs to know of `Game.variant`, and its room to work in.

        No pick may depend on what an earlier one left there, but for one that its seat has just
        made: no other game or seat uses the memory between the two.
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

    def _link(self, policy: Policy, variant: Any) -> None:
        if address := self.compiled_address(variant):
            memory = self.memory(variant)
            policy.function, policy.memory = address, 0 if memory is None else address_of(memory)


@dataclass(frozen=True)
class Entrant:
    """A bot as a run knows it: its name in the log, and how to make one."""

    name: str
    make: Callable[[], Bot]
    batch_size: int = 0
    """That of a `BatchBot`, or 0."""


def link_bot(policy: Policy, bot: Bot, variant: Any) -> None:
    """Let kernel code call a bot, as far as it is compiled. The caller keeps the bot alive."""
    bot._link(policy, variant)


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


def all_compiled(bots: Sequence[Bot], variant: Any) -> bool:
    """Whether none of them ever needs Python."""
    return all(isinstance(bot, CompiledBot) and bot.compiled_address(variant) for bot in bots)


def need_watching(bots: Sequence[Bot], variant: Any) -> bool:
    """Whether a bot in Python plays. A compiled one always ends; a person may take long."""
    return not all_compiled(bots, variant) and not any(bot._asks_a_person for bot in bots)


def choose_at(
    bot: Bot,
    places: Sequence[int],
    observations: Sequence[Any],
    decisions: Sequence[Any],
    keys: Sequence[int],
) -> dict[int, Any]:
    """A bot's picks for only some of many decisions, by place."""
    shown, asked = [observations[p] for p in places], [decisions[p] for p in places]
    chosen = bot._choose_for_keys(shown, asked, [keys[p] for p in places])
    return dict(zip(places, chosen, strict=True))


def _describe(error: BaseException) -> str:
    if isinstance(error, _BadAnswerError):
        return str(error)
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
        with self.answering(state):
            if self._bot is None:
                self._bot = self.entrant.make()
            self._bot.rng.seed(key)
            chosen = self._bot.choose(observation, decision)
        return self.place_of(chosen, decision, state)

    @contextmanager
    def answering(self, state: State, note: str = "") -> Iterator[None]:
        """Around the bot's own code, which may fail or never end."""
        try:
            with asking(lambda problem: self.failure(state, problem + note)):
                yield
        except (Exception, SystemExit) as error:
            raise self.failure(state, _describe(error) + note) from error

    def place_of(self, chosen: object, decision: Decision, state: State) -> int:
        """That of the bot's answer among the options."""
        try:
            return decision.index(chosen)
        except ValueError:
            legal = ", ".join(map(str, decision.options))
            raise self.failure(state, f"picked {chosen!r:.200}, not one of {legal}") from None

    def failure(self, state: State, problem: str) -> BotError:
        """The error that stops the run."""
        problem = f"{state.decision()}: {problem}"
        return BotError(self.entrant.name, self.game_id, problem, state.to_json())
