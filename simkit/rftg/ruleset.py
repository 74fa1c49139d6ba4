"""One variant of the game: its settings, its cards, and the tables compiled from them."""

from collections.abc import Iterable
from typing import Any

from simkit.core.base.bindings import Bindings
from simkit.core.base.plan import PLAN_KEYS, without_plans
from simkit.core.base.ruleset import BaseRuleset
from simkit.core.pieces.editing import Edit, edits_from, inline_edits
from simkit.rftg.build_rules import build_rules
from simkit.rftg.cards.card import Card
from simkit.rftg.cards.deck import edit_cards, printed_deck
from simkit.rftg.cards.goal_pool import goal_pool, goal_tables
from simkit.rftg.cards.goal_tiles import GoalTile
from simkit.rftg.catalog import Catalog, Dealer
from simkit.rftg.encoding import CardGameEncoding
from simkit.rftg.kernel.rules import Rules
from simkit.rftg.plan import ActionPlan
from simkit.rftg.settings import Settings


class Ruleset(BaseRuleset):
    """A variant of the card game."""

    game = "rftg"
    kernel = Bindings("simkit.rftg.kernel")
    encoding_class = CardGameEncoding

    def __init__(
        self, settings: Settings, cards: Iterable[Card], goals: Iterable[GoalTile]
    ) -> None:
        self.settings: Settings = settings
        self.goals: tuple[GoalTile, ...] = tuple(goals)
        self.catalog: Catalog = Catalog(cards, settings.takeovers)
        self.rules: Rules = build_rules(settings, self.catalog, self.goals)
        self.plan = ActionPlan(settings)

    @classmethod
    def from_settings(
        cls,
        settings: Settings,
        file_edits: Iterable[Edit] = (),
        goals: Iterable[GoalTile] | None = None,
    ) -> "Ruleset":
        """The published cards, changed by a card file's rows and then by the scenario's tables.

        The `goals` need be given only if some come from a file.
        """
        printed = printed_deck(settings)
        edits = [*file_edits, *inline_edits(settings.cards)]
        cards = edit_cards(() if settings.card_file_only else printed, edits, settings)
        return cls(settings, cards, goal_pool(settings).tiles if goals is None else goals)

    def rules_only(self) -> dict[str, Any]:
        """The settings with one spelling for each name, so that equal variants compare equal."""
        keys = self.settings.rules_only()
        if isinstance(self.settings.goals, list):
            keys["goals"] = [tile.name for tile in self.goals]
        keys["seats"] = {seat: self._seat_keys(seat) for seat in sorted(keys["seats"])}
        return keys

    def _seat_keys(self, seat: str) -> dict[str, Any]:
        cards = self.settings.seats[seat].model_dump(exclude=set(PLAN_KEYS))
        if cards["exact_hand"] is None:
            del cards["exact_hand"]
        return {**self._spelled(cards), **self.plan.keys(seat)}

    def _spelled(self, names: Any) -> Any:
        if isinstance(names, dict):
            return {key: self._spelled(value) for key, value in names.items()}
        if isinstance(names, list):
            return [self._spelled(name) for name in names]
        return names and Dealer(self.catalog).spelled(names)

    def bundled_cards(self) -> tuple[Card, ...]:
        return printed_deck(self.settings)

    def scenario(self) -> dict[str, Any]:
        defaults = Settings().rules_only() | {"players": None}
        keys = {key: v for key, v in self.rules_only().items() if v != defaults.get(key)}
        tables = {
            "cards": edits_from(self.bundled_cards(), self.catalog.cards.values()),
            "goal_tiles": goal_tables(self.settings, self.goals),
        }
        return without_plans(keys) | {key: edits for key, edits in tables.items() if edits}
