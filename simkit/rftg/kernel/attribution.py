"""For the ledger: each source's part in a number that several add up to.

The rules' own part comes first, then any bonus, then each power in the order of the tableau. So
where only some of the number counts, as with a cost that cannot go below 0, the last get nothing.
"""

from simkit.core.compiling.native import ref, traced
from simkit.core.kernel.ledger import Shares, add_shares, begin_shares
from simkit.rftg.kernel.costs import (
    DEVELOP_BONUS,
    cost_before_bonus,
    cost_of,
    shortfall_of,
    timing_of,
)
from simkit.rftg.kernel.ledger import (
    Rule,
    Verb,
    because,
    enter_from,
    is_traced,
    ledger_of,
    source_of,
)
from simkit.rftg.kernel.parts import Effect, Flag, Timing
from simkit.rftg.kernel.powers import sum_amounts, sum_fitting, sum_fitting_as
from simkit.rftg.kernel.rules import NO_POWER, face, fits_as, kinds_of
from simkit.rftg.kernel.table import (
    NO_SLOT,
    Player,
    Table,
    amount_of,
    chose_phase,
    power_at,
    slot_power,
)


def _new_shares(table: Table, player: Player, rest: int) -> Shares:
    shares = ref(ledger_of(table).shares[player.seat])
    begin_shares(shares, rest)
    return shares


@traced
def share_exploring(table: Table, player: Player, effect: int, plain: int, chosen: int) -> None:
    """The cards to see or to keep: `plain` with no action of one's own, and `chosen` with it."""
    if is_traced(table):
        shares = _new_shares(table, player, Rule.EXPLORE)
        powers = sum_amounts(table, player, Timing.EXPLORE, effect)
        add_shares(shares, Rule.EXPLORE, plain - powers)
        add_shares(shares, Rule.EXPLORE_BONUS, chosen - plain)
        for slot in range(player.first_slot[Timing.EXPLORE], player.first_slot[Timing.DEVELOP]):
            power = slot_power(table, player, slot)
            if power.effect == effect:
                add_shares(shares, source_of(power), amount_of(table, player, slot))


@traced
def share_sale(table: Table, player: Player, kind: int, price: int, prestige: int) -> None:
    """The cards for the good being sold. `prestige` are those of the prestige bonus."""
    if not is_traced(table):
        return
    task = table.task
    by_bonus, sale = task.slot == NO_SLOT, slot_power(table, player, max(0, task.slot))
    seller = Rule.TRADE_BONUS if by_bonus else source_of(sale)
    with_powers = by_bonus or sale.flags & Flag.TRADE_POWERS != 0
    shares = _new_shares(table, player, seller)
    add_shares(shares, seller, price)
    add_shares(shares, Rule.PRESTIGE_BONUS, prestige if by_bonus else 0)
    for slot in range(player.first_slot[Timing.TRADE], player.first_slot[Timing.CONSUME]):
        power = slot_power(table, player, slot)
        applies = with_powers and power.effect == Effect.TRADE_MORE and power.kinds & kind != 0
        if applies and (power.flags & Flag.HERE == 0 or power.card == task.world):
            add_shares(shares, source_of(power), amount_of(table, player, slot))


def _discount(table: Table, player: Player, source: int, amount: int, cost: int) -> int:
    """Returns what is left of the cost."""
    enter_from(table, source, Verb.DISCOUNTED, player.seat, player.placing, min(amount, cost))
    return cost - min(amount, cost)


def _kinds_priced(table: Table, player: Player) -> int:
    """A wild world is of the kind that gives the most."""
    card, timing, kind = player.placing, timing_of(table, player.placing), 1
    if not face(table.rules, card).wild:
        return kinds_of(table.rules, card)
    best = sum_fitting(table, player, timing, Effect.DISCOUNT, card)
    while sum_fitting_as(table, player, timing, Effect.DISCOUNT, card, kind) != best:
        kind <<= 1
    return kind


def _discount_by_powers(table: Table, player: Player, sign: int, cost: int) -> int:
    """Those that lower the cost, or with a sign of -1 those that raise it."""
    timing, kinds = timing_of(table, player.placing), _kinds_priced(table, player)
    method = power_at(table, table.task.method)
    if sign * method.amount < 0:
        cost = _discount(table, player, source_of(method), -method.amount, cost)
    for slot in range(player.first_slot[timing], player.first_slot[timing + 1]):
        power, amount = slot_power(table, player, slot), amount_of(table, player, slot)
        fitting = fits_as(power.subject, face(table.rules, player.placing), kinds)
        if power.effect == Effect.DISCOUNT and fitting and sign * amount > 0:
            cost = _discount(table, player, source_of(power), amount, cost)
    return cost


@traced
def enter_discounts(table: Table, player: Player) -> None:
    """Those that always apply, to a card that is to be paid for."""
    if table.task.by_force or not is_traced(table):
        return
    card, method = player.placing, table.task.method
    bonus = cost_before_bonus(table, player, card, method) - cost_of(table, player, card, method)
    developing = timing_of(table, card) == Timing.DEVELOP and chose_phase(table, player)
    own = min(bonus, DEVELOP_BONUS) if developing else 0
    cost = _discount_by_powers(table, player, -1, face(table.rules, card).cost)
    cost = _discount(table, player, Rule.DEVELOP_BONUS, own, cost)
    cost = _discount(table, player, Rule.PRESTIGE_BONUS, bonus - own, cost)
    _discount_by_powers(table, player, 1, cost)


@traced
def enter_optional_discount(table: Table, player: Player, slot: int) -> None:
    """Before it is taken off the cost."""
    source, amount = source_of(slot_power(table, player, slot)), amount_of(table, player, slot)
    _discount(table, player, source, amount, max(0, shortfall_of(table, player)))


@traced
def enter_free_placing(table: Table, player: Player) -> None:
    """The power in use saves the whole cost."""
    cost = face(table.rules, player.placing).cost
    _discount(table, player, source_of(slot_power(table, player, table.task.slot)), cost, cost)


@traced
def because_of_method(table: Table) -> None:
    """The source of a placing is the way in which it was made."""
    if table.task.method != NO_POWER:
        because(table, source_of(power_at(table, table.task.method)))
    else:
        because(table, Rule.CONQUEST if table.task.by_force else Rule.PURCHASE)
