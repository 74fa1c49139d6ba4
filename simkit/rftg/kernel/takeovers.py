"""Declaring and resolving takeovers."""

from simkit.core.compiling.native import ref
from simkit.rftg.kernel.costs import buy_military
from simkit.rftg.kernel.journal import Event
from simkit.rftg.kernel.ledger import Rule, Verb, because, enter
from simkit.rftg.kernel.means import Means, can_use, can_use_now, count_means
from simkit.rftg.kernel.measures import count_fitting
from simkit.rftg.kernel.moves import (
    count_goods,
    discard_from_tableau,
    draw,
    join_tableau,
    leave_tableau,
)
from simkit.rftg.kernel.options import Move, next_seat, offer, slot_of
from simkit.rftg.kernel.parts import KINDS, Effect, Flag, Power, Timing, Trait, Trigger
from simkit.rftg.kernel.placement import after_placing, give_first_good
from simkit.rftg.kernel.powers import (
    specialized_bought,
    sum_amounts,
    sum_fitting_as,
    was_in_tableau,
)
from simkit.rftg.kernel.prices import invoke, invoke_and_pay
from simkit.rftg.kernel.rewards import reward
from simkit.rftg.kernel.rules import face, fits, has_trait, kinds_of
from simkit.rftg.kernel.supply import Stack, gather, note
from simkit.rftg.kernel.table import (
    MAX_TABLEAU,
    MAX_TAKEOVERS,
    NO_SLOT,
    Player,
    Step,
    Table,
    Takeover,
    Zone,
    amount_of,
    chose_phase,
    goods_on,
    owns,
    player_at,
    power_at,
    slot_power,
)


def usable_slot(table: Table, player: Player, effect: int, flags: int, means: Means) -> int:
    """The player's first Settle power with this effect and these flags that can be used."""
    rest = Means()
    for slot in range(player.first_slot[Timing.SETTLE], player.first_slot[Timing.TRADE]):
        power = slot_power(table, player, slot)
        wanted = power.effect == effect and power.flags & flags == flags
        if wanted and can_use(table, player, slot, means, rest):
            return slot
    return NO_SLOT


def _conquest_slot(table: Table, player: Player, means: Means) -> int:
    return usable_slot(table, player, Effect.CONQUER_PEACEFUL, Flag.IN_TAKEOVER, means)


def _extra_action_slot(table: Table, player: Player, means: Means) -> int:
    return usable_slot(table, player, Effect.EXTRA_CARD, Flag.IN_TAKEOVER, means)


def can_target(table: Table, attacker: Player, power: Power, world: int, means: Means) -> bool:
    """A world placed in this phase is no target, and does not make its empire one."""
    defender = player_at(table, table.spots[world].holder)
    return (
        defender.seat != attacker.seat
        and has_trait(table.rules, world, Trait.WORLD)
        and (defender.military >= 1 or not power.flags & Flag.ARMED_EMPIRE)
        and fits(table.rules, power.subject, world)
        and was_in_tableau(defender, world)
        and count_fitting(table, defender.active_tableau, power.empire) > 0
        and (
            has_trait(table.rules, world, Trait.MILITARY)
            or _conquest_slot(table, attacker, means) != NO_SLOT
        )
    )


def can_declare(table: Table, player: Player, power: Power, means: Means) -> bool:
    """A takeover uses a Settle action: the player's own, or one that a power gives."""
    if table.takeover_count == MAX_TAKEOVERS:
        return False
    if player.settle_actions and _extra_action_slot(table, player, means) == NO_SLOT:
        return False
    for seat in range(table.rules.players):
        tableau = table.players[seat].tableau
        for world in tableau.cards[: tableau.size]:
            if can_target(table, player, power, world, means):
                return True
    return False


