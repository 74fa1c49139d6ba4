"""The powers that a player may use after placing a card, or placing none. Most are for Settle."""

from simkit.core.compiling.native import seldom
from simkit.rftg.kernel.attribution import enter_free_placing
from simkit.rftg.kernel.costs import buy_military, can_develop, can_settle, has_built
from simkit.rftg.kernel.journal import Event
from simkit.rftg.kernel.ledger import Verb, enter
from simkit.rftg.kernel.means import Means, can_use, count_means
from simkit.rftg.kernel.moves import discard_from_tableau, flip, place_new, remove_card, to_hand
from simkit.rftg.kernel.options import Move, go_to, is_spare_copy, offer, slot_of
from simkit.rftg.kernel.parts import Effect, Flag, Power, Timing, Trait, Trigger
from simkit.rftg.kernel.placement import is_settling, power_step, reveal, step_next_placement
from simkit.rftg.kernel.powers import was_in_tableau
from simkit.rftg.kernel.prices import invoke_and_pay
from simkit.rftg.kernel.rewards import reward
from simkit.rftg.kernel.rules import NO_CARD, face, fits, has_trait, kinds_of
from simkit.rftg.kernel.supply import everyone, put
from simkit.rftg.kernel.table import (
    MAX_TABLEAU,
    Player,
    Step,
    Table,
    Zone,
    has_prestige_bonus,
    player_at,
    power_at,
    slot_power,
)
from simkit.rftg.kernel.takeovers import can_declare
from simkit.rftg.kernel.triggers import arrive, go_on, tell_rivals

PRESTIGE_MILITARY = 2


def begin_settle(table: Table) -> None:
    """Start the phase."""
    for seat in range(table.rules.players):
        player = player_at(table, seat)
        player.temporary_military += PRESTIGE_MILITARY if has_prestige_bonus(table, player) else 0
    go_to(table, Step.SETTLE, 0)


def _can_place_free(table: Table, player: Player, card: int) -> bool:
    """A military world needs a power that could pay for it."""
    if player.tableau.size == MAX_TABLEAU:
        return False
    if not is_settling(table):
        return has_trait(table.rules, card, Trait.DEVELOPMENT) and not has_built(
            table, player, card
        )
    for slot in range(player.first_slot[Timing.SETTLE], player.first_slot[Timing.TRADE]):
        power = slot_power(table, player, slot)
        pays = power.effect == Effect.PAY_FOR_MILITARY and not power.price.asked
        if pays and fits(table.rules, power.subject, card):
            return has_trait(table.rules, card, Trait.WORLD)
    return _is_peaceful_world(table, card)


def places_from_hand(power: Power) -> bool:
    """Whether a power lets its owner place one more card."""
    return power.effect in (Effect.EXTRA_CARD, Effect.EXTRA_CONQUEST, Effect.FREE_CARD)


def can_place_with(table: Table, player: Player, power: Power, card: int, means: Means) -> bool:
    """Whether such a power could place a card. `means` must leave out the card itself."""
    if not fits(table.rules, power.subject, card):
        return False
    if power.effect == Effect.FREE_CARD:
        return _can_place_free(table, player, card)
    if not is_settling(table):
        return can_develop(table, player, card, means)
    player.left_over = power.flags & Flag.LEFT_OVER != 0
    possible = can_settle(table, player, card, means, power.effect == Effect.EXTRA_CONQUEST)
    player.left_over = False
    return possible


@seldom
def _can_place_any(table: Table, player: Player, power: Power, means: Means) -> bool:
    means.hand -= 1
    for card in player.hand.cards[: player.hand.size if means.hand >= 0 else 0]:
        if can_place_with(table, player, power, card, means):
            return True
    return False


def _is_peaceful_world(table: Table, card: int) -> bool:
    return face(table.rules, card).traits & (Trait.WORLD | Trait.MILITARY) == Trait.WORLD


def can_replace(table: Table, old: int, new: int, most: int) -> bool:
    """Non-military worlds of one kind, gray being a kind, the new one costing 0 to `most` more."""
    old_kinds, new_kinds = kinds_of(table.rules, old), kinds_of(table.rules, new)
    return (
        _is_peaceful_world(table, old)
        and _is_peaceful_world(table, new)
        and (old_kinds == new_kinds or old_kinds & new_kinds != 0)
        and 0 <= face(table.rules, new).cost - face(table.rules, old).cost <= most
    )


def _is_replaceable(table: Table, player: Player, world: int, most: int) -> bool:
    if was_in_tableau(player, world):
        for card in player.hand.cards[: player.hand.size]:
            if can_replace(table, world, card, most):
                return True
    return False


def _is_usable(table: Table, player: Player, slot: int, rest: Means) -> bool:
    power = slot_power(table, player, slot)
    if power.effect == Effect.EXTRA_CARD:
        acted = player.settle_actions + player.developments_placed > 0
        return acted and _can_place_any(table, player, power, rest)
    if power.effect == Effect.EXTRA_CONQUEST:
        first = player.conquered if power.flags & Flag.LEFT_OVER else player.worlds_placed
        return first > 0 and _can_place_any(table, player, power, rest)
    if power.effect == Effect.FREE_CARD:
        return _can_place_any(table, player, power, rest)
    if power.effect == Effect.FLIP_WORLD:
        return player.settle_actions == 0 and player.tableau.size < MAX_TABLEAU
    if power.effect == Effect.TAKEOVER:
        return can_declare(table, player, power, rest)
    if power.effect == Effect.REPLACE:
        for world in player.tableau.cards[: player.tableau.size]:
            if _is_replaceable(table, player, world, power.amount):
                return True
    # Nothing says that temporary Military must be needed: discarding a card can delay the end.
    return power.effect == Effect.TEMPORARY_MILITARY


