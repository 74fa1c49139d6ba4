"""Takeovers: choosing a target, and deciding what an attack or a defense is worth."""

from simkit.core.compiling.native import ref
from simkit.rftg.kernel.means import Means, count_means
from simkit.rftg.kernel.parts import Effect, Flag, Timing, Trait
from simkit.rftg.kernel.rules import has_trait
from simkit.rftg.kernel.table import Takeover, has_effect, owns, power_at
from simkit.rftg.kernel.takeovers import can_target

from ..kernel.military import aid_for, defenders_reserve, margin_of
from .appraisal import placed_worth
from .outlook import Outlook


def attack_worth(outlook: Outlook, number: int, world: int) -> int:
    """A takeover that cannot overcome the defender's reserve is worth nothing."""
    table, player, weights = outlook.table, outlook.player, outlook.judgement.weights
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
    prices = power.price.asked + (not has_trait(table.rules, world, Trait.MILITARY))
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
            affordable = player.prestige >= power.price.prestige
            if power.effect == Effect.TAKEOVER and affordable and owns(table, player, power.card):
                best = max(best, best_attack_by(outlook, number))
    return best


def stopping_worth(outlook: Outlook, index: int) -> int:
    """Stopping a takeover saves a world of one's own, or denies a rival one."""
    table = outlook.table
    takeover = ref(table.takeovers[index])
    if takeover.attacker == outlook.player.seat or margin_of(table, takeover) < 0:
        return -1
    prize = placed_worth(outlook, takeover.world)
    own = takeover.defender == outlook.player.seat
    return (2 * prize if own else prize // table.rules.players) - outlook.judgement.weights.prestige
