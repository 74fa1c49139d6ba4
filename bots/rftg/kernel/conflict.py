"""Takeovers: choosing a target, and deciding what an attack or a defense is worth."""

from simkit.core.native import ref
from simkit.rftg.kernel.prices import Means, count_means, potential
from simkit.rftg.kernel.rules import Effect, Flag, Price, Timing, Trait, has_trait
from simkit.rftg.kernel.table import Table, Takeover, has_effect, owns, player_at, power_at
from simkit.rftg.kernel.takeovers import can_target, defended_kind, margin_as

from .appraisal import aid_for, placed_worth
from .outlook import Outlook


def margin_of(table: Table, takeover: Takeover) -> int:
    """Attack less defense, as things stand."""
    return margin_as(table, takeover, defended_kind(table, takeover))


def defenders_reserve(table: Table, takeover: Takeover) -> int:
    """The temporary Military that the defender could still raise, as far as all can see."""
    defender = player_at(table, takeover.defender)
    reserve = aid_for(table, defender, Effect.TEMPORARY_MILITARY, takeover.world)
    return max(0, reserve - defender.temporary_military)


def attack_worth(outlook: Outlook, number: int, world: int) -> int:
    """A takeover that cannot overcome the defender's reserve is worth nothing."""
    table, player, weights = outlook.table, outlook.player, outlook.mind.weights
    power = power_at(table, number)
    plan = Takeover()
    plan.attacker, plan.defender = player.seat, table.spots[world].holder
    plan.world, plan.power = world, number
    lacking = defenders_reserve(table, plan) - margin_of(table, plan)
    if lacking > aid_for(table, player, Effect.TEMPORARY_MILITARY, world):
        return 0
    prize = placed_worth(outlook, world)
    worth = prize * weights.takeover_harm * 2 // (100 * table.rules.players)
    worth += 100 * power.vp + weights.prestige * power.prestige + outlook.card * power.cards
    if not power.flags & Flag.DESTROY:
        worth += prize
    # A non-military world costs a second power.
    prices = (power.price != Price.NONE) + (not has_trait(table.rules, world, Trait.MILITARY))
    return worth - prices * weights.relief_cost - max(0, lacking) * weights.boost_cost


def best_attack_by(outlook: Outlook, number: int) -> int:
    """The worth of one takeover power's best target."""
    table, player = outlook.table, outlook.player
    power = power_at(table, number)
    means = Means()
    count_means(table, player, means, player.hand.size)
    best = 0
    for seat in range(table.rules.players):
        tableau = table.players[seat].tableau
        for world in tableau.cards[: tableau.size]:
            if can_target(table, player, power, world, means):
                best = max(best, attack_worth(outlook, number, world))
    return best


def best_attack(outlook: Outlook) -> int:
    """The worth of the best takeover that the player could declare."""
    table, player = outlook.table, outlook.player
    best = 0
    if has_effect(player, Effect.TAKEOVER):
        for number in player.powers[
            player.first_slot[Timing.SETTLE] : player.first_slot[Timing.TRADE]
        ]:
            power = power_at(table, number)
            affordable = power.price != Price.PRESTIGE or player.prestige > 0
            if power.effect == Effect.TAKEOVER and affordable and owns(table, player, power.card):
                best = max(best, best_attack_by(outlook, number))
    return best


def attack_needs_more(table: Table, seat: int) -> bool:
    """Whether one of the seat's declared takeovers could still be beaten off."""
    for index in range(table.takeover_count):
        takeover = ref(table.takeovers[index])
        if takeover.attacker == seat and margin_of(table, takeover) < defenders_reserve(
            table, takeover
        ):
            return True
    return False


def defense_can_hold(table: Table) -> bool:
    """Whether the takeover being resolved would succeed, but temporary Military can stop it."""
    takeover = ref(table.takeovers[table.takeovers_resolved])
    defender = player_at(table, takeover.defender)
    means = Means()
    count_means(table, defender, means, defender.hand.size)
    reserve = potential(
        table, defender, Timing.SETTLE, Effect.TEMPORARY_MILITARY, takeover.world, means
    )
    return 0 <= margin_of(table, takeover) < reserve


def stopping_worth(outlook: Outlook, index: int) -> int:
    """Stopping a takeover saves a world of one's own, or denies a rival one."""
    table = outlook.table
    takeover = ref(table.takeovers[index])
    if takeover.attacker == outlook.player.seat or margin_of(table, takeover) < 0:
        return -1
    prize = placed_worth(outlook, takeover.world)
    own = takeover.defender == outlook.player.seat
    return (2 * prize if own else prize // table.rules.players) - outlook.mind.weights.prestige
