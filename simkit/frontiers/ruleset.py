"""One variant of the game: its settings, its tiles, and the tables compiled from them."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from simkit.core.base.bindings import Bindings
from simkit.core.base.plan import without_plans
from simkit.core.base.ruleset import BaseRuleset
from simkit.core.errors import InputError, unknown
from simkit.core.names import name_key, plain
from simkit.core.pieces.editing import edits_from
from simkit.frontiers.build_rules import build_rules, fill_selector
from simkit.frontiers.catalog import Catalog
from simkit.frontiers.encoding import BoardGameEncoding
from simkit.frontiers.kernel.rules import Rules, Selector, fits
from simkit.frontiers.plan import ActionPlan
from simkit.frontiers.powers.phrases import Selection
from simkit.frontiers.settings import Settings
from simkit.frontiers.tiles.goal_tiles import GoalTile, goal_tiles
from simkit.frontiers.tiles.tile import Tile
from simkit.frontiers.tiles.tile_set import read_tiles, stand_in_names, stand_in_tiles

_EXAMPLES = ("world", "development", "military world", "large development")


class Ruleset(BaseRuleset):
    """A variant of the board game."""

    game = "frontiers"
    kernel = Bindings("simkit.frontiers.kernel")
    encoding_class = BoardGameEncoding

    def __init__(
        self, settings: Settings, tiles: Iterable[Tile], goals: Iterable[GoalTile]
    ) -> None:
        self.settings: Settings = settings
        self.goals: tuple[GoalTile, ...] = tuple(goals)
        self.catalog: Catalog = Catalog(tiles, self.goals)
        self.rules: Rules = build_rules(settings, self.catalog, self.goals)
        self.plan = ActionPlan(settings)

    @classmethod
    def from_settings(cls, settings: Settings, folder: Path) -> "Ruleset":
        """A file that the scenario names is in `folder`."""
        goals = goal_tiles(settings) if settings.goals else ()
        return cls(settings, read_tiles(settings, folder), goals)

    def rules_only(self) -> dict[str, Any]:
        """With one spelling for each name, and `seats` only if the scenario has any."""
        seats = {seat: self._seat_keys(seat) for seat in sorted(self.settings.seats)}
        return self.settings.rules_only() | ({"seats": seats} if seats else {})

    def _seat_keys(self, seat: str) -> dict[str, Any]:
        opening, names = self.rules.openings[int(seat)], self.catalog.names
        tiles = {
            "start_world": opening.home and names[opening.home],
            "exact_hand": [names[world] for world in opening.explored[: opening.explored_count]],
        }
        return {key: value for key, value in tiles.items() if value} | self.plan.keys(seat)

    def bundled_cards(self) -> tuple[Tile, ...]:
        return stand_in_tiles()

    def scenario(self) -> dict[str, Any]:
        defaults = Settings().rules_only()
        keys = {key: v for key, v in self.rules_only().items() if v != defaults.get(key)}
        changes = {
            "cards": edits_from(self.bundled_cards(), self.catalog.cards.values()),
            "goal_tiles": {
                goal.name: {"counts": list(goal.counts), "points": list(goal.points)}
                for goal in self.goals
                if not goal.source
            },
        }
        return without_plans(keys) | {key: tables for key, tables in changes.items() if tables}

    def tiles_meant(self, text: str, other_words: tuple[str, ...] = ()) -> list[int]:
        """The number of a tile, or those of the tiles that fit, say, `Rebel military world`.

        A stand-in tile that this set lacks means none. `other_words` are only for the hint.
        """
        if self.catalog.find(text):
            return [self.catalog.find(text)]
        if name_key(text) in map(name_key, stand_in_names()):
            return []
        selector, faces = Selector(), self.rules.tiles
        try:
            fill_selector(selector, Selection.parse(plain(text) or "?"), self.catalog)
        except InputError:
            choices = [*other_words, *_EXAMPLES, *self.catalog.cards]
            raise unknown("tile or kind of tile", text, choices) from None
        return [
            n for n in self.catalog.numbered if fits(selector, n, faces[n].traits | faces[n].kind)
        ]
