"""V: Produce."""

from simkit.rftg.kernel.journal import Event
from simkit.rftg.kernel.moves import add_good, draw, reward, to_hand
from simkit.rftg.kernel.options import Move, go_to, next_seat, offer, offer_if, slot_of
from simkit.rftg.kernel.powers import count_fitting, reset_uses
from simkit.rftg.kernel.prices import can_use_now, invoke, invoke_and_pay
from simkit.rftg.kernel.rules import (
    ANY_KIND,
    KINDS,
    NO_CARD,
    Effect,
    Flag,
    Power,
    Price,
    Timing,
    Trait,
    face,
    has_trait,
    kind_index,
    kinds_of,
)
from simkit.rftg.kernel.supply import Stack, gather
from simkit.rftg.kernel.table import (
    Player,
    Step,
    Table,
    Zone,
    has_effect,
    has_prestige_bonus,
    in_turn,
    player_at,
    power_at,
    slot_power,
)
from simkit.rftg.kernel.trade import offer_kinds

PRESTIGE_DRAW = 3


def begin_produce(table: Table) -> None:
    """Start the phase."""
    reset_uses(table, Timing.PRODUCE)
    go_to(table, Step.PRODUCTION, 0)


def _use(table: Table, player: Player, slot: int, times: int) -> None:
    if times > 0:
        invoke(table, player, slot)
        reward(table, player, slot_power(table, player, slot), times)


def _kind_matters(table: Table, player: Player) -> bool:
    for slot in range(player.first_slot[Timing.PRODUCE], player.first_slot[Timing.OTHER]):
        if counts_goods(slot_power(table, player, slot)):
            return True
    for seat in range(table.rules.players):
        other = player_at(table, seat)
        for slot in range(other.first_slot[Timing.PRODUCE], other.first_slot[Timing.OTHER]):
            power = slot_power(table, other, slot)
            if power.effect == Effect.GAIN_FOR_MOST_GOODS and power.kinds != ANY_KIND:
                return True
    return False


def produce_on(table: Table, player: Player, world: int, kinds: int, then: int) -> None:
    """Produce a good of one of `kinds`, and go on with step `then`."""
    table.step = then
    if not add_good(table, player, world):
        return
    if has_effect(player, Effect.GAIN_AFTER_PRODUCING):
        for slot in range(player.first_slot[Timing.PRODUCE], player.first_slot[Timing.OTHER]):
            power = slot_power(table, player, slot)
            if power.effect == Effect.GAIN_AFTER_PRODUCING and power.card == world:
                _use(table, player, slot, 1)
    kinds &= kinds_of(table.rules, world)
    if face(table.rules, world).wild and _kind_matters(table, player):
        table.task.kinds = kinds
        table.task.then = then
        table.step = Step.GOOD_KIND
    else:
        first_kind = kinds & -kinds
        player.produced[kind_index(first_kind)] += 1


def step_good_kind(table: Table) -> None:
    """Name the kind produced on a wild world."""
    offer_kinds(table, table.task.kinds)


def pick_good_kind(table: Table, player: Player, kind: int) -> None:
    """It stays that kind for the powers that count this phase's goods."""
    player.produced[kind_index(kind)] += 1
    table.step = table.task.then


def _take_saved(table: Table, player: Player, slot: int) -> None:
    saved = Stack()
    gather(table, saved, Zone.SAVED, slot_power(table, player, slot).card)
    if saved.size > 0:
        invoke(table, player, slot)
    for card in saved.cards[: saved.size]:
        to_hand(table, player, card, table.spots[card].known, Event.DREW)


def step_production(table: Table, player: Player) -> None:
    """Fill the production worlds, and make the draws that depend on no choice."""
    first, end = player.first_slot[Timing.PRODUCE], player.first_slot[Timing.OTHER]
    for slot in range(first, end):
        power = slot_power(table, player, slot)
        if (
            power.effect == Effect.PRODUCE_HERE
            and power.price == Price.NONE
            and player.uses_left[slot]
        ):
            player.uses_left[slot] = 0
            if table.spots[power.card].good == NO_CARD:
                produce_on(table, player, power.card, ANY_KIND, Step.PRODUCTION)
                if table.step == Step.GOOD_KIND:
                    return
    for slot in range(first, end):
        power = slot_power(table, player, slot)
        if power.effect == Effect.GAIN:
            _use(table, player, slot, 1)
        elif power.effect == Effect.GAIN_PER:
            _use(table, player, slot, count_fitting(table, player.active_tableau, power.counted))
        elif power.effect == Effect.TAKE_SAVED:
            _take_saved(table, player, slot)
    if has_prestige_bonus(table, player):
        draw(table, player, PRESTIGE_DRAW)
    table.step = Step.PRODUCE
    step_produce(table, player)


def can_fill(table: Table, power: Power, world: int) -> bool:
    """Whether a power can produce on a world."""
    empty = table.spots[world].good == NO_CARD
    if power.effect == Effect.PRODUCE_HERE:
        return empty and world == power.card
    windfall = has_trait(table.rules, world, Trait.WINDFALL)
    right_kind = kinds_of(table.rules, world) & power.kinds != 0
    excluded = power.flags & Flag.ELSEWHERE != 0 and world == power.card
    return empty and windfall and right_kind and not excluded


