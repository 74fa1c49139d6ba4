"""The part of the `Game` contract that follows from a ruleset and its kernel."""

import pickle
from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar

import pyarrow as pa

from simkit.core.base.bindings import Table
from simkit.core.base.handicap import Handicapped, ReadBars
from simkit.core.base.narration import BaseNarrator
from simkit.core.base.ruleset import BaseRuleset
from simkit.core.base.state import BaseState
from simkit.core.base.tables import BaseTables, card_info
from simkit.core.base.witness import BaseWitness
from simkit.core.bot import Bot, Entrant
from simkit.core.errors import BotError, unknown
from simkit.core.game import Annotation, Batch, Game, StoredGame, Story, checked_deal
from simkit.core.hosting import News
from simkit.core.judging import Judge
from simkit.core.kernel.offers import Offer
from simkit.core.kernel.plans import FORBIDDEN
from simkit.core.pieces.blanks import sheet_rows
from simkit.core.pieces.changes import changes_by_name, describe_changes
from simkit.core.pieces.piece import Form
from simkit.core.play.annotating import Annotator
from simkit.core.play.batches import BatchPlayer

R = TypeVar("R", bound=BaseRuleset)
S = TypeVar("S", bound=BaseState)


@lru_cache(maxsize=16)
def _remembered(kind: type[Game], pickled_keys: bytes) -> Any:
    """A pickle tells `1` from `True`, and gives a copy that the caller cannot change."""
    return kind.from_settings(pickle.loads(pickled_keys), Path())


