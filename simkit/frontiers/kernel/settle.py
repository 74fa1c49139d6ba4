"""The Settle action."""

from simkit.core.compiling.native import ref
from simkit.frontiers.kernel.ledger import Rule, Verb, because, enter, enter_purchase
from simkit.frontiers.kernel.options import Move, next_seat, offer
from simkit.frontiers.kernel.powers import fire, is_used, reward_fitting, sum_fitting, use_up
from simkit.frontiers.kernel.rules import (
    Effect,
    Power,
    Timing,
    Trait,
    face,
    fits,
    kind_of,
    traits_of,
)
from simkit.frontiers.kernel.spending import begin_spending, goods_taken
from simkit.frontiers.kernel.supply import (
    add_colony,
    found_colony,
    gain_colonists,
    move_world,
    remove_explored,
    remove_good,
)
from simkit.frontiers.kernel.table import (
    MAX_COLONIES,
    Colony,
    Player,
    Step,
    Table,
    Zone,
    colony_of,
    mover,
    power_at,
    power_in,
)

COLONISTS_GAINED = 2
NOT_FOR_SALE = 1_000_000_000


def strength_against(table: Table, player: Player, world: int, kind: int) -> int:
    """Specialized Military counts only against the worlds that it names."""
    traits = traits_of(table.rules, world, kind)
    return player.military + sum_fitting(
        table, player, Timing.SETTLE, Effect.MILITARY_AGAINST, world, traits
    )


def world_price(table: Table, player: Player, world: int, kind: int) -> int:
    """A military world has one only by a power, and is then discounted as a non-military one."""
    traits, price = traits_of(table.rules, world, kind), table.rules.tiles[world].cost
    if traits & Trait.MILITARY:
        best = -1
        for slot in range(player.starts[Timing.SETTLE], player.starts[Timing.SETTLE + 1]):
            power = power_in(table, player, slot)
            if power.effect == Effect.PAY_FOR_MILITARY and fits(power.tiles, world, traits):
                best = max(best, power.amount)
        if best < 0:
            return NOT_FOR_SALE
        traits, price = traits - Trait.MILITARY, price - best
    return max(0, price - sum_fitting(table, player, Timing.SETTLE, Effect.DISCOUNT, world, traits))


def settlements_allowed(table: Table, player: Player) -> int:
    """In one action."""
    count = 1
    for slot in range(player.starts[Timing.SETTLE], player.starts[Timing.SETTLE + 1]):
        count += power_in(table, player, slot).effect == Effect.SECOND_WORLD
    return count


def can_succeed(table: Table, player: Player, power: Power, colony: Colony, world: int) -> bool:
    """Whether a power can put an explored world in a colony's place. Printed costs count."""
    rules = table.rules
    old, new = face(rules, colony.tile), face(rules, world)
    if colony.fresh or new.colonists > old.colonists + player.colonists:
        return False
    if power.effect == Effect.REPLACE_THIS:
        traits = traits_of(rules, world, player.kind)
        return colony.tile == power.tile and fits(power.tiles, world, traits)
    if (old.traits | new.traits) & Trait.MILITARY or not 0 <= new.cost - old.cost <= power.amount:
        return False
    return kind_of(rules, colony.tile, player.kind) == kind_of(rules, world, player.kind)


def _has_successor(table: Table, player: Player, power: Power, colony: Colony) -> bool:
    for world in player.explored[: player.explored_count]:
        if can_succeed(table, player, power, colony, world):
            return True
    return False


def _can_use(table: Table, player: Player, power: Power) -> bool:
    if power.effect == Effect.TEMPORARY_MILITARY:
        return table.turn.settles_left > 0 and goods_taken(table, player, power) > 0
    if power.effect in (Effect.UPGRADE, Effect.REPLACE_THIS):
        for index in range(player.colony_count):
            if _has_successor(table, player, power, ref(player.colonies[index])):
                return True
    return False


def _offer_world(table: Table, player: Player, world: int) -> None:
    printed = face(table.rules, world)
    if player.colonists < printed.colonists:
        return
    if printed.traits & Trait.MILITARY:
        strength = strength_against(table, player, world, player.kind) + table.turn.temporary
        if strength >= printed.cost:
            offer(table, Move.CONQUER, world)
    if player.credits >= world_price(table, player, world, player.kind):
        offer(table, Move.SETTLE, world)


