"""IV: Consume.

What a power can take is worked out again after each power. The owner of a wild good can change its
kind at any time, so a power that needs a certain kind may take that good but never has to.
"""

from simkit.core.compiling.native import Record, seldom
from simkit.rftg.kernel.gambling import can_ante
from simkit.rftg.kernel.journal import Event
from simkit.rftg.kernel.means import (
    Means,
    add_goods,
    can_use_now,
    count_stock,
    deduct_goods,
    kind_wanted,
)
from simkit.rftg.kernel.moves import discard, discard_good
from simkit.rftg.kernel.options import Move, next_seat, offer, offer_each, offer_if, slot_of
from simkit.rftg.kernel.parts import ANY_KIND, KINDS, Effect, Flag, Power, Timing, Trigger
from simkit.rftg.kernel.prices import invoke_and_pay
from simkit.rftg.kernel.rewards import reward
from simkit.rftg.kernel.rules import MAX_DECK, NO_CARD, face, good_kinds
from simkit.rftg.kernel.table import (
    WILD,
    Player,
    Step,
    Table,
    owns,
    power_at,
    scale_of,
    slot_power,
)
from simkit.rftg.kernel.triggers import announce, go_on


class Consumable(Record):
    """The goods that one power could take."""

    choices: int  # goods to choose from
    most: int  # that it could take
    least: int  # that it must take, if it takes all it can


def can_take(table: Table, power: Power, world: int, kinds_taken: int) -> bool:
    """Whether a power can consume a world's good, having taken goods of `kinds_taken`."""
    kinds = good_kinds(table.rules, world) & power.kinds
    has_good = table.spots[world].good != NO_CARD and kinds != 0
    if power.flags & Flag.DIFFERENT:
        is_new_kind = face(table.rules, world).wild or kinds & kinds_taken == 0
        return has_good and is_new_kind
    return has_good and (power.flags & Flag.HERE == 0 or power.card == world)


def count_consumable(
    table: Table, player: Player, power: Power, taken: int, goods: Consumable
) -> None:
    """Count the goods that a power could still take."""
    choices, wild, kinds = player.stock[WILD], player.stock[WILD], 0
    allowed = power.kinds & ~taken if power.flags & Flag.DIFFERENT else power.kinds
    for index in range(KINDS):
        held = player.stock[index] * ((allowed >> index) & 1)
        choices += held
        kinds += held > 0
    if power.flags & Flag.HERE:
        choices = table.spots[power.card].good != NO_CARD and owns(table, player, power.card)
    goods.choices = choices
    if power.flags & Flag.DIFFERENT:
        goods.most = min(KINDS, kinds + wild)
        goods.least = max(kinds, min(1, wild))
    else:
        goods.most = choices
        goods.least = choices if power.kinds == ANY_KIND else choices - wild


@seldom
def _can_fill_basket(
    table: Table, player: Player, power: Power, given: int, without: int, tame: bool
) -> bool:
    """Whether the player has the rest of a power's goods, besides one on the world `without`.

    If `tame`, a wild good is of no named kind.
    """
    means = Means()
    count_stock(player, means)
    if without != NO_CARD:
        add_goods(table, means, without, -1)
    if tame:
        means.wild_goods = 0
    return deduct_goods(power.goods, given, means)


def takes_goods(power: Power) -> bool:
    """Whether a power consumes goods."""
    return power.effect in (
        Effect.CONSUME_EXACTLY,
        Effect.CONSUME_UP_TO,
        Effect.CONSUME_ALL,
        Effect.SELL,
    )


def is_free_gain(power: Power) -> bool:
    """Whether a consume power takes no goods, and must be used."""
    return power.effect in (Effect.GAIN, Effect.DRAW_IF_LUCKY) and not power.flags & Flag.MAY


def _is_usable_without_goods(table: Table, player: Player, slot: int) -> bool:
    effect = slot_power(table, player, slot).effect
    if effect == Effect.ANTE:
        for card in player.hand.cards[: player.hand.size]:
            if can_ante(table, card):
                return True
        return False
    if effect == Effect.DISCARD_UP_TO:
        return player.hand.size > 0
    return can_use_now(table, player, slot)


def step_consume(table: Table, player: Player) -> None:
    """Choose the next power. A player may stop only when every usable one says "may"."""
    goods = Consumable()
    must_go_on = False
    for slot in range(player.first_slot[Timing.CONSUME], player.first_slot[Timing.PRODUCE]):
        power = slot_power(table, player, slot)
        if player.uses_left[slot] == 0 or power.trigger:
            continue
        if takes_goods(power):
            if player.goods == 0:
                continue
            count_consumable(table, player, power, 0, goods)
            needed = power.amount if power.effect == Effect.CONSUME_EXACTLY else 1
            usable, mandatory = goods.most >= needed, goods.least >= needed
            if power.goods.size > 0:
                usable = _can_fill_basket(table, player, power, 0, NO_CARD, False)
                mandatory = _can_fill_basket(table, player, power, 0, NO_CARD, True)
        else:
            usable = _is_usable_without_goods(table, player, slot)
            mandatory = is_free_gain(power)
        offer_if(table, Move.USE, player.powers[slot], usable)
        must_go_on = must_go_on or mandatory
    if not must_go_on and table.option_count == 0:
        pick_consume(table, player, Move.PASS, 0)
    elif not must_go_on:
        offer(table, Move.PASS, 0)


