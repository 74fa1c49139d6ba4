"""Race for the Galaxy behind the contract that every game meets."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import pyarrow as pa

from simkit.core.base.game import BaseGame
from simkit.core.errors import InputError, mistakes_at
from simkit.core.files.json_files import parse_json
from simkit.core.files.text_files import read_text
from simkit.core.game import Batch
from simkit.core.tunables import KeyPath, Tunable, value_in
from simkit.rftg.cards.card import CARDS
from simkit.rftg.cards.card_file import CardFile, read_card_file
from simkit.rftg.cards.goal_edits import read_goal_file
from simkit.rftg.cards.goal_pool import goal_changes, goal_pool, goal_tables, published_pool
from simkit.rftg.cards.goal_tiles import read_goal
from simkit.rftg.cards.idle_powers import idle_remarks, prestige_remarks
from simkit.rftg.handicap import read_bars
from simkit.rftg.kernel.flow import clear_table, resume_from
from simkit.rftg.kernel.hidden import Start
from simkit.rftg.kernel.table import Phase, Table
from simkit.rftg.lexicon import LEXICON, features
from simkit.rftg.narration import Narrator
from simkit.rftg.positions.loading import read_state
from simkit.rftg.positions.reader import PositionReader, check_position
from simkit.rftg.robot.opponent import RobotOpponent
from simkit.rftg.robot.settings import ROBOT, complete
from simkit.rftg.ruleset import Ruleset
from simkit.rftg.settings import describe, read_settings, with_robot_file
from simkit.rftg.state import State
from simkit.rftg.tables import Tables
from simkit.rftg.terminal.witness import Witness
from simkit.rftg.tunables import card_tunables, goal_tunables, house_tunables, value_at


class RaceForTheGalaxy(BaseGame[Ruleset, State]):
    """The card game with one scenario's options and cards."""

    name = Ruleset.game
    lexicon = LEXICON
    main_decisions = ("start_world", "action", "search", "develop", "settle", "takeover")
    file_keys = ("card_file", "goal_file", "position", "robot_file")
    form = CARDS
    state_class = State
    tables_class = Tables
    narrator_class = Narrator
    witness_class = Witness
    read_bars = staticmethod(read_bars)

    def __init__(self, ruleset: Ruleset, position: Any = None, remarks: Sequence[str] = ()) -> None:
        super().__init__(ruleset)
        self._position = position
        self._remarks = remarks
        self._start = None
        self.automata = (ROBOT,) * ruleset.rules.solitaire
        if position is not None:
            reader = PositionReader(ruleset, check_position(position))
            if reader.journal is not None:
                raise InputError("draws: a scenario's games each draw their own cards")
            if not Phase.SETUP < reader.table.phase < Phase.OVER:
                raise InputError("phase: a scenario starts from a position in round 1 or later")
            self._start = reader.start
            table = reader.table
            begun = [table.phase != Phase.SELECT or bool(p.actions) for p in table.players]
            ruleset.plan.check_from([table.round + late for late in begun])

    @property
    def start(self) -> Start | None:
        """The position that games start from, if there is one."""
        return self._start

    @property
    def has_open_deal(self) -> bool:
        """Whether the scenario leaves every seat's opening cards to the shuffle."""
        settings = self._ruleset.settings
        return not (settings.fixes_cards or settings.preset_hands or settings.draft or self._start)

    @classmethod
    def from_settings(cls, settings: Mapping[str, Any], folder: Path) -> Self:
        checked = with_robot_file(read_settings(settings), folder)
        file = checked.card_file
        edits, remarks = read_card_file(folder / file, checked) if file else CardFile([], [])
        file = checked.goal_file
        pool = goal_pool(checked, read_goal_file(folder / file) if file else ())
        ruleset, remarks = Ruleset.from_settings(checked, edits, pool.tiles), remarks + pool.remarks
        if checked.position is None:
            return cls(ruleset, remarks=remarks)
        path = folder / checked.position
        text = read_text(path)
        with mistakes_at(path):
            return cls(ruleset, parse_json(text), remarks)

    def listing(self, topic: str) -> list[dict[str, Any]]:
        rows = super().listing(topic)
        if topic == "goals" and any("vp" in row for row in rows):
            return [row | {"vp": row.get("vp")} for row in rows]
        return rows

    def resolved(self) -> dict[str, Any]:
        resolved = super().resolved() | {"position": self._position}
        resolved["goals"] = [tile.row() for tile in self._ruleset.goals]
        if robot := self._ruleset.settings.robot:
            resolved["settings"]["robot"] = complete(robot)
        return resolved

    @classmethod
    def from_resolved(cls, resolved: Mapping[str, Any]) -> Self:
        cards = map(CARDS.read_resolved, resolved["cards"])
        goals = map(read_goal, resolved["goals"])
        # A set with no goals of its own needs some under `goal_tiles`.
        tables = {row["name"]: row for row in resolved["goals"]}
        settings = read_settings({**resolved["settings"], "goal_tiles": tables})
        return cls(Ruleset(settings, cards, goals), resolved["position"])

    @classmethod
    def features(cls, resolved: Mapping[str, Any]) -> frozenset[str]:
        return features(resolved)

    @classmethod
    def notice(cls, resolved: Mapping[str, Any]) -> str:
        names = {
            "dice.a": "the sixth face of the first die",
            "dice.b": "some faces of the second die",
            "first_explore": "the order of the Explore spaces",
        }
        cards = {card["name"] for card in resolved["cards"]}
        items, worlds = [], dict[str, list[str]]()
        for path in (resolved["settings"].get("robot") or {}).get("assumed", ()):
            world, _, key = path.removeprefix("worlds.").rpartition(".")
            if not path.startswith("worlds."):
                items.append(names.get(path, path))
            elif world in cards:
                worlds.setdefault(key.replace("face", "robot face"), []).append(world)
        items += [f"the {key.replace('_', ' ')} of {', '.join(of)}" for key, of in worlds.items()]
        return bool(items) * (
            "Note: some of the robot's values are assumed, not read from the game:"
            f" {'; '.join(items)}. An owner can correct them in a robot_file or a [robot] table."
        )

    def remarks(self) -> list[str]:
        cards = self._ruleset.catalog.cards.values()
        of_prestige = [] if self._ruleset.rules.prestige else prestige_remarks(cards)
        return [*self._remarks, *idle_remarks(cards), *of_prestige]

    def changes(self) -> list[str]:
        return super().changes() + goal_changes(self._ruleset.settings, self._ruleset.goals)

    def describe(self) -> str:
        settings = self._ruleset.settings
        count = len(goal_tables(settings, self._ruleset.goals))
        goals = f", {count} goal{'s' * (count > 1)} changed" * bool(count)
        start = ", from a position" * (self._start is not None)
        return describe(settings) + self._count_of_changes() + goals + start

    def value_at(self, path: KeyPath) -> Any:
        if path[0] == "goal_tiles":
            tiles = {tile.name: tile.row() | {"copies": 1} for tile in self._ruleset.goals}
            return value_in(tiles, path[1:])
        return value_at(self._ruleset, path)

    def tunables(self, subject: str) -> list[Tunable]:
        card = self._ruleset.catalog.cards.get(subject)
        return house_tunables(self._ruleset.settings) if card is None else card_tunables(card)

    def goal_tunables(self, name: str) -> list[Tunable]:
        (tile,) = (tile for tile in self._ruleset.goals if tile.name == name)
        return goal_tunables(tile, self._ruleset.settings)

    def as_published(self, every_goal: bool = False) -> Self:
        settings, cards = self._ruleset.settings, self._ruleset.bundled_cards()
        goals = published_pool(settings, self._ruleset.goals, every_goal)
        listed = isinstance(settings.goals, list) and not every_goal
        keys = {"goals": bool(goals) and ([tile.name for tile in goals] if listed else True)}
        try:
            ruleset = Ruleset(settings.model_copy(update=keys), cards, goals)
            return type(self)(ruleset, self._position)
        except InputError:
            # A seat's opening, or the position, has one of the designer's cards.
            return type(self)(
                Ruleset(settings.model_copy(update=keys | {"seats": {}}), cards, goals)
            )

    def opponent(self) -> RobotOpponent | None:
        robot = self._ruleset.settings.robot
        return None if robot is None else RobotOpponent(self._ruleset, robot)

    def _set_up(self, table: Table, key: int) -> None:
        if self._start is None:
            clear_table(table, self._ruleset.rules, key)
        else:
            resume_from(table, self._start, key)

    def play_on_record(self, batch: Batch, record: Any) -> dict[str, pa.Table]:
        record.start = self._start
        return super().play_on_record(batch, record)

    def new_games(self) -> Any:
        games = super().new_games()
        games.start = self._start
        return games

    @classmethod
    def at_position(cls, data: Any) -> tuple[Self, State]:
        state = read_state(data)
        return cls(state._ruleset), state


def new_game(*, seed: int = 0, deal: int = 0, **settings: Any) -> State:
    """The first decision of a game. The other arguments are a scenario's keys."""
    return RaceForTheGalaxy.of_keys(settings).new_state(seed, deal)
