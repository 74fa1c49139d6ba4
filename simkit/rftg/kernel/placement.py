"""Choosing, revealing, paying for and placing a card: what Develop and Settle share.

Only options after which the card can still be placed are offered, so a payment never dead-ends.
"""

from simkit.rftg.kernel.attribution import (
    because_of_method,
    enter_discounts,
    enter_optional_discount,
)
from simkit.rftg.kernel.costs import (
    buy_military,
    can_develop,
    can_make_up,
    can_settle,
    can_settle_by,
    can_settle_plainly,
    has_methods,
    shortfall_of,
    timing_of,
)
from simkit.rftg.kernel.journal import Event
from simkit.rftg.kernel.ledger import Rule, because, because_of_effect
from simkit.rftg.kernel.means import Means, can_use, count_means
from simkit.rftg.kernel.moves import (
    add_good,
    draw,
    place_new,
    remove_card,
    save,
    select_cards,
)
from simkit.rftg.kernel.options import (
    Move,
    go_to,
    is_spare_copy,
    next_seat,
    offer,
    offer_each,
    offer_if,
    slot_of,
)
from simkit.rftg.kernel.parts import Effect, Timing, Trait, Trigger
from simkit.rftg.kernel.powers import find_power
from simkit.rftg.kernel.prices import invoke_and_pay, offer_owed
from simkit.rftg.kernel.rewards import reward
from simkit.rftg.kernel.rules import NO_CARD, NO_POWER, face, fits, has_trait, kinds_of
from simkit.rftg.kernel.supply import everyone, put
from simkit.rftg.kernel.table import (
    Phase,
    Pile,
    Player,
    Step,
    Table,
    Zone,
    amount_of,
    chose_phase,
    has_effect,
    owns,
    player_at,
    power_at,
    slot_power,
)
from simkit.rftg.kernel.triggers import announce, arrive, go_on


def is_settling(table: Table) -> bool:
    """Whether this is a Settle phase, given that it is a Develop or a Settle phase."""
    return table.phase >= Phase.SETTLE


def power_step(table: Table, player: Player) -> int:
    """The step for the powers that a player may use after placing a card, or placing none."""
    if is_settling(table):
        return Step.SETTLE_POWER
    more = has_effect(player, Effect.EXTRA_CARD) or has_effect(player, Effect.FREE_CARD)
    return Step.DEVELOP_POWER if more else Step.NEXT_PLACEMENT


def step_choose_card(table: Table, player: Player) -> None:
    """Put down any card in hand that can be placed in this phase, face down, or none."""
    means = Means()
    count_means(table, player, means, player.hand.size - 1)
    card_type = Trait.WORLD if is_settling(table) else Trait.DEVELOPMENT
    candidates = Pile()
    select_cards(table, candidates, player.hand, card_type)
    for card in candidates.cards[: candidates.size]:
        if is_settling(table):
            legal = can_settle(table, player, card, means, False)
        else:
            legal = can_develop(table, player, card, means)
        offer_if(table, Move.PLACE, card, not is_spare_copy(table, card) and legal)
    offer(table, Move.PASS, NO_CARD)


def pick_choose_card(table: Table, player: Player, card: int) -> None:
    """The card stays in the hand, unseen, until all have chosen."""
    player.placing = card
    next_seat(table, table.step, Step.REVEAL_PLACEMENTS)


def reveal(table: Table, player: Player) -> None:
    """Turn the chosen card face up."""
    remove_card(player.hand, player.placing)
    put(table, player.placing, Zone.PLACING, player.seat, everyone(table))


def step_reveal_placements(table: Table) -> None:
    """All reveal at once, then pay in timing order."""
    for seat in range(table.rules.players):
        if table.players[seat].placing != NO_CARD:
            reveal(table, player_at(table, seat))
    table.task.conquest_only = False
    go_to(table, Step.METHOD, 0)


def step_method(table: Table, player: Player) -> None:
    """Choose between paying and conquering, where powers allow both."""
    world, task = player.placing, table.task
    if world == NO_CARD:
        table.step = power_step(table, player)
        if table.step == Step.NEXT_PLACEMENT:
            step_next_placement(table)
        return
    plain = Move.CONQUER if has_trait(table.rules, world, Trait.MILITARY) else Move.BUY
    if not is_settling(table) or not has_methods(player):
        pick_method(table, player, plain, NO_POWER)
        if plain == Move.BUY:
            step_discount(table, player)
        else:
            step_military(table, player)
        return
    means = Means()
    count_means(table, player, means, player.hand.size)
    if can_settle_plainly(table, player, world, means, task.conquest_only):
        offer(table, plain, NO_POWER)
    for slot in range(player.first_slot[Timing.SETTLE], player.first_slot[Timing.TRADE]):
        if can_settle_by(table, player, world, slot, means, task.conquest_only):
            offer(table, Move.USE, player.powers[slot])


def pick_method(table: Table, player: Player, move: int, method: int) -> None:
    """Go on to the discounts or to the Military."""
    task = table.task
    task.method = method
    task.discount = 0
    task.by_force = (
        move == Move.CONQUER or power_at(table, method).effect == Effect.CONQUER_PEACEFUL
    )
    table.step = Step.MILITARY if task.by_force else Step.DISCOUNT
    enter_discounts(table, player)
    if method != NO_POWER:
        invoke_and_pay(table, player, slot_of(player, method), table.step)


