"""Optional discounts and Military, and whether they could decide a takeover."""

from simkit.core.compiling.native import ref
from simkit.rftg.kernel.costs import timing_of
from simkit.rftg.kernel.means import Means, count_means, most_from_optional_powers
from simkit.rftg.kernel.parts import Effect, Power, Timing
from simkit.rftg.kernel.rules import fits
from simkit.rftg.kernel.table import (
    Player,
    Table,
    Takeover,
    amount_of,
    has_effect,
    owns,
    player_at,
    slot_power,
)
from simkit.rftg.kernel.takeovers import defended_kind, margin_as


def _times_affordable(table: Table, player: Player, power: Power) -> int:
    """Whatever the kinds of the player's goods, and keeping one card in hand."""
    price, times = power.price, power.times
    if price.this_card:
        times = owns(table, player, power.card)
    if price.cards:
        times = min(times, max(0, player.hand.size - 1) // price.cards)
    if price.chips:
        times = min(times, player.chips // price.chips)
    if price.prestige:
        times = min(times, player.prestige // price.prestige)
    return min(times, player.goods // price.goods.size) if price.goods.size else times


def aid_for(table: Table, player: Player, effect: int, card: int) -> int:
    """Roughly what optional discounts or temporary Military could add, in any phase."""
    total, timing = 0, timing_of(table, card)
    if has_effect(player, effect):
        for slot in range(player.first_slot[timing], player.first_slot[timing + 1]):
            power = slot_power(table, player, slot)
            if power.effect == effect and fits(table.rules, power.subject, card):
                spent = power.price.cards if effect == Effect.PRICED_DISCOUNT else 0
                each = max(0, amount_of(table, player, slot) - spent)
                total += each * _times_affordable(table, player, power)
    return total


def margin_of(table: Table, takeover: Takeover) -> int:
    """Attack less defense, as things stand."""
    return margin_as(table, takeover, defended_kind(table, takeover))


def defenders_reserve(table: Table, takeover: Takeover) -> int:
    """The temporary Military that the defender could still raise, as far as all can see."""
    defender = player_at(table, takeover.defender)
    reserve = aid_for(table, defender, Effect.TEMPORARY_MILITARY, takeover.world)
    return max(0, reserve - defender.temporary_military)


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
    reserve = most_from_optional_powers(
        table, defender, Timing.SETTLE, Effect.TEMPORARY_MILITARY, takeover.world, means
    )
    return 0 <= margin_of(table, takeover) < reserve
