"""New Frontiers behind the contract that every game meets."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import pyarrow as pa

from simkit.core import game
from simkit.core.bot import Bot
from simkit.core.errors import unknown
from simkit.core.files.json_files import PositionSource, read_position
from simkit.core.pieces.blanks import sheet_rows
from simkit.core.pieces.changes import describe_changes
from simkit.core.play.batches import BatchPlayer
from simkit.core.play.log_tables import card_info
from simkit.core.tunables import KeyPath, Tunable
from simkit.frontiers.handicap import WeakenedBot
from simkit.frontiers.kernel import batch as kernel
from simkit.frontiers.kernel.flow import advance
from simkit.frontiers.kernel.setup import set_out
from simkit.frontiers.kernel.table import Table
from simkit.frontiers.lexicon import LEXICON
from simkit.frontiers.narration import tell
from simkit.frontiers.positions.reader import read_table
from simkit.frontiers.powers.wordings import LANGUAGE
from simkit.frontiers.ruleset import Ruleset
from simkit.frontiers.settings import read_settings
from simkit.frontiers.state import State
from simkit.frontiers.tables import Tables
from simkit.frontiers.tiles.departures import counts, departures
from simkit.frontiers.tiles.goal_tiles import goal_changes, read_goal
from simkit.frontiers.tiles.tile import TILES
from simkit.frontiers.tiles.tile_set import stand_in_tiles
from simkit.frontiers.tunables import house_tunables, tile_tunables, value_at

_STAND_INS = ("partly known", "invented")


class NewFrontiers(game.Game):
    """The board game with one scenario's options and tiles."""

    name = Ruleset.game
    lexicon = LEXICON
    topics = ("cards", "goals", "powers", "counts")
    main_decisions = ("home", "action", "explore", "second_world", "develop", "settle", "goal")
    file_keys = ("card_file",)

    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        self.players = ruleset.settings.players

    @property
    def variant(self) -> Ruleset:
        return self._ruleset

    @classmethod
    def from_settings(cls, settings: Mapping[str, Any], folder: Path) -> Self:
        return cls(Ruleset.from_settings(read_settings(settings), folder))

    def resolved(self) -> dict[str, Any]:
        settings = self._ruleset.settings.rules_only()
        return {
            "settings": settings,
            "cards": self.listing("cards"),
            "goals": self.listing("goals"),
        }

    @classmethod
    def from_resolved(cls, resolved: Mapping[str, Any]) -> Self:
        tiles, goals = map(TILES.read, resolved["cards"]), map(read_goal, resolved["goals"])
        return cls(Ruleset(read_settings(resolved["settings"]), tiles, goals))

    @classmethod
    def features(cls, resolved: Mapping[str, Any]) -> frozenset[str]:
        return frozenset(["priority", *["charted_goals"] * bool(resolved["goals"])])

    @classmethod
    def notice(cls, resolved: Mapping[str, Any]) -> str:
        tiles = resolved["cards"]
        guessed = sum(tile["source"] in _STAND_INS for tile in tiles)
        stand_ins = bool(guessed) * (
            "Note: findings about tiles describe a stand-in set, not the published game:"
            f" {guessed} of these {len(tiles)} tiles are invented, or only partly known."
        )
        goals = ", ".join(g["name"] for g in resolved["goals"] if g["source"] in _STAND_INS)
        assumed = bool(goals) * f"The counts of {goals} are assumed; goal_tiles can correct them."
        return f"{stand_ins or 'Note:'} {assumed}" if assumed else stand_ins

    def remarks(self) -> list[str]:
        file = self._ruleset.settings.card_file
        lines = departures(self._ruleset.catalog.cards.values()) if file else []
        return [f"{file}: {line}" for line in lines]

    def changes(self) -> list[str]:
        tiles, goals = self._ruleset.catalog.cards.values(), self._ruleset.goals
        return describe_changes(TILES.noun, stand_in_tiles(), tiles) + goal_changes(goals)

    def card_sheet(self) -> list[dict[str, Any]]:
        return sheet_rows(TILES, self._ruleset.catalog.cards.values(), stand_in_tiles())

    def describe(self) -> str:
        changed = len(self._ruleset.scenario().get("cards", ()))
        note = f", {changed} tile{'s' * (changed > 1)} changed" * (changed > 0)
        settings = self._ruleset.settings
        return settings.describe() + (", own tiles" if settings.card_file_only else note)

    def value_at(self, path: KeyPath) -> Any:
        return value_at(self._ruleset, path)

    def tunables(self, subject: str) -> list[Tunable]:
        tile = self._ruleset.catalog.cards.get(subject)
        return house_tunables(self._ruleset.settings) if tile is None else tile_tunables(tile)

    def listing(self, topic: str) -> list[dict[str, Any]]:
        tiles = self._ruleset.catalog.cards.values()
        if topic == "cards":
            return [tile.row() for tile in tiles]
        if topic == "goals":
            return [goal.row() for goal in self._ruleset.goals]
        if topic == "powers":
            return LANGUAGE.rows()
        if topic == "counts":
            return counts(tiles)
        raise unknown("topic", topic, self.topics)

    def _table(self, seed: int, deal: int) -> Table:
        table = Table()
        set_out(table, self._ruleset.rules, game.checked_deal(seed, deal))
        return table

    def new_state(self, seed: int = 0, deal: int = 0) -> State:
        table = self._table(seed, deal)
        advance(table)
        return State(self._ruleset, table)

    def card_info(self) -> pa.Table:
        tiles = self._ruleset.catalog.cards.values()
        columns = {"colonists": pa.int16(), "size": pa.string(), "source": pa.string()}
        table = card_info(tiles)
        for column, kind in columns.items():
            table = table.append_column(column, pa.array([vars(t)[column] for t in tiles], kind))
        return table

    def play(self, batch: game.Batch) -> dict[str, pa.Table]:
        return self.play_on_record(batch, kernel.Batch())

    def play_on_record(self, batch: game.Batch, record: kernel.Batch) -> dict[str, pa.Table]:
        """`play` on a fresh record, whose journal then tells which powers have fired."""
        record.rules = self._ruleset.rules
        player = BatchPlayer(self, batch, record.schedule, State(self._ruleset, record.table))
        return Tables(self._ruleset, batch, player.play(lambda: kernel.play_batch(record))).all()

    @classmethod
    def at_position(cls, data: Any) -> tuple[Self, State]:
        ruleset, table = read_table(data)
        return cls(ruleset), State(ruleset, table)

    def handicap(self, bot: Bot, error: float, bars: Sequence[str]) -> Bot:
        return WeakenedBot(bot, error, bars)

    def tell(self, seed: int, deal: int, picks: bytes, bots: Sequence[str]) -> game.Story:
        return tell(self._ruleset, self._table(seed, deal), picks, bots)


def new_game(*, seed: int = 0, deal: int = 0, **settings: Any) -> State:
    """The first decision of a game. The other arguments are a scenario's keys."""
    return NewFrontiers.from_settings(settings, Path()).new_state(seed, deal)


def load_position(source: PositionSource) -> State:
    """The state at a position, given as a file's path, as JSON text or as its values."""
    return read_position(source, NewFrontiers.at_position)[1]
