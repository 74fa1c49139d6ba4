"""$: selling a good, with the Trade bonus or with a consume power."""

from simkit.rftg.kernel.attribution import share_sale
from simkit.rftg.kernel.journal import Event
from simkit.rftg.kernel.moves import discard_good, draw
from simkit.rftg.kernel.options import Move, offer_if
from simkit.rftg.kernel.parts import KINDS, Effect, Flag, Timing, Trigger
from simkit.rftg.kernel.rules import NO_CARD, good_kinds, kind_index
from simkit.rftg.kernel.table import (
    NO_SLOT,
    Action,
    Player,
    Step,
    Table,
    amount_of,
    has_effect,
    slot_power,
)
from simkit.rftg.kernel.triggers import announce, go_on

PRESTIGE_TRADE_BONUS = 3


def trade_price(kind: int) -> int:
    """Novelty 2, Rare 3, Genes 4, Alien 5."""
    return 2 + kind_index(kind)


def trade_powers(table: Table, player: Player, world: int, kind: int) -> int:
    """The extra cards that Trade powers give for a world's good."""
    extra = 0
    for slot in range(player.first_slot[Timing.TRADE], player.first_slot[Timing.CONSUME]):
        power = slot_power(table, player, slot)
        applies = power.effect == Effect.TRADE_MORE and power.kinds & kind != 0
        amount = amount_of(table, player, slot)
        if applies and (power.flags & Flag.HERE == 0 or power.card == world):
            extra += amount
    return extra


def can_trade(table: Table, player: Player, world: int) -> bool:
    """Whether a world's good may be sold with the Trade bonus."""
    if has_effect(player, Effect.NO_SALE):
        for slot in range(player.first_slot[Timing.TRADE], player.first_slot[Timing.CONSUME]):
            power = slot_power(table, player, slot)
            if power.effect == Effect.NO_SALE and power.card == world:
                return False
    return True


def step_trade(table: Table, player: Player) -> None:
    """A player who chose Trade must sell one good before using any consume power."""
    if player.actions & Action.CONSUME_TRADE:
        table.task.slot = NO_SLOT
        for world in player.tableau.cards[: player.tableau.size]:
            has_good = table.spots[world].good != NO_CARD
            offer_if(table, Move.SELL, world, can_trade(table, player, world) and has_good)
    if table.option_count == 0:
        table.step = Step.CONSUME


def pick_sale(table: Table, world: int) -> None:
    """Go on to the kind, which only a wild world leaves open."""
    table.task.world = world
    table.step = Step.SALE_KIND


def offer_kinds(table: Table, kinds: int) -> None:
    """Offer each of these kinds."""
    for index in range(KINDS):
        offer_if(table, Move.KIND, 1 << index, kinds & (1 << index) != 0)


def step_sale_kind(table: Table) -> None:
    """Name the kind of the good being sold."""
    offer_kinds(table, good_kinds(table.rules, table.task.world))


def pick_sale_kind(table: Table, player: Player, kind: int) -> None:
    """Discard the good and draw its price."""
    task = table.task
    cards = trade_price(kind)
    if task.slot == NO_SLOT or slot_power(table, player, task.slot).flags & Flag.TRADE_POWERS:
        cards += trade_powers(table, player, task.world, kind)
    if task.slot == NO_SLOT and player.prestige_action == Action.CONSUME_TRADE:
        cards += PRESTIGE_TRADE_BONUS
    share_sale(
        table,
        player,
        kind,
        trade_price(kind),
        PRESTIGE_TRADE_BONUS * (player.prestige_action == Action.CONSUME_TRADE),
    )
    discard_good(table, player, task.world, Event.SOLD)
    draw(table, player, cards)
    announce(table, player, Trigger.SELLING, task.world, kind)
    go_on(table, player, Step.CONSUME)