def step_takeover(table: Table, player: Player) -> None:
    """Choose the target."""
    means = Means()
    count_means(table, player, means, player.hand.size)
    for seat in range(table.rules.players):
        tableau = table.players[seat].tableau
        for world in tableau.cards[: tableau.size]:
            if can_target(table, player, slot_power(table, player, table.task.slot), world, means):
                offer(table, Move.TARGET, world)
    if table.option_count == 0:
        table.step = Step.SETTLE_POWER


def pick_takeover(table: Table, player: Player, world: int) -> None:
    """Declare it. The attacker can still add temporary Military before passing."""
    takeover = ref(table.takeovers[table.takeover_count])
    table.takeover_count += 1
    takeover.attacker = player.seat
    takeover.defender = table.spots[world].holder
    takeover.world = world
    takeover.power = player.powers[table.task.slot]
    takeover.first = player.settle_actions == 0
    note(table, Event.DECLARED, player.seat, world, takeover.defender)
    journal = table.journal
    if journal is not None:
        journal.seats[player.seat].attempts.declared += 1
    means = Means()
    count_means(table, player, means, player.hand.size)
    if not takeover.first:
        invoke(table, player, _extra_action_slot(table, player, means))
    player.settle_actions += 1
    table.step = Step.SETTLE_POWER
    if not has_trait(table.rules, world, Trait.MILITARY):
        slot = _conquest_slot(table, player, means)
        takeover.conquest = player.powers[slot]
        invoke_and_pay(table, player, slot, Step.SETTLE_POWER)


def _stopping_slot(table: Table, player: Player) -> int:
    means = Means()
    count_means(table, player, means, player.hand.size)
    return usable_slot(table, player, Effect.STOP_TAKEOVER, 0, means)


def step_stop_takeover(table: Table, player: Player) -> None:
    """Before any is resolved, a power may defeat one attempt against any player."""
    if _stopping_slot(table, player) != NO_SLOT:
        for index in range(table.takeover_count):
            if not table.takeovers[index].stopped:
                offer(table, Move.STOP, index)
    offer(table, Move.PASS, 0)


def pick_stop_takeover(table: Table, player: Player, move: int, index: int) -> None:
    """Pay for it, or let the next player decide."""
    if move == Move.PASS:
        next_seat(table, Step.STOP_TAKEOVER, Step.DEFEND)
        return
    table.takeovers[index].stopped = True
    invoke_and_pay(table, player, _stopping_slot(table, player), Step.STOP_TAKEOVER)
    note(table, Event.STOPPED, player.seat, table.takeovers[index].world, 0)


def _military_against(table: Table, player: Player, world: int, kind: int) -> int:
    specialized = sum_fitting_as(table, player, Timing.SETTLE, Effect.MILITARY_AGAINST, world, kind)
    if player.bought_specialized:
        specialized += specialized_bought(table, player, world)
    return player.military + player.temporary_military + specialized


def attack_as(table: Table, takeover: Takeover, kind: int) -> int:
    """The attacker's total, if the world is of this kind."""
    attacker = player_at(table, takeover.attacker)
    bonus = amount_of(table, attacker, slot_of(attacker, takeover.power))
    return _military_against(table, attacker, takeover.world, kind) + bonus


def defense_as(table: Table, takeover: Takeover, kind: int) -> int:
    """The defender's Military plus the world's defense, if the world is of this kind."""
    defender = player_at(table, takeover.defender)
    total = face(table.rules, takeover.world).cost + power_at(table, takeover.conquest).amount
    total += sum_amounts(table, defender, Timing.SETTLE, Effect.DEFENSE)
    return total + _military_against(table, defender, takeover.world, kind)


def margin_as(table: Table, takeover: Takeover, kind: int) -> int:
    """Attack less defense. Ties go to the attacker."""
    return attack_as(table, takeover, kind) - defense_as(table, takeover, kind)


