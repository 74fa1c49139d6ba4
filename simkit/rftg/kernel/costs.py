"""What a card costs a player, and whether it can be placed.

Throughout, `method` is the power that changes how a world is placed (paying for a military world,
or conquering a non-military one), or `NO_POWER`.
"""

from simkit.core.compiling.native import seldom
from simkit.rftg.kernel.means import Means, can_use, most_from_optional_powers
from simkit.rftg.kernel.parts import FREE, Effect, Flag, Timing, Trait
from simkit.rftg.kernel.powers import specialized_bought, sum_fitting
from simkit.rftg.kernel.rules import NO_POWER, face, fits, has_trait
from simkit.rftg.kernel.table import (
    MAX_TABLEAU,
    Player,
    Table,
    amount_of,
    chose_phase,
    has_effect,
    has_prestige_bonus,
    power_at,
    slot_power,
)

DEVELOP_BONUS = 1
PRESTIGE_DEVELOP_BONUS = 2
PRESTIGE_SETTLE_DISCOUNT = 3


def timing_of(table: Table, card: int) -> int:
    """The phase whose powers apply to placing a card."""
    return Timing.SETTLE if has_trait(table.rules, card, Trait.WORLD) else Timing.DEVELOP


def cost_before_bonus(table: Table, player: Player, card: int, method: int) -> int:
    """The printed cost with the changes that always apply. It may be below 0."""
    discount = sum_fitting(table, player, timing_of(table, card), Effect.DISCOUNT, card)
    return min(FREE, face(table.rules, card).cost + power_at(table, method).amount - discount)


def bonus_discount(table: Table, player: Player, card: int) -> int:
    """What the bonuses of this phase take off a card's cost."""
    prestige = has_prestige_bonus(table, player)
    if has_trait(table.rules, card, Trait.WORLD):
        return PRESTIGE_SETTLE_DISCOUNT * prestige
    if player.developments_placed > 0:
        return 0
    return DEVELOP_BONUS * chose_phase(table, player) + PRESTIGE_DEVELOP_BONUS * prestige


def cost_of(table: Table, player: Player, card: int, method: int) -> int:
    """The cost in this phase, before optional discounts. It may be below 0."""
    return cost_before_bonus(table, player, card, method) - bonus_discount(table, player, card)


@seldom
def _spent_on_first_world(table: Table, player: Player, world: int) -> int:
    """Specialized Military that fits only the first world has covered its defense first."""
    spent = face(table.rules, player.conquered).cost
    for slot in range(player.first_slot[Timing.SETTLE], player.first_slot[Timing.TRADE]):
        power = slot_power(table, player, slot)
        if fits(table.rules, power.subject, world):
            continue
        uses = power.uses - player.uses_left[slot] if power.flags & Flag.SPECIALIZED else 0
        if fits(table.rules, power.subject, player.conquered):
            always = power.effect == Effect.MILITARY_AGAINST
            spent -= (uses + always) * amount_of(table, player, slot)
    return max(0, spent)


def military_short(table: Table, player: Player, world: int, method: int) -> int:
    """The Military that a conquest lacks. Specialized Military counts if it names the world."""
    specialized = sum_fitting(table, player, Timing.SETTLE, Effect.MILITARY_AGAINST, world)
    strength = player.military + player.temporary_military + specialized
    if player.bought_specialized:
        strength += specialized_bought(table, player, world)
    if player.left_over:
        strength -= _spent_on_first_world(table, player, world)
    return face(table.rules, world).cost + power_at(table, method).amount - strength


def buy_military(table: Table, player: Player, slot: int) -> None:
    """Temporary Military lasts to the end of the phase. The use itself records specialized."""
    if slot_power(table, player, slot).flags & Flag.SPECIALIZED:
        player.bought_specialized = True
    else:
        player.temporary_military += amount_of(table, player, slot)


def can_cover(table: Table, player: Player, card: int, cost: int, means: Means) -> bool:
    """Whether the hand, with every optional discount, covers a cost."""
    relief = most_from_optional_powers(
        table, player, timing_of(table, card), Effect.PRICED_DISCOUNT, card, means
    )
    return cost - means.hand <= relief


