"""What optional powers ask for: whether a player can pay, and the picks that pay it."""

from typing import Annotated

from simkit.core.compiling.native import Key, Record, bit64, copy_into
from simkit.rftg.kernel.journal import Event
from simkit.rftg.kernel.moves import discard, discard_from_tableau, discard_good
from simkit.rftg.kernel.options import Move, offer, offer_each
from simkit.rftg.kernel.prestige import prestige_leaders
from simkit.rftg.kernel.rules import (
    FREE,
    KINDS,
    NO_CARD,
    Power,
    Price,
    face,
    fits,
    kind_index,
    kinds_of,
)
from simkit.rftg.kernel.supply import note
from simkit.rftg.kernel.table import Player, Step, Table, has_effect, owns, slot_power


class Means(Record):
    """What a player could still pay with, as a plan spends it."""

    discarded: Key  # a bit for each place in `Player.active_tableau`
    hand: int
    prestige: int
    wild_goods: int
    goods: Annotated[list[int], KINDS]


def count_means(table: Table, player: Player, means: Means, hand: int) -> None:
    """Fill in fresh `means`. A good on a world that can discard itself is not relied on."""
    means.hand = hand
    means.prestige = min(player.prestige, FREE)
    if player.spends_goods:
        for world in player.tableau.cards[: player.tableau.size]:
            printed = face(table.rules, world)
            if table.spots[world].good == NO_CARD or printed.discards_itself:
                continue
            if printed.wild:
                means.wild_goods += 1
            else:
                means.goods[kind_index(kinds_of(table.rules, world))] += 1


def _place_bit(player: Player, card: int) -> Key:
    place = 0
    while player.active_tableau.cards[place] != card:
        place += 1
    return bit64(place)


def deduct(table: Table, player: Player, power: Power, means: Means) -> bool:
    """Take a power's price out of `means`, if it is there. Wild goods go last."""
    if power.price == Price.THIS_CARD:
        if not owns(table, player, power.card) or means.discarded & _place_bit(player, power.card):
            return False
        means.discarded |= _place_bit(player, power.card)
    elif power.price == Price.HAND:
        if means.hand < power.price_amount:
            return False
        means.hand -= power.price_amount
    elif power.price == Price.PRESTIGE:
        if means.prestige < power.price_amount:
            return False
        means.prestige -= power.price_amount
    elif power.price == Price.GOOD:
        if means.goods[kind_index(power.price_kind)] > 0:
            means.goods[kind_index(power.price_kind)] -= 1
        elif means.wild_goods > 0:
            means.wild_goods -= 1
        else:
            return False
    return True


def can_use(table: Table, player: Player, slot: int, means: Means, rest: Means) -> bool:
    """Whether a power is unused and affordable. `rest` becomes what would be left."""
    if player.uses_left[slot] == 0:
        return False
    copy_into(rest, means)
    return deduct(table, player, slot_power(table, player, slot), rest)


def can_use_now(table: Table, player: Player, slot: int) -> bool:
    """The same, when nothing has to be kept back."""
    means = Means()
    count_means(table, player, means, player.hand.size)
    return player.uses_left[slot] > 0 and deduct(
        table, player, slot_power(table, player, slot), means
    )


def most_from_optional_powers(
    table: Table, player: Player, timing: int, effect: int, card: int, means: Means
) -> int:
    """The most that optional discounts or temporary Military could add for a card.

    Every such price is one unit of something, so taking the largest amounts first is best.
    """
    if not has_effect(player, effect):
        return 0
    left = Means()
    copy_into(left, means)
    total, amount = 0, FREE
    while amount > 0:
        next_amount = 0
        for slot in range(player.first_slot[timing], player.first_slot[timing + 1]):
            power = slot_power(table, player, slot)
            if power.effect != effect or not fits(table.rules, power.subject, card):
                continue
            if power.amount < amount:
                next_amount = max(next_amount, power.amount)
            elif power.amount == amount:
                for _ in range(player.uses_left[slot]):
                    if deduct(table, player, power, left):
                        total += amount
        amount = next_amount
    return total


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


def invoke_and_pay(table: Table, player: Player, slot: int, then: int) -> None:
    """Start using a power, have its price paid, and go on with step `then`."""
    invoke(table, player, slot)
    power = slot_power(table, player, slot)
    ask_discards(table, power.price_amount if power.price == Price.HAND else 0, then)
    if power.price == Price.THIS_CARD:
        discard_from_tableau(table, player, power.card)
    elif power.price == Price.PRESTIGE:
        player.prestige -= power.price_amount
        note(table, Event.PRESTIGE, player.seat, -power.price_amount, 0)
        if prestige_leaders(table) != 1 << player.seat:
            player.prestige_on_tile = False
    elif power.price == Price.GOOD:
        table.task.kinds = power.price_kind
        table.task.keep_wild = False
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


def step_spend_good(table: Table, player: Player) -> None:
    """Choose the good that pays for a power."""
    for world in player.tableau.cards[: player.tableau.size]:
        needed = table.task.keep_wild and face(table.rules, world).wild
        if (
            table.spots[world].good
            and kinds_of(table.rules, world) & table.task.kinds
            and not needed
        ):
            offer(table, Move.SPEND, world)


def pick_spend_good(table: Table, player: Player, world: int) -> None:
    """Discard that good."""
    discard_good(table, player, world, Event.SPENT_GOOD)
    table.step = table.task.then
