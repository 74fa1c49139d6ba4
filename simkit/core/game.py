"""The contract between a game and the rest of simkit."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from simkit.core.bot import Bot, Entrant
from simkit.core.errors import InputError
from simkit.core.hosting import News
from simkit.core.judging import Judge
from simkit.core.kernel.batch import Level
from simkit.core.kernel.keys import deal_key
from simkit.core.lexicon import Lexicon
from simkit.core.opponent import Opponent
from simkit.core.state import State
from simkit.core.tunables import KeyPath, Tunable

if TYPE_CHECKING:
    import pyarrow as pa

MAX_SEED = 2**63 - 1
SCENARIO_KEYS = ("game", "description", "bots")
"""The keys of a scenario file that are the same for every game."""


def checked_deal(seed: int, deal: int) -> int:
    """The key of a deal that a user names."""
    if not (0 <= seed <= MAX_SEED and 0 <= deal <= MAX_SEED):
        raise InputError(f"a seed and a deal are from 0 to {MAX_SEED}")
    return deal_key(seed, deal)


@dataclass(frozen=True)
class Batch:
    """Consecutive games of a run.

    Game `g` is deal `g // rotations`, and its seat `s` is played by
    `bots[(s + g % rotations) % players]`.
    """

    seed: int
    first_game: int
    games: int
    bots: Sequence[Entrant]
    """One for each seat."""
    rotations: int = 1
    level: Level = Level.GAMES
    checking: bool = False
    """Whether to test the invariants at every decision."""
    picks: bytes | None = None
    """Those of all its games, if they have been played already. The bots then only lend names."""


@dataclass(frozen=True)
class Story:
    """A game told from its picks."""

    text: str
    scores: tuple[int, ...] | None
    """None if the picks do not fit the rules; the text then ends where they stop fitting."""


class StoredGame(NamedTuple):
    """What a run keeps of every game, at any log level."""

    game_id: int
    deal: int
    picks: bytes
    scores: list[int]


class Annotation(NamedTuple):
    """The `events` or the `situations` of some games."""

    table: "pa.Table"
    misfits: list[int]
    """The games that have no rows, since their picks do not give their scores under these rules."""


class Game(ABC):
    """One game's rules with every option settled."""

    name: ClassVar[str]
    lexicon: ClassVar[Lexicon]
    topics: ClassVar[tuple[str, ...]]
    """What `listing` can list."""
    main_decisions: ClassVar[tuple[str, ...]]
    """The kinds of decision that a game turns on."""
    file_keys: ClassVar[tuple[str, ...]]
    """The keys of a scenario that name a file."""
    players: int
    """The seats that bots play."""
    automata: tuple[str, ...] = ()
    """The `bot` of each further seat, which the rules themselves play."""

    @property
    def seats(self) -> int:
        """Those of players and of automata."""
        return self.players + len(self.automata)

    @property
    @abstractmethod
    def variant(self) -> Any:
        """What `CompiledBot.memory` takes. Its `game` is this one's name."""

    @classmethod
    @abstractmethod
    def from_settings(cls, settings: Mapping[str, Any], folder: Path) -> Self:
        """Read a scenario's keys, less `SCENARIO_KEYS`. Files that it names are in `folder`."""

    @abstractmethod
    def resolved(self) -> dict[str, Any]:
        """Everything that defines this game, as JSON values that refer to no other file."""

    @classmethod
    @abstractmethod
    def from_resolved(cls, resolved: Mapping[str, Any]) -> Self:
        """The game that `resolved` describes."""

    @classmethod
    @abstractmethod
    def features(cls, resolved: Mapping[str, Any]) -> frozenset[str]:
        """The parts of the game that are in play, for which a report has questions."""

    @classmethod
    def notice(cls, resolved: Mapping[str, Any]) -> str:
        """What a reader must know before any finding, or ""."""
        return ""

    def remarks(self) -> list[str]:
        """Whatever in the scenario's files is playable, but looks like a mistake."""
        return []

    @abstractmethod
    def changes(self) -> list[str]:
        """How the cards in play differ from the bundled ones, as sentences for their designer."""

    @abstractmethod
    def cards_changed_from(self, other: Self) -> dict[str, str]:
        """By name, how each card differs from another game's, such as `cost 4 -> 2`."""

    @abstractmethod
    def edited_cards(self) -> frozenset[str]:
        """The names of the cards in play that are new, or differ from the bundled ones."""

    @abstractmethod
    def card_sheet(self) -> list[dict[str, Any]]:
        """The listing of the cards, as the rows of a card file that gives the same cards."""

    @abstractmethod
    def describe(self) -> str:
        """The options in one line."""

    @abstractmethod
    def value_at(self, path: KeyPath) -> Any:
        """The value in force for a scenario's key, or None if there is none."""

    @abstractmethod
    def tunables(self, subject: str) -> list[Tunable]:
        """Small edits to try on the card of this name, or for "" on the game as a whole."""

    @abstractmethod
    def goal_tunables(self, name: str) -> list[Tunable]:
        """Small edits to try on a goal."""

    @abstractmethod
    def as_published(self, every_goal: bool = False) -> Self:
        """The same options, with only published cards and goals.

        With `every_goal`, those in play are drawn from all that any set has.
        """

    def opponent(self) -> Opponent | None:
        """That of a solitaire game."""
        return None

    @abstractmethod
    def listing(self, topic: str) -> list[dict[str, Any]]:
        """The rows for `simkit list`."""

    @abstractmethod
    def new_state(self, seed: int = 0, deal: int = 0) -> State:
        """The first decision of one deal."""

    @abstractmethod
    def card_info(self) -> "pa.Table":
        """The `card_info` table."""

    @abstractmethod
    def play(self, batch: Batch) -> dict[str, "pa.Table"]:
        """Play games, and return the tables of the batch's level. `games` has a `picks` column."""

    @classmethod
    @abstractmethod
    def at_position(cls, data: Any) -> tuple[Self, State]:
        """The state at a position's JSON values, and the game that it belongs to."""

    @abstractmethod
    def handicap(self, bot: Bot, error: float, bars: Sequence[str]) -> Bot:
        """The bot, picking at random with the chance `error`, and avoiding what `bars` name."""

    @property
    @abstractmethod
    def actions(self) -> list[str]:
        """Those that a seat chooses among, as `seats.N.actions` names them."""

    @abstractmethod
    def held_to_plan(self, bots: Sequence[Entrant]) -> Sequence[Entrant]:
        """The bots as `play` seats them: each makes the calls that are forced on its seat."""

    @abstractmethod
    def tell(self, seed: int, deal: int, picks: bytes, bots: Sequence[str]) -> Story:
        """Replay a game's picks, with `bots` naming each seat's player."""

    @abstractmethod
    def news(self, seed: int, deal: int, picks: bytes, seat: int, since: int | None) -> News:
        """What a seat has seen of a game's picks so far, from pick number `since` or the deal."""

    @abstractmethod
    def annotate(self, seed: int, games: Sequence[StoredGame], judge: Judge | None) -> Annotation:
        """Replay games as their `events`, or with a judge as their `situations`."""

    def __repr__(self) -> str:
        return f"<{self.describe()}>"