def _has_target(table: Table, player: Player, slot: int) -> bool:
    power = slot_power(table, player, slot)
    produces = power.effect in (Effect.PRODUCE_HERE, Effect.PRODUCE_WINDFALL)
    if player.uses_left[slot] > 0 and produces:
        for world in player.tableau.cards[: player.tableau.size]:
            if can_fill(table, power, world):
                return True
    return False


def _is_avoidable(table: Table, player: Player, power: Power) -> bool:
    """Whether a power for one kind could fill only wild worlds, which may be of another."""
    for world in player.tableau.cards[: player.tableau.size]:
        if can_fill(table, power, world) and not face(table.rules, world).wild:
            return False
    return power.kinds != ANY_KIND


def goods_produced(player: Player, kinds: int) -> int:
    """How many goods of these kinds the player has produced in this phase."""
    total = 0
    for index in range(KINDS):
        if kinds & (1 << index):
            total += player.produced[index]
    return total


def counts_goods(power: Power) -> bool:
    """Whether a power rewards the goods produced before it is used."""
    return power.effect in (Effect.GAIN_PER_GOOD, Effect.GAIN_PER_KIND)


def _times_earned(table: Table, player: Player, slot: int) -> int:
    """For an unused power that counts the goods produced so far."""
    power = slot_power(table, player, slot)
    times = 0
    if player.uses_left[slot] and power.effect == Effect.GAIN_PER_GOOD:
        times = goods_produced(player, power.kinds)
    elif player.uses_left[slot] and power.effect == Effect.GAIN_PER_KIND:
        for produced in player.produced[:KINDS]:
            times += produced > 0
    return times


def _order_matters(table: Table, player: Player) -> bool:
    """With one ordinary windfall world empty, every free power does the same."""
    empty = 0
    for world in player.tableau.cards[: player.tableau.size]:
        if has_trait(table.rules, world, Trait.WINDFALL) and table.spots[world].good == NO_CARD:
            if face(table.rules, world).wild:
                return True
            empty += 1
    return empty > 1


def step_produce(table: Table, player: Player) -> None:
    """Choose the next power that produces a good.

    Powers that count the goods produced come last, unless the player chooses to take one sooner.
    """
    first, end = player.first_slot[Timing.PRODUCE], player.first_slot[Timing.OTHER]
    must_go_on = may_discard = False
    for slot in range(first, end):
        if not _has_target(table, player, slot):
            continue
        if slot_power(table, player, slot).price != Price.NONE:
            may_discard = True
            if can_use_now(table, player, slot):
                offer(table, Move.USE, player.powers[slot])
        elif _is_avoidable(table, player, slot_power(table, player, slot)):
            offer(table, Move.USE, player.powers[slot])
        elif not must_go_on or _order_matters(table, player):
            must_go_on = True
            offer(table, Move.USE, player.powers[slot])
    if must_go_on or may_discard:
        for slot in range(first, end):
            if player.uses_left[slot] and counts_goods(slot_power(table, player, slot)):
                offer(table, Move.USE, player.powers[slot])
    if table.option_count == 0:
        pick_produce(table, player, Move.PASS, 0)
    elif not must_go_on:
        offer(table, Move.PASS, 0)


def pick_produce(table: Table, player: Player, move: int, number: int) -> None:
    """Start a power, or finish with those that count goods."""
    if move == Move.PASS:
        for slot in range(player.first_slot[Timing.PRODUCE], player.first_slot[Timing.OTHER]):
            _use(table, player, slot, _times_earned(table, player, slot))
        next_seat(table, Step.PRODUCTION, Step.AFTER_PRODUCE)
        return
    slot = slot_of(player, number)
    if counts_goods(power_at(table, number)):
        _use(table, player, slot, _times_earned(table, player, slot))
        player.uses_left[slot] = 0
    else:
        invoke_and_pay(table, player, slot, Step.WINDFALL)


def step_windfall(table: Table, player: Player) -> None:
    """Choose the world."""
    for world in player.tableau.cards[: player.tableau.size]:
        fillable = can_fill(table, slot_power(table, player, table.task.slot), world)
        offer_if(table, Move.PRODUCE, world, fillable)


def pick_windfall(table: Table, player: Player, world: int) -> None:
    """A power for one kind makes a wild world's good that kind."""
    produce_on(table, player, world, slot_power(table, player, table.task.slot).kinds, Step.PRODUCE)


def _count_for_most(table: Table, player: Player, power: Power) -> int:
    if power.effect == Effect.GAIN_FOR_MOST_GOODS:
        return goods_produced(player, power.kinds)
    return count_fitting(table, player.active_tableau, power.counted)


def _has_most(table: Table, player: Player, power: Power) -> bool:
    own = _count_for_most(table, player, power)
    for seat in range(table.rules.players):
        if seat != player.seat and _count_for_most(table, player_at(table, seat), power) >= own:
            return False
    return True


def step_after_produce(table: Table) -> None:
    """Reward having more than any other player."""
    for turn in range(table.rules.players):
        player = in_turn(table, turn)
        for slot in range(player.first_slot[Timing.PRODUCE], player.first_slot[Timing.OTHER]):
            power = slot_power(table, player, slot)
            if power.effect in (Effect.GAIN_FOR_MOST_GOODS, Effect.GAIN_FOR_MOST_CARDS):
                _use(table, player, slot, _has_most(table, player, power))
    table.step = Step.END_PHASE