def pick_consume(table: Table, player: Player, move: int, number: int) -> None:
    """Start a power, which nothing can then interrupt."""
    if move == Move.PASS:
        next_seat(table, Step.TRADE, Step.END_PHASE)
        return
    power = power_at(table, number)
    then = Step.CARRY_OUT
    if takes_goods(power):
        then = Step.CONSUME_GOOD
    elif power.effect == Effect.DISCARD_UP_TO:
        then = Step.CONSUME_CARD
    elif power.effect == Effect.DRAW_IF_LUCKY:
        then = Step.NUMBER
    elif power.effect == Effect.ANTE:
        then = Step.ANTE
    invoke_and_pay(table, player, slot_of(player, number), then)
    table.task.count = 0
    table.task.kinds = 0
    if power.flags & Flag.DIFFERENT:
        goods = Consumable()
        count_consumable(table, player, power, 0, goods)
        table.task.owed = goods.least


def goods_limit(power: Power) -> int:
    """The most goods that a power takes."""
    return MAX_DECK if power.effect == Effect.CONSUME_ALL else power.amount


def pick_consume_good(table: Table, player: Player, world: int) -> None:
    """Discard a world's good, or stop with `NO_CARD`. A wild good is of the kind asked for."""
    if world == NO_CARD:
        table.step = Step.CONSUMED
        return
    power = slot_power(table, player, table.task.slot)
    wanted = kind_wanted(power.goods, table.task.count) if power.goods.size > 0 else power.kinds
    discard_good(table, player, world, Event.SPENT_GOOD)
    table.task.count += 1
    if not face(table.rules, world).wild:
        table.task.kinds |= good_kinds(table.rules, world)
    announce(table, player, Trigger.CONSUMING, world, good_kinds(table.rules, world) & wanted)


@seldom
def _offer_basket(table: Table, player: Player, power: Power) -> None:
    given = table.task.count
    for world in player.tableau.cards[: player.tableau.size]:
        right_kind = good_kinds(table.rules, world) & kind_wanted(power.goods, given) != 0
        if table.spots[world].good != NO_CARD and right_kind:
            enough = _can_fill_basket(table, player, power, given + 1, world, False)
            offer_if(table, Move.SPEND, world, enough)


def step_consume_good(table: Table, player: Player) -> None:
    """Choose the goods. An "up to" power takes as many as it can."""
    task = table.task
    power = slot_power(table, player, task.slot)
    goods = Consumable()
    room = goods_limit(power) - task.count
    if room > 0 and power.goods.size > 0:
        _offer_basket(table, player, power)
        return
    if room > 0:
        count_consumable(table, player, power, task.kinds, goods)
    if goods.most == 0:
        step_consumed(table, player)
        return
    satisfied = task.count >= task.owed if power.flags & Flag.DIFFERENT else goods.least == 0
    may_stop = power.effect == Effect.CONSUME_UP_TO and task.count > 0 and satisfied
    no_choice = not may_stop and goods.least == goods.choices <= room
    move = Move.SELL if power.effect == Effect.SELL else Move.SPEND
    for world in player.tableau.cards[: player.tableau.size]:
        offer_if(table, move, world, can_take(table, power, world, task.kinds))
    if no_choice:
        table.option_count = 1
    elif may_stop:
        offer(table, Move.PASS, NO_CARD)


def step_consume_card(table: Table, player: Player) -> None:
    """Discard cards from the hand. This power need not be used fully."""
    if table.task.count < slot_power(table, player, table.task.slot).amount:
        offer_each(table, Move.DISCARD, player.hand)
    if table.task.count > 0:
        offer(table, Move.PASS, NO_CARD)


def pick_consume_card(table: Table, player: Player, card: int) -> None:
    """Discard a card, or stop with `NO_CARD`."""
    if card == NO_CARD:
        table.step = Step.CONSUMED
    else:
        discard(table, player, card, Event.DISCARDED)
        table.task.count += 1


def times_rewarded(power: Power, count: int) -> int:
    """How often a power gives its reward for so many goods or cards."""
    if power.effect == Effect.CONSUME_EXACTLY:
        return 1
    return count - 1 if power.effect == Effect.CONSUME_ALL else count


def step_consumed(table: Table, player: Player) -> None:
    """Give the reward for the goods or cards discarded."""
    power = slot_power(table, player, table.task.slot)
    times = times_rewarded(power, table.task.count) * scale_of(table, player, table.task.slot)
    reward(table, player, power, times)
    go_on(table, player, Step.CONSUME)
