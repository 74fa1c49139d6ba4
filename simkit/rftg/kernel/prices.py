"""Starting to use a power, and the picks that pay for it."""

from simkit.core.compiling.native import seldom
from simkit.rftg.kernel.costs import can_finish
from simkit.rftg.kernel.journal import Event
from simkit.rftg.kernel.means import Means, add_goods, count_means, deduct_goods, kind_wanted
from simkit.rftg.kernel.moves import discard, discard_from_tableau, discard_good, gain_chips
from simkit.rftg.kernel.options import Move, offer_each, offer_if
from simkit.rftg.kernel.rewards import give_up_prestige
from simkit.rftg.kernel.rules import NO_CARD, face, good_kinds
from simkit.rftg.kernel.supply import note
from simkit.rftg.kernel.table import Player, Step, Table, slot_power


def invoke(table: Table, player: Player, slot: int) -> None:
    """Start using a power."""
    table.task.slot = slot
    if player.uses_left[slot] > 0:
        player.uses_left[slot] -= 1
    note(table, Event.USED, player.seat, player.powers[slot], 0)


def ask_discards(table: Table, count: int, then: int) -> None:
    """Have the player to move discard cards, and go on with step `then`."""
    table.task.owed = count
    table.task.then = then
    table.step = Step.DISCARD if count > 0 else then


def ask_discards_due(table: Table, player: Player, then: int) -> None:
    """The same for those that powers have asked for since the last time."""
    ask_discards(table, player.discards_due, then)
    player.discards_due = 0


def invoke_and_pay(table: Table, player: Player, slot: int, then: int) -> None:
    """Start using a power, have its price paid, and go on with step `then`."""
    invoke(table, player, slot)
    power = slot_power(table, player, slot)
    ask_discards(table, power.price.cards, then)
    if power.price.asked:
        if power.price.this_card:
            discard_from_tableau(table, player, power.card)
        gain_chips(table, player, -power.price.chips)
        give_up_prestige(table, player, power.price.prestige)
        if power.price.goods.size > 0:
            table.step = Step.SPEND_GOOD


def offer_owed(table: Table, player: Player, move: int, event: int) -> bool:
    """Offer the cards to discard, unless none is owed or the whole hand must go."""
    if table.task.owed >= player.hand.size:
        while player.hand.size > 0:
            discard(table, player, player.hand.cards[0], event)
        table.task.owed = 0
    if table.task.owed > 0:
        offer_each(table, move, player.hand)
    return table.task.owed > 0


def step_discard(table: Table, player: Player) -> None:
    """Discard the cards owed, one pick each."""
    if not offer_owed(table, player, Move.DISCARD, Event.DISCARDED):
        table.step = table.task.then


def pick_owed(table: Table, player: Player, card: int, event: int) -> None:
    """Discard one of the cards owed."""
    discard(table, player, card, event)
    table.task.owed -= 1


def _can_spare(table: Table, player: Player, world: int) -> bool:
    """Whether the rest of the price, and any card being placed, can do without a world's good."""
    price = slot_power(table, player, table.task.slot).price
    rest = Means()
    count_means(table, player, rest, player.hand.size - price.cards)
    if not face(table.rules, world).discards_itself:
        add_goods(table, rest, world, -1)
    if not deduct_goods(price.goods, table.task.spent + 1, rest):
        return False
    placing = table.task.then in (Step.DISCOUNT, Step.MILITARY)
    return not placing or can_finish(table, player, rest)


@seldom
def step_spend_good(table: Table, player: Player) -> None:
    """Choose the next good of a price."""
    kinds = kind_wanted(slot_power(table, player, table.task.slot).price.goods, table.task.spent)
    for world in player.tableau.cards[: player.tableau.size]:
        if table.spots[world].good != NO_CARD and good_kinds(table.rules, world) & kinds:
            offer_if(table, Move.SPEND, world, _can_spare(table, player, world))


@seldom
def pick_spend_good(table: Table, player: Player, world: int) -> None:
    """Discard that good. Any cards of the price come after the last."""
    discard_good(table, player, world, Event.SPENT_GOOD)
    price = slot_power(table, player, table.task.slot).price
    table.task.spent += 1
    if table.task.spent == price.goods.size:
        table.task.spent = 0
        ask_discards(table, price.cards, table.task.then)
