"""What everyone at the table can see, by name."""

from collections import Counter
from dataclasses import dataclass

from simkit.core.base.views import BaseView
from simkit.rftg.cards.card import Card
from simkit.rftg.catalog import action_names
from simkit.rftg.kernel.military import military_now
from simkit.rftg.kernel.scoring import score_of
from simkit.rftg.kernel.table import Player, Table, Zone, goods_on, tile_of
from simkit.rftg.robot.settings import FACE_NAMES
from simkit.rftg.ruleset import Ruleset
from simkit.rftg.terminal.guide import picks_due, points_of


@dataclass(frozen=True)
class RobotView:
    """The solitaire robot's mat."""

    start_world: str
    credit: int
    economy: int
    counters: int
    """Those placed."""
    counters_left: int
    counter_vp: int
    face: str
    """What a robot face reads as now."""
    dice: tuple[str, ...]
    """This round's, once rolled."""

    def __str__(self) -> str:
        counters = f"{self.counters} of {self.counters + self.counters_left} counters"
        rolled = f", rolled {' and '.join(self.dice)}" * bool(self.dice)
        return (
            f"credit {self.credit}, economy {self.economy}, {counters} at {self.counter_vp} VP,"
            f" robot = {self.face}{rolled}"
        )


@dataclass(frozen=True)
class Empire:
    """One seat, as all can see it."""

    seat: int
    tableau: tuple[str, ...]
    goods: tuple[str, ...]
    """The worlds that hold one. A world that holds several is named once for each."""
    hand_size: int
    chips: int
    prestige: int
    prestige_card_used: bool
    military: int
    """General Military only."""
    score: int
    actions: tuple[str, ...]
    """This round's, once revealed."""
    prestige_action: str | None
    placing: str | None
    """A card revealed but not yet paid for."""
    goals: tuple[str, ...]
    robot: "RobotView | None" = None
    """What only the solitaire robot has. Its hand is its draw stack."""

    @property
    def _headline(self) -> str:
        extras = [
            f"{self.prestige} prestige" * (self.prestige > 0),
            f"chose {' and '.join(self.actions)}" * bool(self.actions),
            f"placing {self.placing}" * bool(self.placing),
            f"holds {', '.join(self.goals)}" * bool(self.goals),
        ]
        facts = [f"{self.chips} chips", f"Military {self.military}", f"{self.hand_size} in hand"]
        if self.robot is not None:
            facts[1:] = [f"{self.hand_size} in its stack", str(self.robot)]
        summary = ", ".join(filter(None, facts + extras))
        return f"{'The robot' if self.robot else f'Seat {self.seat}'}: {self.score} VP ({summary})"

    def _goods_on(self, card: str) -> int:
        return self.goods.count(card) if self.tableau.count(card) == 1 else card in self.goods

    def __str__(self) -> str:
        cards = ", ".join(card + "*" * self._goods_on(card) for card in self.tableau)
        return f"{self._headline}\n  {cards}"


@dataclass(frozen=True)
class Attempt:
    """A declared takeover."""

    attacker: int
    defender: int
    world: str
    power: str
    """The card that has the takeover power."""


class TableView(BaseView[Card, Empire]):
    """The public part of a position."""

    _ruleset: Ruleset
    _table: Table

    @property
    def chip_pool(self) -> int:
        """The VP chips left. It is below 0 when the last round has overdrawn it."""
        return self._table.chip_pool

    @property
    def supply_size(self) -> int:
        """Cards in the supply; in a draft, in all of the supplies."""
        return sum(deck.supply for deck in self._table.decks)

    @property
    def discard_size(self) -> int:
        """Cards in the discard pile; in a draft, in all of them."""
        return sum(deck.discards for deck in self._table.decks)

    @property
    def goals(self) -> tuple[str, ...]:
        """The goals in play."""
        claims = self._table.claims[: self._table.claim_count]
        return tuple(self._ruleset.goals[claim.goal].name for claim in claims)

    @property
    def takeovers(self) -> tuple[Attempt, ...]:
        """The attempts declared in this phase, in order. A `stop` option counts them from 0."""
        catalog = self._ruleset.catalog
        return tuple(
            Attempt(t.attacker, t.defender, *catalog.named([t.world, catalog.powers[t.power][0]]))
            for t in self._table.takeovers[: self._table.takeover_count]
        )

    def _picks_due(self) -> int:
        return picks_due(self._table)

    def _empire(self, seat: int) -> Empire:
        table, catalog = self._table, self._ruleset.catalog
        player = table.players[seat]
        tableau = player.tableau.cards[: player.tableau.size]
        revealed = table.spots[player.placing].zone == Zone.PLACING
        claims = zip(self.goals, table.claims, strict=False)
        return Empire(
            seat=seat,
            tableau=catalog.named(tableau),
            goods=catalog.named(world for world in tableau for _ in range(goods_on(table, world))),
            hand_size=player.hand.size,
            chips=player.chips,
            prestige=player.prestige,
            prestige_card_used=player.prestige_card_used,
            military=0 if player.robot else military_now(table, player),
            score=score_of(table, player),
            actions=tuple(action_names(player.shown)),
            prestige_action=next(iter(action_names(player.prestige_action & player.shown)), None),
            placing=catalog.names[player.placing] if revealed else None,
            goals=tuple(goal for goal, claim in claims if claim.holders & (1 << seat)),
            robot=self._robot(player) if player.robot else None,
        )

    def _points(self, seat: int) -> Counter[str]:
        return points_of(self._ruleset, self._table, seat)

    def _robot(self, robot: Player) -> RobotView:
        tile = tile_of(self._table, robot)
        return RobotView(
            start_world=self._ruleset.catalog.names[robot.start_world],
            credit=robot.credit,
            economy=robot.economy,
            counters=robot.counters,
            counters_left=tile.counters - robot.counters,
            counter_vp=tile.counter_vp,
            face=FACE_NAMES[robot.face],
            dice=tuple(FACE_NAMES[face] for face in self._table.dice if face),
        )

    def _hand(self, seat: int) -> tuple[str, ...]:
        hand = self._table.players[seat].hand
        return self._ruleset.catalog.named(hand.cards[: hand.size])

    def _headline(self, viewer: int | None) -> str:
        return f"Round {self.round}, {self.phase}; {self.chip_pool} chips left"

    def _unplaced(self, seat: int, viewer: int | None) -> tuple[str, tuple[str, ...]]:
        return "hand", self._hand(seat) if viewer in (None, seat) else ()

    def _text(self, viewer: int | None) -> str:
        lines = [f"{self._headline(viewer)} (* has a good)"]
        lines += [f"Goals: {', '.join(self.goals)}"] * bool(self.goals)
        for empire in self.players:
            lines.append(str(empire))
            if viewer in (None, empire.seat):
                lines.append(f"  hand: {', '.join(self._hand(empire.seat))}")
        return "\n".join(lines)
