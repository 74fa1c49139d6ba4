"""New Frontiers behind the contract that every game meets."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

import pyarrow as pa

from simkit.core.base.game import BaseGame
from simkit.core.base.plan import fixes_cards
from simkit.core.errors import InputError
from simkit.core.files.json_files import PositionSource, read_position
from simkit.core.play.columns import listed
from simkit.core.tunables import KeyPath, Tunable
from simkit.frontiers.handicap import read_bars
from simkit.frontiers.kernel.setup import set_out
from simkit.frontiers.kernel.table import Table
from simkit.frontiers.lexicon import LEXICON
from simkit.frontiers.narration import Narrator
from simkit.frontiers.positions.reader import read_table
from simkit.frontiers.ruleset import Ruleset
from simkit.frontiers.settings import read_settings
from simkit.frontiers.state import State
from simkit.frontiers.tables import Tables
from simkit.frontiers.terminal.witness import Witness
from simkit.frontiers.tiles.departures import counts, departures
from simkit.frontiers.tiles.goal_tiles import goal_changes, goal_tiles, read_goal
from simkit.frontiers.tiles.tile import TILES
from simkit.frontiers.tunables import goal_tunables, house_tunables, tile_tunables, value_at

_STAND_INS = ("partly known", "invented")


class NewFrontiers(BaseGame[Ruleset, State]):
    """The board game with one scenario's options and tiles."""

    name = Ruleset.game
    lexicon = LEXICON
    topics = (*BaseGame.topics, "counts")
    main_decisions = ("home", "action", "explore", "second_world", "develop", "settle", "goal")
    file_keys = ("card_file",)
    form = TILES
    state_class = State
    tables_class = Tables
    narrator_class = Narrator
    witness_class = Witness
    read_bars = staticmethod(read_bars)

    @classmethod
    def from_settings(cls, settings: Mapping[str, Any], folder: Path) -> Self:
        return cls(Ruleset.from_settings(read_settings(settings), folder))

    @classmethod
    def from_resolved(cls, resolved: Mapping[str, Any]) -> Self:
        tiles = map(TILES.read_resolved, resolved["cards"])
        goals = map(read_goal, resolved["goals"])
        return cls(Ruleset(read_settings(resolved["settings"]), tiles, goals))

    @classmethod
    def features(cls, resolved: Mapping[str, Any]) -> frozenset[str]:
        dealt = any(map(fixes_cards, resolved["settings"].get("seats", {}).values()))
        in_play = {"priority": True, "charted_goals": resolved["goals"], "fixed_openings": dealt}
        return frozenset(name for name, there in in_play.items() if there)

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
        return super().changes() + goal_changes(self._ruleset.goals)

    def describe(self) -> str:
        settings = self._ruleset.settings
        tiles = ", own tiles" if settings.card_file_only else self._count_of_changes()
        return settings.describe() + tiles

    def value_at(self, path: KeyPath) -> Any:
        return value_at(self._ruleset, path)

    def tunables(self, subject: str) -> list[Tunable]:
        tile = self._ruleset.catalog.cards.get(subject)
        return house_tunables(self._ruleset.settings) if tile is None else tile_tunables(tile)

    def goal_tunables(self, name: str) -> list[Tunable]:
        (goal,) = (goal for goal in self._ruleset.goals if goal.name == name)
        return goal_tunables(goal)

    def as_published(self, every_goal: bool = False) -> Self:
        settings = self._ruleset.settings.model_copy(update={"goal_tiles": {}})
        tiles, goals = self._ruleset.bundled_cards(), goal_tiles(settings) * settings.goals
        keys: dict[str, Any] = {"card_file_only": False}
        try:
            return type(self)(Ruleset(settings.model_copy(update=keys), tiles, goals))
        except InputError:
            # A seat's opening has one of the designer's tiles.
            return type(self)(
                Ruleset(settings.model_copy(update=keys | {"seats": {}}), tiles, goals)
            )

    def listing(self, topic: str) -> list[dict[str, Any]]:
        if topic == "counts":
            return counts(self._ruleset.catalog.cards.values())
        return super().listing(topic)

    def _set_up(self, table: Table, key: int) -> None:
        set_out(table, self._ruleset.rules, key)

    def card_info(self) -> pa.Table:
        tiles = self._ruleset.catalog.cards.values()
        columns = {"colonists": pa.int16(), "size": pa.string(), "source": pa.string()}
        table = super().card_info()
        for column, kind in columns.items():
            table = table.append_column(column, listed([vars(t)[column] for t in tiles], kind))
        return table

    @classmethod
    def at_position(cls, data: Any) -> tuple[Self, State]:
        ruleset, table = read_table(data)
        return cls(ruleset), State(ruleset, table)


def new_game(*, seed: int = 0, deal: int = 0, **settings: Any) -> State:
    """The first decision of a game. The other arguments are a scenario's keys."""
    return NewFrontiers.of_keys(settings).new_state(seed, deal)


def load_position(source: PositionSource) -> State:
    """The state at a position, given as a file's path, as JSON text or as its values."""
    return read_position(source, NewFrontiers.at_position)[1]
