"""The worth of each option in Develop and Settle. Passing is worth 0."""

from simkit.rftg.kernel.costs import cost_before_bonus, cost_of, military_short
from simkit.rftg.kernel.means import Means, count_means
from simkit.rftg.kernel.options import Move, slot_of
from simkit.rftg.kernel.parts import Effect, Flag, Power, Trait
from simkit.rftg.kernel.powers import was_in_tableau
from simkit.rftg.kernel.round_end import tableau_to_end
from simkit.rftg.kernel.rules import NO_POWER, face, fits, has_trait
from simkit.rftg.kernel.scoring import score_of
from simkit.rftg.kernel.settle import can_place_with, can_replace
from simkit.rftg.kernel.table import Step, amount_of, chose_phase, has_effect, player_at, power_at

from ..kernel.military import attack_needs_more
from .appraisal import Appraisal, placed_worth, placing_loss
from .fit import IMPOSSIBLE
from .outlook import Outlook
from .takeover_choice import best_attack_by


def _ends_game_behind(outlook: Outlook, card: int) -> bool:
    table, player = outlook.table, outlook.player
    if player.tableau.size + 1 != tableau_to_end(table, player) or outlook.horizon == 0:
        return False
    score = score_of(table, player) + face(table.rules, card).vp
    for seat in range(table.rules.players):
        if score_of(table, player_at(table, seat)) > score:
            return True
    return False


def placement_worth(outlook: Outlook, appraisal: Appraisal, index: int) -> int:
    """Placing the card at this place in the hand, in this phase."""
    table, player, weights = outlook.table, outlook.player, outlook.judgement.weights
    card = player.hand.cards[index]
    bonus = cost_before_bonus(table, player, card, NO_POWER) - cost_of(
        table, player, card, NO_POWER
    )
    loss = placing_loss(outlook, appraisal, index, bonus, player.temporary_military)
    if loss == IMPOSSIBLE and has_effect(player, Effect.CONQUER_PEACEFUL):
        loss = weights.relief_cost + weights.boost_cost
    worth = appraisal.placed[index] - loss - weights.place_threshold * (outlook.horizon > 0)
    if has_trait(table.rules, card, Trait.WORLD) and table.step == Step.SETTLE:
        worth += outlook.card * chose_phase(table, player)
    return worth - weights.ending_behind * _ends_game_behind(outlook, card)


def price_loss(outlook: Outlook, power: Power) -> int:
    """What a power's price costs the player."""
    weights = outlook.judgement.weights
    price = power.price
    loss = price.cards * outlook.card + price.prestige * weights.prestige + 100 * price.chips
    if price.this_card:
        loss += max(weights.relief_cost, placed_worth(outlook, power.card))
    return loss + weights.relief_cost * price.goods.size


def reward_worth(outlook: Outlook, power: Power, multiplier: int) -> int:
    """What a power gives, once."""
    prestige = outlook.judgement.weights.prestige * outlook.table.rules.prestige
    cards = power.cards - power.discards
    return 100 * power.vp * multiplier + outlook.card * cards + prestige * power.prestige


def method_worth(outlook: Outlook, move: int, method: int) -> int:
    """The cheaper of paying and conquering."""
    table, player = outlook.table, outlook.player
    power = power_at(table, method)
    if move == Move.BUY or power.effect == Effect.PAY_FOR_MILITARY:
        cost = max(0, cost_of(table, player, player.placing, method))
        return -1 - cost * outlook.card - price_loss(outlook, power)
    lacking = max(0, military_short(table, player, player.placing, method))
    boosts = (lacking + (lacking > 0)) * outlook.judgement.weights.boost_cost
    return reward_worth(outlook, power, 1) - price_loss(outlook, power) - boosts


def aid_worth(outlook: Outlook, number: int) -> int:
    """An optional discount or temporary Military, for as much of it as is needed."""
    table, player = outlook.table, outlook.player
    power, amount = power_at(table, number), amount_of(table, player, slot_of(player, number))
    if table.step == Step.MILITARY:
        useful = min(amount, military_short(table, player, player.placing, table.task.method))
        return -price_loss(outlook, power) // useful
    price = cost_of(table, player, player.placing, table.task.method) - table.task.discount
    return min(amount, price) * outlook.card * 3 // 2 - price_loss(outlook, power)


def replacement_worth(outlook: Outlook, appraisal: Appraisal, old: int, most: int) -> int:
    """Replacing a world by the best that the hand allows."""
    table, hand = outlook.table, outlook.player.hand
    best = -IMPOSSIBLE
    for index in range(hand.size):
        if can_replace(table, old, hand.cards[index], most):
            best = max(best, appraisal.placed[index])
    return best - placed_worth(outlook, old) - outlook.card * (1 + 2 * (table.spots[old].good != 0))


def flip_worth(outlook: Outlook) -> int:
    """About a third of the cards are worlds that would be placed; the rest are kept."""
    world = 2 * 100 + outlook.card * (3 + chose_phase(outlook.table, outlook.player))
    return (world + 2 * outlook.card) // 3


def free_worth(outlook: Outlook, appraisal: Appraisal, index: int) -> int:
    """Placing the card at this place in the hand for nothing."""
    ending = _ends_game_behind(outlook, outlook.player.hand.cards[index])
    return appraisal.placed[index] - outlook.judgement.weights.ending_behind * ending


def _best_extra_card(outlook: Outlook, appraisal: Appraisal, power: Power) -> int:
    table, player, best = outlook.table, outlook.player, -IMPOSSIBLE
    wanted = Trait.MILITARY if power.effect == Effect.EXTRA_CONQUEST else Trait.WORLD
    if table.step == Step.DEVELOP_POWER:
        wanted = Trait.DEVELOPMENT
    means = Means()
    count_means(table, player, means, player.hand.size - 1)
    for index in range(player.hand.size):
        card = player.hand.cards[index]
        allowed = has_trait(table.rules, card, wanted) and fits(table.rules, power.subject, card)
        if power.effect == Effect.FREE_CARD or power.flags & Flag.LEFT_OVER:
            allowed = can_place_with(table, player, power, card, means)
        if allowed and power.effect == Effect.FREE_CARD:
            best = max(best, free_worth(outlook, appraisal, index))
        elif allowed:
            best = max(best, placement_worth(outlook, appraisal, index))
    return best


def further_power_worth(outlook: Outlook, appraisal: Appraisal, number: int) -> int:
    """An optional power, after the first card."""
    table, player = outlook.table, outlook.player
    power = power_at(table, number)
    if power.effect == Effect.TEMPORARY_MILITARY:
        return (
            IMPOSSIBLE - price_loss(outlook, power) if attack_needs_more(table, player.seat) else -1
        )
    if power.effect == Effect.TAKEOVER:
        return best_attack_by(outlook, number)
    best = -IMPOSSIBLE
    if power.effect == Effect.REPLACE:
        for world in player.tableau.cards[: player.tableau.size]:
            if was_in_tableau(player, world):
                best = max(best, replacement_worth(outlook, appraisal, world, power.amount))
        return best + reward_worth(outlook, power, 1) - price_loss(outlook, power)
    if power.effect == Effect.FLIP_WORLD:
        return flip_worth(outlook) - price_loss(outlook, power)
    return _best_extra_card(outlook, appraisal, power) - price_loss(outlook, power)