def _can_finish_after(table: Table, player: Player, slot: int, rest: Means) -> bool:
    """Whether the card can be placed with `rest` after one more use of a power."""
    shortfall = shortfall_of(table, player) - amount_of(table, player, slot)
    player.uses_left[slot] -= 1
    possible = can_make_up(table, player, shortfall, rest)
    player.uses_left[slot] += 1
    return possible


def _offer_optional_powers(table: Table, player: Player, effect: int) -> None:
    if not has_effect(player, effect):
        return
    means = Means()
    rest = Means()
    count_means(table, player, means, player.hand.size)
    timing = timing_of(table, player.placing)
    for slot in range(player.first_slot[timing], player.first_slot[timing + 1]):
        power = slot_power(table, player, slot)
        if (
            power.effect == effect
            and fits(table.rules, power.subject, player.placing)
            and can_use(table, player, slot, means, rest)
            and _can_finish_after(table, player, slot, rest)
        ):
            offer(table, Move.USE, player.powers[slot])


def pick_optional_power(table: Table, player: Player, number: int) -> None:
    """Use an optional discount or temporary Military towards the revealed card."""
    slot = slot_of(player, number)
    if table.task.by_force:
        buy_military(table, player, slot)
    else:
        enter_optional_discount(table, player, slot)
        table.task.discount += amount_of(table, player, slot)
    invoke_and_pay(table, player, slot, table.step)


def step_military(table: Table, player: Player) -> None:
    """Add temporary Military until it equals the defense."""
    if shortfall_of(table, player) <= 0:
        step_place(table, player)
    else:
        _offer_optional_powers(table, player, Effect.TEMPORARY_MILITARY)


def step_discount(table: Table, player: Player) -> None:
    """Use optional discounts, or go on to pay."""
    _offer_optional_powers(table, player, Effect.PRICED_DISCOUNT)
    shortfall = shortfall_of(table, player)
    if shortfall <= player.hand.size and table.option_count == 0:
        _fix_price(table, player, shortfall)
    elif shortfall <= player.hand.size:
        offer(table, Move.BUY, NO_POWER)


def _saving_world(table: Table, player: Player) -> int:
    number = find_power(table, player, timing_of(table, player.placing), Effect.SAVE_PAYMENT)
    world = power_at(table, number).card
    return world if number != NO_POWER and owns(table, player, world) else NO_CARD


def _fix_price(table: Table, player: Player, cost: int) -> None:
    """Powers cannot reduce it below 0."""
    table.task.owed = max(0, cost)
    saves = table.task.owed > 0 and _saving_world(table, player) != NO_CARD
    table.step = Step.SAVE if saves else Step.PAY


def pick_buy(table: Table, player: Player) -> None:
    """Use no more discounts."""
    _fix_price(table, player, shortfall_of(table, player))


def step_save(table: Table, player: Player) -> None:
    """Choose the card of the payment that is saved."""
    offer_each(table, Move.SAVE, player.hand)


def pick_save(table: Table, player: Player, card: int) -> None:
    """The saved card counts towards the payment."""
    save(table, player, card, _saving_world(table, player))
    table.task.owed -= 1
    table.step = Step.PAY


def step_pay(table: Table, player: Player) -> None:
    """Pay, one pick for each card."""
    if not offer_owed(table, player, Move.PAY, Event.PAID):
        step_place(table, player)


def after_placing(table: Table, player: Player, card: int, triggers: int, then: int) -> None:
    """Apply the powers that follow a placement, and any that follow the way it was made."""
    announce(table, player, Trigger.PLACING | triggers, card, kinds_of(table.rules, card))
    go_on(table, player, then)


def give_first_good(table: Table, player: Player, world: int) -> None:
    """A power may put a good on a production world as it is placed."""
    if (
        has_effect(player, Effect.GOOD_AFTER)
        and has_trait(table.rules, world, Trait.PRODUCTION)
        and table.spots[world].good == NO_CARD
    ):
        because_of_effect(table, player, Effect.GOOD_AFTER)
        add_good(table, player, world)


def step_place(table: Table, player: Player) -> None:
    """The card joins the tableau. Its own powers for that moment come before any other."""
    card = player.placing
    player.placing = NO_CARD
    table.task.conquest_only = player.left_over = False
    because_of_method(table)
    place_new(table, player, card)
    give_first_good(table, player, card)
    if face(table.rules, card).arrives:
        table.task.world = card
        arrive(table, player, card, Trigger.ARRIVAL, table.task.by_force)
        go_on(table, player, Step.PLACED)
    else:
        step_placed(table, player, card)


def step_placed(table: Table, player: Player, card: int) -> None:
    """Only the world of a player's own Settle action earns the bonus."""
    if not is_settling(table):
        player.developments_placed += 1
        after_placing(table, player, card, Trigger.NONE, power_step(table, player))
        return
    method, triggers = power_at(table, table.task.method), Trigger.NONE
    if table.task.method != NO_POWER:
        reward(table, player, method, 1)
    if player.settle_actions == 0 and method.effect != Effect.FREE_CARD:
        player.conquered = card if table.task.by_force else NO_CARD
        because(table, Rule.SETTLE_BONUS)
        draw(table, player, chose_phase(table, player))
    player.settle_actions += 1
    player.worlds_placed += 1
    if table.task.by_force:
        triggers = Trigger.CONQUERING
    elif method.effect == Effect.PAY_FOR_MILITARY:
        triggers = Trigger.PAYING
    after_placing(table, player, card, triggers, Step.SETTLE_POWER)


def step_next_placement(table: Table) -> None:
    """Takeovers are resolved once everyone has paid."""
    next_seat(table, Step.METHOD, Step.STOP_TAKEOVER if table.takeover_count else Step.END_PHASE)