def can_muster(table: Table, player: Player, world: int, lacking: int, means: Means) -> bool:
    """Whether temporary Military can make up a shortfall."""
    return lacking <= most_from_optional_powers(
        table, player, Timing.SETTLE, Effect.TEMPORARY_MILITARY, world, means
    )


def shortfall_of(table: Table, player: Player) -> int:
    """The cards still to pay for the revealed card, or the Military still lacking."""
    if table.task.by_force:
        return military_short(table, player, player.placing, table.task.method)
    return cost_of(table, player, player.placing, table.task.method) - table.task.discount


def can_make_up(table: Table, player: Player, shortfall: int, means: Means) -> bool:
    """Whether so much can still be found for the revealed card."""
    if table.task.by_force:
        return can_muster(table, player, player.placing, shortfall, means)
    return can_cover(table, player, player.placing, shortfall, means)


def can_finish(table: Table, player: Player, means: Means) -> bool:
    """Whether the revealed card can be placed with these means."""
    return can_make_up(table, player, shortfall_of(table, player), means)


def can_buy(table: Table, player: Player, card: int, method: int, means: Means) -> bool:
    """Whether a card can be paid for. Military and payments never combine."""
    return can_cover(table, player, card, cost_of(table, player, card, method), means)


def can_conquer(table: Table, player: Player, world: int, method: int, means: Means) -> bool:
    """Whether a player's Military can equal or exceed a world's defense."""
    return can_muster(table, player, world, military_short(table, player, world, method), means)


def has_built(table: Table, player: Player, card: int) -> bool:
    """Whether a copy of a card is in the player's tableau."""
    design = face(table.rules, card).design
    for placed in player.tableau.cards[: player.tableau.size]:
        if face(table.rules, placed).design == design:
            return True
    return False


def can_develop(table: Table, player: Player, card: int, means: Means) -> bool:
    """A tableau holds only one copy of a development."""
    if not has_trait(table.rules, card, Trait.DEVELOPMENT) or player.tableau.size == MAX_TABLEAU:
        return False
    return can_buy(table, player, card, NO_POWER, means) and not has_built(table, player, card)


def can_settle_plainly(
    table: Table, player: Player, world: int, means: Means, conquest_only: bool
) -> bool:
    """Conquering a military world, or paying for any other."""
    if has_trait(table.rules, world, Trait.MILITARY):
        return can_conquer(table, player, world, NO_POWER, means)
    return not conquest_only and can_buy(table, player, world, NO_POWER, means)


def can_settle_by(
    table: Table, player: Player, world: int, slot: int, means: Means, conquest_only: bool
) -> bool:
    """Whether one of the player's powers is a method by which a world can be placed."""
    power = slot_power(table, player, slot)
    military = has_trait(table.rules, world, Trait.MILITARY)
    if power.effect != (Effect.PAY_FOR_MILITARY if military else Effect.CONQUER_PEACEFUL):
        return False
    if (military and conquest_only) or not fits(table.rules, power.subject, world):
        return False
    if military and not power.price.asked:
        return can_buy(table, player, world, player.powers[slot], means)
    rest = Means()
    if not can_use(table, player, slot, means, rest):
        return False
    if military:
        return can_buy(table, player, world, player.powers[slot], rest)
    return can_conquer(table, player, world, player.powers[slot], rest)


def has_methods(player: Player) -> bool:
    """Whether the player has any power that `can_settle_by` knows.

    Few do, and skipping the choice of a method for the rest saves 2% of random play.
    """
    return has_effect(player, Effect.PAY_FOR_MILITARY) or has_effect(
        player, Effect.CONQUER_PEACEFUL
    )


def can_settle(table: Table, player: Player, card: int, means: Means, conquest_only: bool) -> bool:
    """Whether a card is a world that can be placed in any way."""
    if not has_trait(table.rules, card, Trait.WORLD) or player.tableau.size == MAX_TABLEAU:
        return False
    plainly = can_settle_plainly(table, player, card, means, conquest_only)
    if has_methods(player) and not plainly:
        for slot in range(player.first_slot[Timing.SETTLE], player.first_slot[Timing.TRADE]):
            if can_settle_by(table, player, card, slot, means, conquest_only):
                return True
    return plainly