def ask_settle(table: Table) -> None:
    """A seat must gain colonists or settle. Replacing a colony is besides that."""
    player, turn = mover(table), table.turn
    if turn.settles_left > 0 and player.colony_count < MAX_COLONIES:
        for world in player.explored[: player.explored_count]:
            _offer_world(table, player, world)
    for slot in range(player.starts[Timing.SETTLE], player.starts[Timing.SETTLE + 1]):
        power = power_in(table, player, slot)
        if not is_used(table, power) and _can_use(table, player, power):
            offer(table, Move.USE, power.number)
    offer(table, Move.PASS if turn.acted else Move.COLONISTS, 0)


def _fire_helpers(table: Table, player: Player, world: int, paid: bool) -> None:
    traits = traits_of(table.rules, world, player.kind)
    for slot in range(player.starts[Timing.SETTLE], player.starts[Timing.SETTLE + 1]):
        power = power_in(table, player, slot)
        if paid:
            helps = power.effect in (Effect.DISCOUNT, Effect.PAY_FOR_MILITARY)
        else:
            helps = power.effect in (Effect.MILITARY, Effect.MILITARY_AGAINST, Effect.MILITARY_PER)
        if power.effect == Effect.SECOND_WORLD:
            helps = table.turn.acted
        if helps and (power.effect == Effect.MILITARY_PER or fits(power.tiles, world, traits)):
            fire(table, power)


def _settle(table: Table, player: Player, world: int, paid: bool) -> None:
    _fire_helpers(table, player, world, paid)
    because(table, Rule.CONQUEST)
    if paid:
        enter_purchase(table, player, world, world_price(table, player, world, player.kind))
        player.credits -= world_price(table, player, world, player.kind)
    remove_explored(player, world)
    add_colony(table, player, world)
    table.turn.acted = True
    table.turn.settles_left -= 1
    reward_fitting(table, player, Timing.SETTLE, Effect.AFTER_PLACING, world)


def pick_settle(table: Table, move: int, argument: int) -> None:
    """The step asks again until the seat passes."""
    player, turn = mover(table), table.turn
    if move == Move.PASS:
        next_seat(table, Step.KIND, Step.WORLD_LIMIT)
    elif move == Move.COLONISTS:
        gain_colonists(table, player, COLONISTS_GAINED)
        turn.acted, turn.settles_left = True, 0
    elif move == Move.USE:
        power = power_at(table, argument)
        use_up(table, power)
        if power.effect == Effect.TEMPORARY_MILITARY:
            turn.temporary += power.amount
            begin_spending(table, 1)
        else:
            table.step = Step.REPLACE
    else:
        _settle(table, player, argument, move == Move.SETTLE)


def ask_replace(table: Table) -> None:
    """Which colony goes."""
    player, power = mover(table), power_at(table, table.turn.power)
    for index in range(player.colony_count):
        if _has_successor(table, player, power, ref(player.colonies[index])):
            offer(table, Move.REPLACE, player.colonies[index].tile)


def ask_successor(table: Table) -> None:
    """Which world takes its place."""
    player, power = mover(table), power_at(table, table.turn.power)
    for world in player.explored[: player.explored_count]:
        if can_succeed(table, player, power, colony_of(player, table.turn.old), world):
            offer(table, Move.SETTLE, world)


def pick_successor(table: Table, world: int) -> None:
    """It is free, and sets off no power. The old colony's colonists stay in the empire."""
    player, old = mover(table), table.turn.old
    colony = colony_of(player, old)
    enter(table, Verb.SPENT, player.seat, old, colony.good != 0)
    enter(table, Verb.LOST, player.seat, old, 1)
    enter(table, Verb.HOUSED, player.seat, old, -table.rules.tiles[old].colonists)
    remove_good(table, colony)
    player.colonists += table.rules.tiles[old].colonists
    move_world(table, old, Zone.REPLACED, 1 << player.seat)
    remove_explored(player, world)
    found_colony(table, player, colony, world)
    table.turn.old, table.step = 0, Step.SETTLE
