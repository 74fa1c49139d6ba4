"""Reads a position: one that the engine wrote, or one typed in for the start of a phase."""

import itertools
import json
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field, Tag

from simkit.core.errors import InputError, mistakes_at, raise_all
from simkit.core.files.validation import Model, validate
from simkit.core.names import look_up
from simkit.rftg.catalog import ACTIONS, Dealer
from simkit.rftg.kernel.actions import SECOND_CARDS
from simkit.rftg.kernel.flow import clear_table
from simkit.rftg.kernel.goals import draw_goals
from simkit.rftg.kernel.hidden import Start
from simkit.rftg.kernel.invariants import Fault, first_fault
from simkit.rftg.kernel.journal import MAX_SCRIPT, Journal
from simkit.rftg.kernel.moves import add_card, count_goods, put_good
from simkit.rftg.kernel.parts import Trait
from simkit.rftg.kernel.prestige import check_prestige_lead
from simkit.rftg.kernel.rules import MAX_DECK, MAX_PLAYERS, MAX_ROUNDS, NO_CARD, has_trait
from simkit.rftg.kernel.snapshot import refresh_powers
from simkit.rftg.kernel.supply import Stack, everyone, put, shuffle
from simkit.rftg.kernel.table import (
    MAX_HAND,
    MAX_TABLEAU,
    Action,
    Phase,
    Player,
    Zone,
    deck_of,
    phase_actions,
    tile_of,
)
from simkit.rftg.positions.progress import Codec, place_loose_cards, read_progress, seal
from simkit.rftg.positions.writer import POSITION_FORMAT
from simkit.rftg.robot.settings import ACTION_FACES
from simkit.rftg.ruleset import Ruleset
from simkit.rftg.settings import BY_SHAPE, read_settings

_Name = Annotated[str, Field(max_length=200)]
_Names = Annotated[list[_Name], Field(max_length=MAX_DECK)]
_Discards = Annotated[
    Annotated[_Names, Tag("a list")] | Annotated[int, Field(ge=0, le=MAX_DECK), Tag("not a list")],
    BY_SHAPE,
]
_Hand = Annotated[
    Annotated[list[_Name], Field(max_length=MAX_HAND), Tag("a list")]
    | Annotated[int, Field(ge=0, le=MAX_HAND), Tag("not a list")],
    BY_SHAPE,
]
_OneOrMore = Annotated[
    Annotated[_Names, Tag("a list")] | Annotated[_Name, Tag("not a list")], BY_SHAPE
]
_Goods = Annotated[
    Annotated[_Names, Tag("a list")]
    | Annotated[dict[_Name, _OneOrMore], Field(max_length=MAX_TABLEAU), Tag("not a list")],
    BY_SHAPE,
]
_Points = Annotated[int, Field(ge=0, le=10**8)]
_Track = Annotated[int, Field(ge=0, le=20)]
_ROBOT_KEYS = ("start_world", "face", "credit", "economy", "counters")
_PHASES = {phase.name.lower(): phase for phase in Phase}
# The options that decide what a position's cards, actions and piles mean.
_SHARED_OPTIONS = ("sets", "edition", "advanced", "takeovers", "draft")


class Piles(Model):
    """The top of a supply, top card first, and the discards by name or by number."""

    supply: _Names = []
    discards: _Discards = []


class PlayerPosition(Piles):
    """One seat. It has piles of its own only in a draft."""

    tableau: Annotated[list[_Name], Field(max_length=MAX_TABLEAU)] = []
    hand: _Hand = []
    goods: _Goods = []
    saved: Annotated[dict[_Name, _Names], Field(max_length=MAX_TABLEAU)] = {}
    chips: _Points = 0
    prestige: _Points = 0
    prestige_on_tile: bool = False
    prestige_card_used: bool = False
    actions: _Names = []
    prestige_action: _Name | None = None
    goals: _Names = []
    start_world: _Name | None = None
    face: _Name | None = None
    credit: _Track = 0
    economy: _Track = 0
    counters: _Track = 0
    draws: Annotated[list[_Name], Field(max_length=MAX_SCRIPT)] = []


class Position(Piles):
    """A position's keys."""

    format: Annotated[int, Field(ge=1)] = POSITION_FORMAT
    game: Literal["rftg"] = "rftg"
    scenario: dict[str, Any] = {}
    round: Annotated[int, Field(ge=0, le=MAX_ROUNDS)] = 1
    phase: _Name = "select"
    first_seat: Annotated[int, Field(ge=0)] | None = None
    goals: _Names | None = None
    players: Annotated[list[PlayerPosition], Field(max_length=MAX_PLAYERS)]
    key: Annotated[str, Field(pattern="^[0-9a-f]{1,16}$")] = "0"
    progress: dict[str, Any] | None = None


