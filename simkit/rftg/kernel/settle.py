"""III: Settle: the powers that a player may use after placing a world, or placing none."""

from simkit.rftg.kernel.costs import can_settle
from simkit.rftg.kernel.moves import discard_from_tableau, place_new, remove_card, reward
from simkit.rftg.kernel.options import Move, go_to, is_spare_copy, offer, slot_of
from simkit.rftg.kernel.placement import offer_placements, reveal, step_next_placement
from simkit.rftg.kernel.powers import reset_uses, was_in_tableau
from simkit.rftg.kernel.prices import Means, can_use, count_means, invoke_and_pay
from simkit.rftg.kernel.rules import NO_CARD, Effect, Timing, Trait, face, kinds_of
from simkit.rftg.kernel.table import (
    Player,
    Step,
    Table,
    has_prestige_bonus,
    player_at,
    power_at,
    slot_power,
)
from simkit.rftg.kernel.takeovers import can_declare

PRESTIGE_MILITARY = 2


def begin_settle(table: Table) -> None:
    """Start the phase."""
    reset_uses(table, Timing.SETTLE)
    for seat in range(table.rules.players):
        player = player_at(table, seat)
        player.temporary_military = PRESTIGE_MILITARY if has_prestige_bonus(table, player) else 0
    go_to(table, Step.SETTLE, 0)


def _can_settle_any(table: Table, player: Player, means: Means, conquest_only: bool) -> bool:
    means.hand -= 1
    for card in player.hand.cards[: player.hand.size]:
        if can_settle(table, player, card, means, conquest_only):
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
    if power.effect == Effect.EXTRA_WORLD:
        return player.settle_actions > 0 and _can_settle_any(table, player, rest, False)
    if power.effect == Effect.EXTRA_CONQUEST:
        return player.worlds_placed > 0 and _can_settle_any(table, player, rest, True)
    if power.effect == Effect.TAKEOVER:
        return can_declare(table, player, power, rest)
    if power.effect == Effect.REPLACE:
        for world in player.tableau.cards[: player.tableau.size]:
            if _is_replaceable(table, player, world, power.amount):
                return True
    # Nothing says that temporary Military must be needed: discarding a card can delay the end.
    return power.effect == Effect.TEMPORARY_MILITARY


def step_settle_power(table: Table, player: Player) -> None:
    """Use another optional power, or finish."""
    means = Means()
    rest = Means()
    count_means(table, player, means, player.hand.size)
    for slot in range(player.first_slot[Timing.SETTLE], player.first_slot[Timing.TRADE]):
        if can_use(table, player, slot, means, rest) and _is_usable(table, player, slot, rest):
            offer(table, Move.USE, player.powers[slot])
    if table.option_count == 0:
        step_next_placement(table)
    else:
        offer(table, Move.PASS, 0)


def pick_settle_power(table: Table, player: Player, move: int, number: int) -> None:
    """Pay for the power and go on to its picks."""
    if move == Move.PASS:
        table.step = Step.NEXT_PLACEMENT
        return
    power = power_at(table, number)
    then = Step.EXTRA_WORLD
    if power.effect == Effect.TEMPORARY_MILITARY:
        player.temporary_military += power.amount
        then = Step.SETTLE_POWER
    elif power.effect == Effect.TAKEOVER:
        then = Step.TAKEOVER
    elif power.effect == Effect.REPLACE:
        then = Step.REPLACE
    table.task.conquest_only = power.effect == Effect.EXTRA_CONQUEST
    invoke_and_pay(table, player, slot_of(player, number), then)


def step_extra_world(table: Table, player: Player) -> None:
    """Choose the extra world."""
    offer_placements(table, player, table.task.conquest_only)


def pick_extra_world(table: Table, player: Player, world: int) -> None:
    """It is paid for like the first."""
    player.placing = world
    reveal(table, player)
    table.step = Step.METHOD


def step_replace(table: Table, player: Player) -> None:
    """Choose the world to replace. One placed in this phase cannot be."""
    most = slot_power(table, player, table.task.slot).amount
    for world in player.tableau.cards[: player.tableau.size]:
        if _is_replaceable(table, player, world, most):
            offer(table, Move.REPLACE, world)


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
    table.step = Step.SETTLE_POWER