def defended_kind(table: Table, takeover: Takeover) -> int:
    """The target's kind. The owner of a wild world picks the one that defends it best."""
    if not face(table.rules, takeover.world).wild:
        return kinds_of(table.rules, takeover.world)
    best = 1
    for index in range(1, KINDS):
        if margin_as(table, takeover, 1 << index) < margin_as(table, takeover, best):
            best = 1 << index
    return best


def _fail(table: Table, takeover: Takeover) -> None:
    note(table, Event.FAILED, takeover.attacker, takeover.world, 0)
    if takeover.first:
        table.players[takeover.attacker].repulsed = True


def step_defend(table: Table) -> None:
    """Take up the next attempt. Its defender may use temporary Military."""
    if table.takeovers_resolved == table.takeover_count:
        table.step = Step.END_PHASE
        return
    takeover = ref(table.takeovers[table.takeovers_resolved])
    attacker, defender = player_at(table, takeover.attacker), player_at(table, takeover.defender)
    gone = not owns(table, defender, takeover.world)
    if takeover.stopped or gone or attacker.repulsed or attacker.tableau.size == MAX_TABLEAU:
        _fail(table, takeover)
        table.takeovers_resolved += 1
        return
    table.seat = defender.seat
    for slot in range(defender.first_slot[Timing.SETTLE], defender.first_slot[Timing.TRADE]):
        power = slot_power(table, defender, slot)
        helps = power.effect == Effect.TEMPORARY_MILITARY
        helps = helps and fits(table.rules, power.subject, takeover.world)
        if helps and can_use_now(table, defender, slot):
            offer(table, Move.USE, defender.powers[slot])
    offer(table, Move.PASS, 0)


def _transfer(table: Table, attacker: Player, defender: Player, world: int) -> None:
    """The world keeps its goods and its saved cards, and gives no new windfall or prestige."""
    leave_tableau(table, defender, world)
    join_tableau(table, attacker, world)
    count_goods(table, defender, world, -goods_on(table, world))
    count_goods(table, attacker, world, goods_on(table, world))
    enter(table, Verb.MOVED, defender.seat, world, -goods_on(table, world))
    enter(table, Verb.MOVED, attacker.seat, world, goods_on(table, world))
    saved = Stack()
    gather(table, saved, Zone.SAVED, world)
    for card in saved.cards[: saved.size]:
        table.spots[card].known |= 1 << attacker.seat


def _resolve(table: Table, takeover: Takeover) -> None:
    attacker, defender = player_at(table, takeover.attacker), player_at(table, takeover.defender)
    kind = defended_kind(table, takeover)
    attack, defense = attack_as(table, takeover, kind), defense_as(table, takeover, kind)
    note(table, Event.ATTACKED, attacker.seat, attack, defense)
    if attack < defense:
        _fail(table, takeover)
        return
    journal = table.journal
    if journal is not None:
        journal.seats[attacker.seat].attempts.won += 1
        journal.seats[defender.seat].attempts.lost += 1
    power = power_at(table, takeover.power)
    because(table, power.card)
    if power.flags & Flag.DESTROY:
        discard_from_tableau(table, defender, takeover.world)
    else:
        _transfer(table, attacker, defender, takeover.world)
        give_first_good(table, attacker, takeover.world)
        if takeover.first and chose_phase(table, attacker):
            because(table, Rule.SETTLE_BONUS)
            draw(table, attacker, 1)
        table.seat = attacker.seat
        after_placing(table, attacker, takeover.world, Trigger.CONQUERING, Step.DEFEND)
    reward(table, attacker, power, 1)
    reward(table, attacker, power_at(table, takeover.conquest), 1)


def pick_defend(table: Table, player: Player, move: int, number: int) -> None:
    """Add temporary Military, or stand and see."""
    if move == Move.USE:
        buy_military(table, player, slot_of(player, number))
        invoke_and_pay(table, player, slot_of(player, number), Step.DEFEND)
    else:
        table.takeovers_resolved += 1
        _resolve(table, ref(table.takeovers[table.takeovers_resolved - 1]))
