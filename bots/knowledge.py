"""What the built-in bots know of one game. Each game's is in the package of its name."""

import functools
import importlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from types import ModuleType
from typing import Any, cast

from simkit.core.compiling.native import PickFunction, Record
from simkit.core.errors import InputError
from simkit.core.game import Game

from .expert.kernel.blocks import Inputs
from .expert.kernel.layers import Net


@dataclass(frozen=True)
class Variety:
    """How some games of training differ from their scenario."""

    gift_percent: int = 0
    """Of the games, that open with gifts."""
    edits: int | None = None
    """A key for changing the numbers on some cards."""
    inventions: int | None = None
    """A key for adding cards with random powers, in a game whose powers compose."""


@dataclass(frozen=True)
class Knowledge:
    """The functions take a `Game.variant`, which has `game` and the kernel's `rules`."""

    prefix: str
    """Of the names of its files in `data`."""
    heuristic: PickFunction
    """The heuristic bot's exported function."""
    new_judgement: Callable[[], Any]
    """The class of that function's memory, with `weights` and each card's `profiles`."""
    study: Callable[[Any, Any], None]
    """Fills in a judgement's profiles from the kernel's rules, once its weights are set."""
    cards_meant: Callable[[Any, str], Iterable[int]]
    """The numbers of a variant's cards that a name or a description means."""
    weights_file: Callable[[Any], str]
    """The name in `data` of the net that plays a variant."""
    inputs: Inputs
    """The blocks of that net's inputs."""
    records: Mapping[str, type[Record]]
    """The classes of its `table`, its `mover`, its `memos` and its `set_up` for training."""
    hooks: Mapping[str, PickFunction]
    """A function for each field of `Hooks`."""
    prepare: Callable[[Any, Game, Net, Variety], Any]
    """Fills in a `set_up`, and returns its rules."""

    def judgement(self, variant: Any, weights: Mapping[str, int]) -> Record:
        """The heuristic's memory."""
        judgement = self.new_judgement()
        for name, value in weights.items():
            setattr(judgement.weights, name, value)
        self.study(variant.rules, judgement)
        return cast(Record, judgement)

    def favour(self, variant: Any, judgement: Any, text: str, hundredths: int) -> None:
        """Add to the worth of the cards that a name or a description means."""
        for card in self.cards_meant(variant, text):
            judgement.profiles[card].once += hundredths


def hook_table(
    module: ModuleType, describe_card: PickFunction, describe: PickFunction, merit: PickFunction
) -> dict[str, PickFunction]:
    """`Knowledge.hooks`, from a game's `kernel/hooks.py` and those that are elsewhere."""
    return {
        "describe_card": describe_card,
        "describe": describe,
        "merit": merit,
        "take": module.take_option,
        "copy": module.copy_state,
        "find": module.find_option,
        "deal": module.deal_world,
        "is_back": module.is_mover_back,
        "outcome": module.read_outcome,
        "locate": module.locate_card,
        "begin": module.begin_game,
    }


@functools.cache
def knowledge_of(game: str) -> Knowledge:
    """By a game's name."""
    module = f"{__package__}.{game}"
    try:
        found: Knowledge = importlib.import_module(f"{module}.knowledge").KNOWLEDGE
    except ModuleNotFoundError as error:
        if error.name != module:
            raise
        raise InputError(f"does not know the game {game!r}") from None
    return found