def check_position(data: Any) -> Position:
    """Check a position's keys and the types of its values."""
    if (
        isinstance(data, dict)
        and isinstance(data.get("format"), int)
        and data["format"] > POSITION_FORMAT
    ):
        raise InputError(f"format: {data['format']} is newer than this simkit reads; upgrade it")
    try:
        json.dumps(data)
        position = validate(Position, data)
    except RecursionError:
        raise InputError("not a position: nested too deeply") from None
    except InputError:
        raise
    except (TypeError, ValueError) as error:
        raise InputError(f"not a position: {error}") from None
    if position.progress is not None and position.progress.get("seal") != seal(data):
        raise InputError(
            "progress: the position was edited after it was saved; "
            "remove 'progress' to play it from the start of its phase"
        )
    return position


class PositionReader:
    """Builds `start`, at a position's next step. Cards given no place are shuffled in."""

    def __init__(self, ruleset: Ruleset, position: Position, playable: bool = True) -> None:
        self.ruleset, self.position, self.playable = ruleset, position, playable
        self.dealer = Dealer(ruleset.catalog)
        self.start = Start()
        self.table = self.start.table
        self.journal: Journal | None = None
        self.spare: list[int] = []
        self._read()

    def _read(self) -> None:
        position, table, rules = self.position, self.table, self.ruleset.rules
        if len(position.players) != rules.players:
            raise InputError(
                f"players: the scenario has {rules.players}, not {len(position.players)}"
            )
        with mistakes_at("scenario"):
            self._check_scenario()
        clear_table(table, rules, int(position.key, 16))
        table.round = position.round
        with mistakes_at("phase"):
            table.phase = _PHASES[look_up("phase", position.phase, _PHASES)]
        table.chip_pool = rules.chip_pool - sum(player.chips for player in position.players)
        with mistakes_at("goals"):
            self._read_goals()
        for seat, written in enumerate(position.players):
            with mistakes_at(f"players[{seat}]"):
                self._read_player(seat, written)
        codec = Codec(self.dealer, rules.players) if position.progress else None
        if codec:
            place_loose_cards(codec, table, position.progress)
        self._deal_rest()
        if codec:
            read_progress(codec, table, position.progress)
            # A saved game names every card. A scenario deals again those that nobody has seen.
            self.start.loose[:] = [spot.zone != Zone.BOX and not spot.known for spot in table.spots]
        else:
            self._begin_phase()
        table.pause = True
        if fault := first_fault(table):
            raise InputError(f"not a legal position: {Fault(fault).name.lower().replace('_', ' ')}")
        table.pause = False

    def _check_scenario(self) -> None:
        """A scenario that starts from a position sets the rules, and must not contradict it."""
        written, played = self.position.scenario, self.ruleset.settings
        if not written:
            return
        own = read_settings({"players": played.players, **written})
        # The engine writes every option that is not at its default.
        stated = {"sets" if key == "set" else key for key in written}
        raise_all(
            f"{key}: the position has {json.dumps(getattr(own, key))}, "
            f"but the scenario has {json.dumps(getattr(played, key))}"
            for key in _SHARED_OPTIONS
            if (self.position.progress or key in stated)
            and getattr(own, key) != getattr(played, key)
        )
        between_rounds = self.position.progress is None or self.position.phase == "select"
        if not between_rounds and own.cards != self.ruleset.scenario().get("cards", {}):
            raise InputError(
                "cards: the position was saved in the middle of a phase with other cards; "
                "remove 'progress' to play it from the start of that phase"
            )

    def _read_goals(self) -> None:
        pool = {tile.name: number for number, tile in enumerate(self.ruleset.goals)}
        if self.position.goals is None:
            draw_goals(self.table)
            return
        if self.position.goals and not pool:
            raise InputError("the scenario has no goals")
        for name in dict.fromkeys(look_up("goal", name, pool) for name in self.position.goals):
            self.table.claims[self.table.claim_count].goal = pool[name]
            self.table.claim_count += 1

    def _place(self, label: str, zone: Zone, holder: int, known: int) -> int:
        card = self.dealer.take(label)
        put(self.table, card, zone, holder, known)
        return card

    def _world(self, player: Player, label: str, bare: bool) -> int:
        """The world that a name means; if `bare`, a copy of it that can take a good."""
        tableau = player.tableau.cards[: player.tableau.size]
        copies = self.dealer.copies(label) if tableau else ()
        held = [world for world in tableau if world in copies]
        for world in held:
            card = self.ruleset.rules.cards[world]
            if not bare or card.depot or (card.holds and not self.table.spots[world].good):
                return world
        if not held:
            raise InputError(f"{label!r} is not in the tableau")
        full = self.table.spots[held[0]].good
        raise InputError(f"{label!r} cannot hold {'a second' if full else 'a'} good")

    def _read_player(self, seat: int, written: PlayerPosition) -> None:
        player, own = self.table.players[seat], 1 << seat
        player.seat, player.robot = seat, seat >= self.ruleset.rules.choosers
        player.chips, player.prestige = written.chips, written.prestige
        player.prestige_on_tile = written.prestige_on_tile
        player.prestige_card_used = written.prestige_card_used
        if written.prestige and not self.ruleset.rules.prestige:
            raise InputError("prestige: needs The Brink of War")
        with mistakes_at("tableau"):
            for index, label in enumerate(written.tableau):
                player.tableau.cards[index] = self._place(
                    label, Zone.TABLEAU, seat, everyone(self.table)
                )
                player.tableau.size += 1
            names = self.ruleset.catalog.named(player.tableau.cards[: player.tableau.size])
            raise_all(
                f"a tableau holds only one {name!r}"
                for name in dict.fromkeys(names)
                if names.count(name) > 1
                and self.ruleset.catalog.cards[name].type == "development"
                and not player.robot
            )
        self._read_robot(player, written)
        with mistakes_at("hand"):
            for label in written.hand if isinstance(written.hand, list) else []:
                add_card(player.hand, self._place(label, Zone.HAND, seat, own))
        with mistakes_at("saved"):
            for name, labels in written.saved.items():
                world = self._world(player, name, False)
                if not has_trait(self.ruleset.rules, world, Trait.WORLD):
                    raise InputError(f"{name!r} is not a world")
                for label in labels:
                    self._place(label, Zone.SAVED, world, own)
        with mistakes_at("goods"):
            for name, goods in written.goods.items() if isinstance(written.goods, dict) else []:
                for label in [goods] if isinstance(goods, str) else goods:
                    self._add_good(player, name, self.dealer.take(label))
        with mistakes_at("actions"):
            self._read_actions(player, written)
        claims = {
            self.ruleset.goals[claim.goal].name: claim
            for claim in self.table.claims[: self.table.claim_count]
        }
        with mistakes_at("goals"):
            for name in written.goals:
                claim = claims[look_up("goal in play", name, claims)]
                if claim.holders & ~own and self.ruleset.goals[claim.goal].type == "most":
                    raise InputError(f"only one seat can hold {name!r}; a tie is scored at the end")
                claim.holders |= own
                claim.first_round[seat] = self.position.round
        with mistakes_at("draws"):
            self._read_draws(seat, written.draws)

    def _read_robot(self, robot: Player, written: PlayerPosition) -> None:
        if not robot.robot:
            raise_all(
                f"{key}: only the robot has one" for key in _ROBOT_KEYS if getattr(written, key)
            )
            return
        catalog, rules = self.ruleset.catalog, self.ruleset.rules
        with mistakes_at("start_world"):
            named = written.start_world
            robot.start_world = (
                robot.tableau.cards[0] if named is None else catalog.copies(named)[0]
            )
            if not rules.cards[robot.start_world].robot_tile:
                raise InputError(
                    "the robot needs one that it can play, here or first in its tableau"
                )
        with mistakes_at("face"):
            robot.face = tile_of(self.table, robot).face
            if written.face is not None:
                robot.face = ACTION_FACES[look_up("face", written.face, ACTION_FACES)]
        robot.credit, robot.economy, robot.counters = (
            written.credit,
            written.economy,
            written.counters,
        )

    def _add_good(self, player: Player, name: str, card: int) -> None:
        world = self._world(player, name, True)
        put_good(self.table, card, world)
        count_goods(self.table, player, world, 1)

    def _read_actions(self, player: Player, written: PlayerPosition) -> None:
        for name in written.actions:
            action = ACTIONS[look_up("action", name, ACTIONS)]
            twice = player.actions & action and action in (Action.DEVELOP, Action.SETTLE)
            chosen = action << 1 if twice else action
            if player.actions & chosen:
                raise InputError(f"{name!r} is listed more often than a player has the card")
            player.actions |= chosen
        if written.prestige_action is not None:
            player.prestige_action = ACTIONS[look_up("action", written.prestige_action, ACTIONS)]
            if not player.prestige_action & player.actions & ~Action.SEARCH:
                raise InputError(
                    f"the prestige action {written.prestige_action!r} is not one of them"
                )
        rules = self.ruleset.rules
        if (player.prestige_action or player.actions & Action.SEARCH) and not rules.prestige:
            raise InputError("search and prestige actions need The Brink of War")
        if player.actions.bit_count() > rules.actions:
            raise InputError(f"a player chooses {rules.actions} in a round")
        if player.actions & SECOND_CARDS and rules.actions == 1:
            raise InputError("a second Develop or Settle needs 'advanced'")

    def _read_draws(self, seat: int, labels: Sequence[str]) -> None:
        if labels:
            self.journal = self.journal or Journal()
            script = self.journal.scripts[seat]
            script.size = len(labels)
            script.cards[: len(labels)] = [self.ruleset.catalog.copies(name)[0] for name in labels]

    def _piles(self) -> Mapping[int, Piles]:
        players, draft = self.position.players, self.ruleset.settings.draft
        if any(piles.supply or piles.discards for piles in ([self.position] if draft else players)):
            owner = "each player" if draft else "the table, not to a player,"
            raise InputError(f"supply and discards belong to {owner} in this scenario")
        return dict(enumerate(players)) if draft else {0: self.position}

    def _spare_card(self) -> int:
        if not self.spare:
            raise InputError("the deck has too few cards for these hands, goods and discards")
        return self.spare.pop()

    def _deal_rest(self) -> None:
        table, piles, supplies = self.table, self._piles(), {}
        for deck, written in piles.items():
            with mistakes_at("supply"):
                supplies[deck] = [self.dealer.take(label) for label in written.supply]
            with mistakes_at("discards"):
                for label in written.discards if isinstance(written.discards, list) else []:
                    self._place(label, Zone.DISCARDS, deck, 0)
                    table.decks[deck].discards += 1
        numbers, taken = range(1, self.ruleset.catalog.size + 1), self.dealer.taken
        self.start.loose[1 : numbers.stop] = [card not in taken for card in numbers]
        rest, left = Stack(), [card for card in numbers if card not in taken]
        rest.cards[: len(left)], rest.size = left, len(left)
        shuffle(table, rest, table.key)
        self.spare = rest.cards[: rest.size]
        self._fill_counts(piles)
        # This is most of the deck, and `put` would make it most of the time to read a position.
        spots, zone = table.spots, Zone.SUPPLY
        for index, (deck, named) in enumerate(supplies.items()):
            cards = [*named, *self.spare[index :: len(supplies)], NO_CARD]
            table.decks[deck].supply, table.decks[deck].top = len(cards) - 1, cards[0]
            for card, below in itertools.pairwise(cards):
                spot = spots[card]
                spot.zone, spot.holder, spot.below = zone, deck, below

    def _fill_counts(self, piles: Mapping[int, Piles]) -> None:
        """Deal the cards that the position counts but does not name."""
        table = self.table
        for player, written in zip(table.players, self.position.players, strict=False):
            for _ in range(written.hand if isinstance(written.hand, int) else 0):
                card = self._spare_card()
                add_card(player.hand, card)
                put(table, card, Zone.HAND, player.seat, 1 << player.seat)
            with mistakes_at(f"players[{player.seat}]: goods"):
                for name in written.goods if isinstance(written.goods, list) else []:
                    self._add_good(player, name, self._spare_card())
        for deck, pile in piles.items():
            for _ in range(pile.discards if isinstance(pile.discards, int) else 0):
                put(table, self._spare_card(), Zone.DISCARDS, deck, 0)
                table.decks[deck].discards += 1

    def _check_phase(self) -> None:
        table, phase = self.table, self.position.phase
        players = table.players[: table.rules.players]
        if table.phase in (Phase.SETUP, Phase.OVER) or table.round == 0:
            raise InputError("phase: a typed position starts a phase of round 1 or later")
        if table.phase == Phase.SELECT and table.selected:
            raise InputError("phase: 'select' comes before any actions; name the phase to play")
        if phase_actions(table.phase) and not table.selected & phase_actions(table.phase):
            raise InputError(f"phase: no player's actions select {phase!r}")
        raise_all(f"players[{p.seat}]: the tableau is empty" for p in players if not p.tableau.size)

    def _begin_phase(self) -> None:
        """Timing starts at the lowest start world: by default, each tableau's first card."""
        table, rules = self.table, self.ruleset.rules
        players = table.players[: rules.players]
        for player in players:
            player.shown = player.actions
            player.prestige_card_used |= player.prestige_action != 0
            table.selected |= player.actions
            player.start_world = player.offered[0] = player.start_world or player.tableau.cards[0]
            refresh_powers(table, player)
        check_prestige_lead(table)
        if self.playable:
            self._check_phase()
        faces = [rules.cards[player.start_world] for player in players if not player.robot]
        order = [(not face.start_world, face.start_number) for face in faces]
        first = self.position.first_seat
        if first is not None and first >= rules.choosers:
            raise InputError(f"first_seat: the seats are 0 to {rules.choosers - 1}")
        table.seat = table.first_seat = order.index(min(order)) if first is None else first
        if rules.draft_pack:
            for spot in table.spots[NO_CARD + 1 : rules.card_count + 1]:
                owner = table.spots[spot.holder] if spot.zone in (Zone.GOOD, Zone.SAVED) else spot
                spot.home = deck_of(table, owner.holder)