def step_further_power(table: Table, player: Player) -> None:
    """Use another optional power, or finish."""
    means = Means()
    rest = Means()
    count_means(table, player, means, player.hand.size)
    timing = Timing.SETTLE if is_settling(table) else Timing.DEVELOP
    for slot in range(player.first_slot[timing], player.first_slot[timing + 1]):
        if (
            slot_power(table, player, slot).flags & Flag.FURTHER
            and can_use(table, player, slot, means, rest)
            and _is_usable(table, player, slot, rest)
        ):
            offer(table, Move.USE, player.powers[slot])
    if table.option_count == 0:
        step_next_placement(table)
    else:
        offer(table, Move.PASS, 0)


def pick_further_power(table: Table, player: Player, move: int, number: int) -> None:
    """Pay for the power and go on to its picks."""
    if move == Move.PASS:
        table.step = Step.NEXT_PLACEMENT
        return
    power, slot = power_at(table, number), slot_of(player, number)
    then = Step.EXTRA_WORLD if is_settling(table) else Step.EXTRA_DEVELOPMENT
    if power.effect == Effect.TEMPORARY_MILITARY:
        buy_military(table, player, slot)
        then = Step.SETTLE_POWER
    elif power.effect == Effect.TAKEOVER:
        then = Step.TAKEOVER
    elif power.effect == Effect.REPLACE:
        then = Step.REPLACE
    table.task.conquest_only = power.effect == Effect.EXTRA_CONQUEST
    invoke_and_pay(table, player, slot, then)


def _place_free(table: Table, player: Player) -> None:
    enter_free_placing(table, player)
    table.task.method, table.task.by_force = player.powers[table.task.slot], False
    table.step = Step.PLACE


def _flip_world(table: Table, player: Player) -> None:
    """It is the player's Settle action. A non-military world is placed; any other card is kept."""
    card = flip(table, player)
    if _is_peaceful_world(table, card):
        player.placing = card
        enter(table, Verb.KEPT, player.seat, card, 1)
        put(table, card, Zone.PLACING, player.seat, everyone(table))
        _place_free(table, player)
        return
    if card != NO_CARD:
        to_hand(table, player, card, everyone(table), Event.KEPT)
    player.settle_actions += 1
    table.step = Step.SETTLE_POWER


@seldom
def step_extra_card(table: Table, player: Player) -> None:
    """Choose the extra card. There is none if the price has just taken what it needed."""
    power = slot_power(table, player, table.task.slot)
    if power.effect == Effect.FLIP_WORLD:
        _flip_world(table, player)
        return
    means = Means()
    count_means(table, player, means, player.hand.size - 1)
    for card in player.hand.cards[: player.hand.size]:
        if not is_spare_copy(table, card) and can_place_with(table, player, power, card, means):
            offer(table, Move.PLACE, card)
    if table.option_count == 0:
        table.task.conquest_only = False
        table.step = power_step(table, player)


@seldom
def pick_extra_card(table: Table, player: Player, card: int) -> None:
    """Unless it is free, it is paid for like the first."""
    power = slot_power(table, player, table.task.slot)
    player.placing, player.left_over = card, power.flags & Flag.LEFT_OVER != 0
    reveal(table, player)
    table.step = Step.METHOD
    if power.effect == Effect.FREE_CARD:
        _place_free(table, player)


def step_replace(table: Table, player: Player) -> None:
    """Choose the world to replace. One placed in this phase cannot be."""
    most = slot_power(table, player, table.task.slot).amount
    for world in player.tableau.cards[: player.tableau.size]:
        if _is_replaceable(table, player, world, most):
            offer(table, Move.REPLACE, world)
    if table.option_count == 0:
        table.step = Step.SETTLE_POWER


def pick_replace(table: Table, world: int) -> None:
    """Go on to its replacement."""
    table.task.world = world
    table.step = Step.REPLACEMENT


def step_replacement(table: Table, player: Player) -> None:
    """Choose the new world."""
    most = slot_power(table, player, table.task.slot).amount
    for card in player.hand.cards[: player.hand.size]:
        if can_replace(table, table.task.world, card, most) and not is_spare_copy(table, card):
            offer(table, Move.PLACE, card)


def pick_replacement(table: Table, player: Player, world: int) -> None:
    """No other Settle power or bonus combines with a replacement."""
    discard_from_tableau(table, player, table.task.world)
    table.task.world = NO_CARD
    remove_card(player.hand, world)
    place_new(table, player, world)
    reward(table, player, slot_power(table, player, table.task.slot), 1)
    arrive(table, player, world, Trigger.ARRIVAL, False)
    tell_rivals(table, player, Trigger.PLACING, world, kinds_of(table.rules, world))
    go_on(table, player, Step.SETTLE_POWER)
