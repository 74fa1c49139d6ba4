"""What a player could pay for optional powers with, and the most that those could then add."""

from typing import Annotated

from simkit.core.compiling.native import Key, Record, Wide, bit64, copy_into, seldom
from simkit.rftg.kernel.parts import ANY_KIND, KINDS, NO_BOUND, Basket, Effect, Power
from simkit.rftg.kernel.rules import face, fits, good_kinds, kind_index
from simkit.rftg.kernel.table import (
    WILD,
    Player,
    Table,
    amount_of,
    goods_on,
    has_effect,
    slot_power,
)

MAX_HAGGLES = 6
MAX_COMBINATIONS = 1 << MAX_HAGGLES


class Means(Record):
    """What a player could still pay with, as a plan spends it."""

    discarded: Key  # a bit for each place in the tableau
    chips: Wide
    prestige: Wide
    hand: int
    all_goods: int
    wild_goods: int
    goods: Annotated[list[int], KINDS]


class _Haggles(Record):
    """Powers whose prices are not `single`, and how often each could be used by itself."""

    size: int
    combinations: int
    slots: Annotated[list[int], MAX_HAGGLES]
    uses: Annotated[list[int], MAX_HAGGLES]


def add_goods(table: Table, means: Means, world: int, count: int) -> None:
    """Count some of a world's goods in, or out."""
    means.all_goods += count
    if face(table.rules, world).wild:
        means.wild_goods += count
    else:
        means.goods[kind_index(good_kinds(table.rules, world))] += count


def count_stock(player: Player, means: Means) -> None:
    """Count in all of a player's goods."""
    means.all_goods, means.wild_goods = player.goods, player.stock[WILD]
    for index in range(KINDS):
        means.goods[index] = player.stock[index]


def count_means(table: Table, player: Player, means: Means, hand: int) -> None:
    """Fill in fresh `means`. A good on a world that can discard itself is not relied on."""
    means.hand, means.chips, means.prestige = hand, player.chips, player.prestige
    if player.spends_goods:
        count_stock(player, means)
        for world in player.tableau.cards[: player.tableau.size]:
            if face(table.rules, world).discards_itself:
                add_goods(table, means, world, -goods_on(table, world))


def kind_wanted(basket: Basket, place: int) -> int:
    """The goods of a basket are given in the order of the kinds, and those of any kind last."""
    for index in range(KINDS):
        place -= basket.named[index]
        if place < 0:
            return 1 << index
    return ANY_KIND


def deduct_goods(basket: Basket, given: int, means: Means) -> bool:
    """Take the rest of a basket out of `means`, if it is there. Wild goods go last."""
    for place in range(given, basket.size):
        kind = kind_wanted(basket, place)
        means.all_goods -= 1
        if kind != ANY_KIND and means.goods[kind_index(kind)] > 0:
            means.goods[kind_index(kind)] -= 1
        elif kind != ANY_KIND:
            means.wild_goods -= 1
    return means.all_goods >= 0 and means.wild_goods >= 0


def _deduct_card(player: Player, card: int, means: Means) -> bool:
    for place in range(player.tableau.size):
        if player.tableau.cards[place] == card and not means.discarded & bit64(place):
            means.discarded |= bit64(place)
            return True
    return False


def deduct(player: Player, power: Power, means: Means) -> bool:
    """Take a power's price out of `means`. If it is not there, they are of no further use."""
    price = power.price
    if not price.asked:
        return True
    means.hand -= price.cards
    means.chips -= price.chips
    means.prestige -= price.prestige
    return (
        (price.cards == 0 or means.hand >= 0)
        and means.chips >= 0
        and means.prestige >= 0
        and (not price.this_card or _deduct_card(player, power.card, means))
        and deduct_goods(price.goods, 0, means)
    )


def can_use(table: Table, player: Player, slot: int, means: Means, rest: Means) -> bool:
    """Whether a power is unused and affordable. `rest` becomes what would be left."""
    if player.uses_left[slot] == 0:
        return False
    copy_into(rest, means)
    return deduct(player, slot_power(table, player, slot), rest)


def can_use_now(table: Table, player: Player, slot: int) -> bool:
    """The same, when nothing has to be kept back."""
    means = Means()
    count_means(table, player, means, player.hand.size)
    return player.uses_left[slot] > 0 and deduct(player, slot_power(table, player, slot), means)


def _use_all(player: Player, power: Power, most: int, means: Means) -> int:
    """Use a power as often as `means` allow, and return how often."""
    rest = Means()
    copy_into(rest, means)
    for uses in range(most):
        if not deduct(player, power, rest):
            return uses
        copy_into(means, rest)
    return most


def _most_at_single_prices(
    table: Table, player: Player, timing: int, effect: int, card: int, left: Means
) -> int:
    """Each price is one unit of something, so taking the largest amounts first is best."""
    total, amount = 0, NO_BOUND
    while amount > 0:
        next_amount = 0
        for slot in range(player.first_slot[timing], player.first_slot[timing + 1]):
            power = slot_power(table, player, slot)
            if power.effect != effect or not power.price.single:
                continue
            own = amount_of(table, player, slot) * fits(table.rules, power.subject, card)
            if own < amount:
                next_amount = max(next_amount, own)
            elif own == amount:
                total += amount * _use_all(player, power, player.uses_left[slot], left)
        amount = next_amount
    return total


@seldom
def _find_haggles(
    table: Table,
    player: Player,
    timing: int,
    effect: int,
    card: int,
    means: Means,
    haggles: _Haggles,
) -> None:
    """As many as can be tried in every combination.

    Paying for one never pushes another out of this list, so a plan that was found is found again.
    """
    left = Means()
    haggles.combinations = 1
    for slot in range(player.first_slot[timing], player.first_slot[timing + 1]):
        power = slot_power(table, player, slot)
        if power.effect != effect or power.price.single:
            continue
        copy_into(left, means)
        uses = _use_all(player, power, player.uses_left[slot], left)
        if uses > 0 and fits(table.rules, power.subject, card):
            if haggles.combinations * (uses + 1) > MAX_COMBINATIONS:
                return
            haggles.slots[haggles.size], haggles.uses[haggles.size] = slot, uses
            haggles.size += 1
            haggles.combinations *= uses + 1


@seldom
def _most_at_any_prices(
    table: Table, player: Player, timing: int, effect: int, card: int, means: Means
) -> int:
    left = Means()
    haggles = _Haggles()
    if player.haggles:
        _find_haggles(table, player, timing, effect, card, means, haggles)
    best = 0
    for combination in range(max(1, haggles.combinations)):
        copy_into(left, means)
        total, digits = 0, combination
        for index in range(haggles.size):
            slot, choices = haggles.slots[index], haggles.uses[index] + 1
            uses = _use_all(player, slot_power(table, player, slot), digits % choices, left)
            total += uses * amount_of(table, player, slot)
            digits //= choices
        total += _most_at_single_prices(table, player, timing, effect, card, left)
        lost = means.hand - left.hand if effect == Effect.PRICED_DISCOUNT else 0
        best = max(best, total - lost)
    return best


def most_from_optional_powers(
    table: Table, player: Player, timing: int, effect: int, card: int, means: Means
) -> int:
    """The most that optional discounts or temporary Military could add for a card.

    A discount that is paid for in cards counts for that much less.
    """
    if not has_effect(player, effect):
        return 0
    return _most_at_any_prices(table, player, timing, effect, card, means)