class BaseGame(Game, Generic[R, S]):
    """A game names its parts here, and adds how a scenario is read and a game is set up."""

    topics: ClassVar[tuple[str, ...]] = ("cards", "goals", "powers")
    form: ClassVar[Form[Any]]
    state_class: type[S]
    tables_class: ClassVar[type[BaseTables]]
    narrator_class: ClassVar[type[BaseNarrator]]
    witness_class: ClassVar[type[BaseWitness]]
    read_bars: ReadBars

    def __init__(self, ruleset: R) -> None:
        self._ruleset = ruleset
        self.players = ruleset.settings.players

    @classmethod
    def of_keys(cls, keys: Mapping[str, Any]) -> Self:
        """`from_settings`, but built only once for the same values, unless they name a file."""
        if any(keys.get(key) is not None for key in cls.file_keys):
            return cls.from_settings(keys, Path())
        try:
            pickled = pickle.dumps(keys)
        except (pickle.PicklingError, AttributeError, TypeError, RecursionError):
            return cls.from_settings(keys, Path())
        game: Self = _remembered(cls, pickled)
        return game

    @abstractmethod
    def _set_up(self, table: Table, key: int) -> None:
        """Make a blank table ready to advance to the first decision of the deal with this key."""

    @property
    def variant(self) -> R:
        return self._ruleset

    def listing(self, topic: str) -> list[dict[str, Any]]:
        if topic == "cards":
            return [card.row() for card in self._ruleset.catalog.cards.values()]
        if topic == "goals":
            return [goal.row() for goal in self._ruleset.goals]
        if topic == "powers":
            return self.form.language.rows()
        raise unknown("topic", topic, self.topics)

    def resolved(self) -> dict[str, Any]:
        cards, goals = self.listing("cards"), self.listing("goals")
        return {"settings": self._ruleset.rules_only(), "cards": cards, "goals": goals}

    def changes(self) -> list[str]:
        cards = self._ruleset.catalog.cards.values()
        return describe_changes(self.form.noun, self._ruleset.bundled_cards(), cards)

    def cards_changed_from(self, other: Self) -> dict[str, str]:
        old, new = (game._ruleset.catalog.cards.values() for game in (other, self))
        return changes_by_name(self.form.noun, old, new)

    def edited_cards(self) -> frozenset[str]:
        bundled = {card.name: card.row() for card in self._ruleset.bundled_cards()}
        cards = self._ruleset.catalog.cards.values()
        return frozenset(card.name for card in cards if card.row() != bundled.get(card.name))

    def _count_of_changes(self) -> str:
        """Such as `, 2 cards changed`, for the end of `describe`."""
        count = len(self._ruleset.scenario().get("cards", ()))
        return f", {count} {self.form.noun}{'s' * (count > 1)} changed" if count else ""

    def card_sheet(self) -> list[dict[str, Any]]:
        cards = self._ruleset.catalog.cards.values()
        return sheet_rows(self.form, cards, self._ruleset.bundled_cards())

    def card_info(self) -> pa.Table:
        return card_info(self._ruleset.catalog.cards.values())

    def new_games(self) -> Any:
        """The kernel's record for stepping many games at once."""
        games = self._ruleset.kernel.new_games()
        games.rules = self._ruleset.rules
        return games

    def _before_first_decision(self, seed: int, deal: int) -> S:
        table = self._ruleset.kernel.new_table()
        self._set_up(table, checked_deal(seed, deal))
        return self.state_class(self._ruleset, table)

    def new_state(self, seed: int = 0, deal: int = 0) -> S:
        state = self._before_first_decision(seed, deal)
        self._ruleset.kernel.advance(state._table)
        return state

    def tell(self, seed: int, deal: int, picks: bytes, bots: Sequence[str]) -> Story:
        return self.narrator_class(self._before_first_decision(seed, deal)).tell(picks, bots)

    def _chips_gained(self, key: int, picks: bytes, since: int) -> dict[int, Counter[str]]:
        """By seat and source."""
        annotator = Annotator(self._ruleset, self.lexicon.actions, None)
        self._set_up(annotator.table, key)
        events = annotator.events_so_far(picks)
        chips: dict[int, Counter[str]] = defaultdict(Counter)
        for row in events.slice(int(events["step"].to_numpy().searchsorted(since))).to_pylist():
            if row["event"] == "gained" and (source := row["source"]) not in self.automata:
                named = source in self._ruleset.catalog.cards
                words = (
                    source if named else self.lexicon.labels.get(source, source.replace("_", " "))
                )
                chips[row["seat"]][words] += row["amount"]
        return chips

    def news(self, seed: int, deal: int, picks: bytes, seat: int, since: int | None) -> News:
        witness = self.witness_class(self._before_first_decision(seed, deal), seat, since)
        witness.follow(picks)
        chips = {} if since is None else self._chips_gained(checked_deal(seed, deal), picks, since)
        return News(witness.lines + witness.score_lines(chips), witness.revealed)

    def annotate(self, seed: int, games: Sequence[StoredGame], judge: Judge | None) -> Annotation:
        annotator = Annotator(self._ruleset, self.lexicon.actions, judge)
        return annotator.annotate(seed, games, self._set_up)

    def play(self, batch: Batch) -> dict[str, pa.Table]:
        return self.play_on_record(batch, self._ruleset.kernel.new_batch())

    def play_on_record(self, batch: Batch, record: Any) -> dict[str, pa.Table]:
        """`play` on a new `Batch` record of the kernel, whose journal the caller can then read."""
        ruleset = self._ruleset
        record.rules = ruleset.rules
        batch = replace(batch, bots=self.held_to_plan(batch.bots))
        player = BatchPlayer(self, batch, record.schedule, self.state_class(ruleset, record.table))
        try:
            cells = player.play(lambda: ruleset.kernel.play_batch(record))
        except BotError as error:
            self._check_plan(record.table, error.game_id)
            raise
        return self.tables_class(ruleset, batch, cells).all()

    def handicap(self, bot: Bot, error: float, bars: Sequence[str]) -> Bot:
        return Handicapped(bot, error, bars, self.read_bars)

    @property
    def actions(self) -> list[str]:
        return self._ruleset.plan.actions

    def _plan_as_handicap(self, ruleset: R, bars: tuple[str, ...] = ()) -> Any:
        handicap = self.read_bars(ruleset, bars)
        handicap.plan = ruleset.plan.record
        return handicap

    def held_to_plan(self, bots: Sequence[Entrant]) -> Sequence[Entrant]:
        def make(bot: Entrant) -> Bot:
            return Handicapped(bot.make(), 0, (), self._plan_as_handicap)

        if self._ruleset.plan.record is None:
            return bots
        held = {bot: replace(bot, make=partial(make, bot)) for bot in bots}
        return [held[bot] for bot in bots]

    def _check_plan(self, table: Table, game_id: int) -> None:
        """A seat that gave no legal pick may have been left none by the plan."""
        ruleset = self._ruleset
        if ruleset.plan.record is not None:
            handicap = self._plan_as_handicap(ruleset)
            if ruleset.kernel.hide_barred(table, handicap, Offer(), 0) == FORBIDDEN:
                raise ruleset.plan.refusal(table, game_id) from None
