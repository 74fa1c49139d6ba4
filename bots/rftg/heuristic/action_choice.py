"""Choosing actions: what each phase would give, less the chance that someone else calls it."""

from simkit.core.compiling.native import Key, Link, Record, Wide, unset
from simkit.core.kernel.bits import count_bits, has_bit
from simkit.rftg.kernel.actions import SECOND_CARDS
from simkit.rftg.kernel.explore import cards_to_keep, cards_to_see
from simkit.rftg.kernel.options import Move, argument_of, move_of
from simkit.rftg.kernel.parts import Measure, Trait
from simkit.rftg.kernel.rules import has_trait
from simkit.rftg.kernel.scoring import score_of
from simkit.rftg.kernel.table import Action, Phase, Player, player_at

from ..kernel.calendar import CONSUMING, EXPLORING
from ..kernel.consume_yield import ConsumeYield, sale_price
from ..kernel.economies import Economy, economy_of
from .aims import reaching_worth
from .appraisal import Appraisal, appraise_hand, placing_loss
from .fit import IMPOSSIBLE
from .outlook import Outlook
from .robot_odds import TENTHS, gain_from, uncalled_chance
from .takeover_choice import best_attack
from .weights import Weights

PATIENCE = 14
IMPATIENCE = 15
GOOD_HAND = 200
"""A hand whose best card is worth this much has no need to look for more."""


class ByPhase(Record):
    """A number for each phase."""

    explore: Wide
    develop: Wide
    settle: Wide
    consume: Wide
    produce: Wide


class Build(Record):
    """The worth of the best placement of one type."""

    plain: Wide
    with_bonus: Wide
    with_prestige: Wide
    second: Wide  # in a second phase
    price: int  # roughly, in cards
    windfall_sale: int


class Prospects(Record):
    """All that choosing actions depends on."""

    uncalled: ByPhase  # the percentage chance that no other player calls it
    rivals: ByPhase  # what the others gain from it, in all
    unchosen: ByPhase  # its worth when none of the player's actions bears on it
    rival_chips: Wide
    lead: Wide  # roughly, over the best of the others
    need: Wide  # from 0 for a good hand to 100 for a poor one
    develop: Build
    settle: Build
    economy: Link[Economy]


def _less(chance: int, odds: int, total: int, picks: int, certain: bool) -> int:
    return 0 if certain else chance * max(0, total - odds * picks) // total


def _expect(outlook: Outlook, rival: Player, prospects: Prospects) -> None:
    """A rival calls phases by odds read off the table. Revealed actions are certain."""
    table, weights = outlook.table, outlook.judgement.weights
    economy = economy_of(table, rival, outlook.judgement.economies)
    holdings, gained = economy.holdings, economy.unsold
    hand = min(rival.hand.size, 10)
    build = hand * weights.expect_build
    settle = build + weights.expect_settle
    consume = holdings.sale * weights.expect_trade + gained.vp * weights.expect_double
    produce = (holdings.empty_production + (holdings.empty_windfalls > 0)) * weights.expect_produce
    total = max(1, weights.expect_explore + build + settle + consume + produce)
    picks = table.rules.actions - count_bits(rival.shown)
    uncalled, shown = prospects.uncalled, rival.shown
    uncalled.explore = _less(
        uncalled.explore, weights.expect_explore, total, picks, shown & EXPLORING != 0
    )
    uncalled.develop = _less(uncalled.develop, build, total, picks, shown & Action.DEVELOP != 0)
    uncalled.settle = _less(uncalled.settle, settle, total, picks, shown & Action.SETTLE != 0)
    uncalled.consume = _less(uncalled.consume, consume, total, picks, shown & CONSUMING != 0)
    uncalled.produce = _less(uncalled.produce, produce, total, picks, shown & Action.PRODUCE != 0)
    rivals = prospects.rivals
    rivals.explore += outlook.card
    rivals.develop += hand * weights.rival_build
    rivals.settle += (hand + max(0, min(rival.military, 6))) * weights.rival_build
    rivals.consume += _use_of(weights, gained, outlook.card) * (100 - weights.good_held) // 100
    rivals.produce += holdings.produce_cards * outlook.card
    rivals.produce += holdings.empty_production * weights.chip * weights.produce_value // 100
    prospects.rival_chips += gained.vp
    prospects.lead = min(prospects.lead, -(rival.chips + gained.vp + 2 * rival.tableau.size))


def _expect_robot(outlook: Outlook, robot: Player, prospects: Prospects) -> None:
    """The robot calls phases by its dice, and gains from the player's by its mat."""
    table, chip = outlook.table, outlook.judgement.weights.chip
    uncalled, rivals = prospects.uncalled, prospects.rivals
    uncalled.explore = uncalled_chance(table, EXPLORING)
    uncalled.develop = uncalled_chance(table, Action.DEVELOP)
    uncalled.settle = uncalled_chance(table, Action.SETTLE)
    uncalled.consume = uncalled_chance(table, CONSUMING)
    uncalled.produce = uncalled_chance(table, Action.PRODUCE)
    rivals.explore = chip * gain_from(table, robot, Phase.EXPLORE) // TENTHS
    rivals.develop = chip * gain_from(table, robot, Phase.DEVELOP) // TENTHS
    rivals.settle = chip * gain_from(table, robot, Phase.SETTLE) // TENTHS
    rivals.consume = chip * gain_from(table, robot, Phase.CONSUME) // TENTHS
    rivals.produce = chip * gain_from(table, robot, Phase.PRODUCE) // TENTHS
    prospects.rival_chips = robot.economy
    prospects.lead = outlook.player.tableau.size // 2 - score_of(table, robot) - robot.economy


def _use_of(weights: Weights, gained: ConsumeYield, card: int) -> int:
    return gained.vp * weights.chip + gained.cards * card


def _consider(outlook: Outlook, appraisal: Appraisal, index: int, build: Build) -> None:
    table, player, weights = outlook.table, outlook.player, outlook.judgement.weights
    card = player.hand.cards[index]
    world = has_trait(table.rules, card, Trait.WORLD)
    gain = appraisal.placed[index] - weights.place_threshold
    if gain <= 0:
        return
    if table.rules.prestige and player.prestige > 0 and not player.prestige_card_used:
        cheapest = placing_loss(outlook, appraisal, index, 3, 2)
        build.with_prestige = max(build.with_prestige, gain - cheapest + world * outlook.card)
    loss = placing_loss(outlook, appraisal, index, not world, 0)
    if loss == IMPOSSIBLE or gain <= loss:
        return
    with_bonus = gain - loss + world * outlook.card * weights.bonus_card // 100
    if not world:
        build.plain = max(build.plain, gain - placing_loss(outlook, appraisal, index, 0, 0))
    build.second = max(
        build.second, min(with_bonus, build.with_bonus) * (loss < 2 * outlook.card + 1)
    )
    if with_bonus > build.with_bonus:
        build.with_bonus, build.price = with_bonus, min(loss // outlook.card, player.hand.size)
        if world:
            build.plain = gain - loss
            windfall = has_trait(table.rules, card, Trait.WINDFALL)
            build.windfall_sale = sale_price(table, player, card) if windfall else 0


def _find_prospects(outlook: Outlook, prospects: Prospects) -> None:
    table, player = outlook.table, outlook.player
    uncalled = prospects.uncalled
    uncalled.explore = uncalled.develop = uncalled.settle = 100
    uncalled.consume = uncalled.produce = 100
    for seat in range(table.rules.players):
        if table.players[seat].robot:
            _expect_robot(outlook, player_at(table, seat), prospects)
        elif seat != player.seat:
            _expect(outlook, player_at(table, seat), prospects)
    prospects.lead += player.chips + 2 * player.tableau.size
    appraisal = unset(Appraisal)
    appraise_hand(outlook, appraisal)
    prospects.need = 100 * max(0, GOOD_HAND - appraisal.best) // GOOD_HAND
    for index in range(player.hand.size):
        if has_trait(table.rules, player.hand.cards[index], Trait.WORLD):
            _consider(outlook, appraisal, index, prospects.settle)
        else:
            _consider(outlook, appraisal, index, prospects.develop)
    attack = best_attack(outlook)
    if attack > prospects.settle.plain:
        prospects.settle.plain, prospects.settle.with_bonus = attack, attack + outlook.card
        prospects.settle.price = prospects.settle.windfall_sale = 0
    prospects.economy = economy_of(table, player, outlook.judgement.economies)


def _room(outlook: Outlook) -> int:
    """How many more cards the player can use before the hand limit takes them."""
    limit = outlook.table.rules.hand_limit + outlook.judgement.weights.hand_overflow // 10
    return max(0, limit - outlook.player.hand.size)


def _chance(uncalled: int, actions: int) -> int:
    return 100 if actions else 100 - uncalled


def _explore_worth(outlook: Outlook, prospects: Prospects, actions: int, prestige: int) -> int:
    table, player, weights = outlook.table, outlook.player, outlook.judgement.weights
    kept = cards_to_keep(table, player, actions, prestige & EXPLORING != 0)
    seen = cards_to_see(table, player, actions, prestige & EXPLORING != 0)
    sight = weights.explore_sight + weights.explore_need * prospects.need // 100
    worth = kept * outlook.card * weights.explore_card + min(seen, 10) * sight * outlook.card
    return worth // 100 + weights.explore_bias * count_bits(actions & EXPLORING)


def _build_worth(build: Build, actions: int, prestige: int, action: int) -> int:
    if not actions & action:
        return build.plain
    first = build.with_prestige if prestige & (action | action << 1) else build.with_bonus
    return first + build.second * (actions & (action << 1) != 0)


def _consume_worth(outlook: Outlook, prospects: Prospects, actions: int, prestige: int) -> int:
    weights, economy, holdings = (
        outlook.judgement.weights,
        prospects.economy,
        prospects.economy.holdings,
    )
    gained, sale = economy.unsold, 0
    worth = weights.double_bias * (actions & Action.CONSUME_2X != 0)
    if actions & Action.CONSUME_TRADE:
        gained, sale = economy.after_sale, 100 * holdings.sale
        settling = _chance(prospects.uncalled.settle, actions & Action.SETTLE)
        sale += settling * max(0, prospects.settle.windfall_sale - holdings.sale)
        sale += 300 * (prestige == Action.CONSUME_TRADE and sale > 0)
        sale = min(sale, 100 * _room(outlook))
        worth += weights.trade_bias + sale * outlook.card * weights.trade_card // 10_000
    chips = gained.vp * (1 + (actions & Action.CONSUME_2X != 0) + (prestige & CONSUMING != 0))
    worth += chips * weights.chip + gained.cards * outlook.card
    worth += reaching_worth(outlook, Measure.CHIPS, chips)
    if chips + prospects.rival_chips >= outlook.table.chip_pool:
        return worth + max(-20, min(20, prospects.lead + chips)) * weights.leader_haste
    # Goods that are not used now could have been used later.
    later = _use_of(weights, economy.unsold, outlook.card) * (economy.unsold.goods > 0)
    sellable = holdings.sale * (economy.unsold.goods > 0 or sale > 0)
    return worth - (later * weights.good_held + sellable * outlook.card * weights.sale_held) // 100


def _produce_worth(outlook: Outlook, prospects: Prospects, actions: int, prestige: int) -> int:
    weights, economy, holdings = (
        outlook.judgement.weights,
        prospects.economy,
        prospects.economy.holdings,
    )
    chosen, extra = actions & Action.PRODUCE != 0, prestige == Action.PRODUCE
    emptied = min(economy.unsold.goods + (actions & Action.CONSUME_TRADE != 0), holdings.held.total)
    emptied *= _chance(prospects.uncalled.consume, actions & CONSUMING)
    goods = 100 * (holdings.empty_production + min(holdings.empty_windfalls, chosen + extra))
    goods += min(emptied, 100 * (holdings.refilled.total + chosen))
    cycle = 2 * economy.full_cycle.vp * weights.chip + economy.full_cycle.cards * outlook.card
    use = goods * cycle // max(1, holdings.refilled.total)
    use += (
        min(goods, 100) * holdings.later_sale * outlook.card * (holdings.sale == 0 or emptied > 50)
    )
    use = use * min(outlook.horizon, 10) // 10
    worth = (
        use * weights.produce_value // 10_000 + (holdings.produce_cards + 3 * extra) * outlook.card
    )
    return (
        worth + chosen * weights.produce_bias + reaching_worth(outlook, Measure.GOODS, goods // 100)
    )


def _can_use(prospects: Prospects, actions: int) -> bool:
    """Whether the actions would place a card, or look for one when there is none to place."""
    develop, settle = prospects.develop.with_bonus > 0, prospects.settle.with_bonus > 0
    if not develop and not settle:
        return actions & EXPLORING != 0
    return (develop and actions & Action.DEVELOP != 0) or (settle and actions & Action.SETTLE != 0)


def _round_worth(outlook: Outlook, prospects: Prospects, actions: int, prestige: int) -> int:
    """The expected gain from a round with these actions, less a share of the others'."""
    weights, uncalled, rivals = outlook.judgement.weights, prospects.uncalled, prospects.rivals
    share = weights.rival_share // (outlook.table.rules.players - 1)
    developing = _chance(uncalled.develop, actions & Action.DEVELOP)
    develop = (
        _build_worth(prospects.develop, actions, prestige, Action.DEVELOP) * weights.develop_value
    )
    settle = _build_worth(prospects.settle, actions, prestige, Action.SETTLE) * weights.settle_value
    if develop and prospects.develop.price + prospects.settle.price + 2 > outlook.player.hand.size:
        # The hand cannot pay for both.
        settle -= min(develop, settle) * developing // 100 * (prospects.settle.price > 0)
    total = developing * (develop - share * rivals.develop)
    total += _chance(uncalled.settle, actions & Action.SETTLE) * (settle - share * rivals.settle)
    unchosen = prospects.unchosen
    explore, consume, produce = unchosen.explore, unchosen.consume, unchosen.produce
    if actions & EXPLORING:
        explore = _explore_worth(outlook, prospects, actions, prestige)
    if actions & CONSUMING:
        consume = _consume_worth(outlook, prospects, actions, prestige)
    if actions & (CONSUMING | Action.PRODUCE):
        produce = _produce_worth(outlook, prospects, actions, prestige)
    exploring = _chance(uncalled.explore, actions & EXPLORING)
    consuming = _chance(uncalled.consume, actions & CONSUMING)
    producing = _chance(uncalled.produce, actions & Action.PRODUCE)
    total += exploring * (100 * explore - share * rivals.explore)
    total += consuming * (100 * consume - share * rivals.consume)
    total += producing * (100 * produce - share * rivals.produce)
    total = total // 10_000
    total += weights.develop_bias * count_bits(actions & (Action.DEVELOP | Action.DEVELOP_2))
    total += weights.settle_bias * count_bits(actions & (Action.SETTLE | Action.SETTLE_2))
    # Players who all wait for another to call a building phase would never finish.
    waited = max(0, outlook.table.round * outlook.table.rules.actions - PATIENCE)
    total += waited * IMPATIENCE * _can_use(prospects, actions)
    if actions & Action.SEARCH:
        total += (weights.search_value + weights.search_need * prospects.need // 100) * (
            outlook.horizon > 10
        )
    if prestige or actions & Action.SEARCH:
        total -= (
            weights.prestige_reserve + weights.prestige_reserve_per_horizon * outlook.horizon // 100
        )
    return total - weights.prestige * (prestige != 0)


def _best_with(outlook: Outlook, prospects: Prospects, actions: int, prestige: int) -> int:
    """With a pick still to come, the worth of the best pair that begins with these actions."""
    if count_bits(actions) == outlook.table.rules.actions:
        return _round_worth(outlook, prospects, actions, prestige)
    best = -IMPOSSIBLE
    open_actions = ~actions & ~SECOND_CARDS | (actions << 1) & SECOND_CARDS
    for place in range(1, count_bits(2 * Action.PRODUCE - 1)):
        if open_actions & (1 << place):
            best = max(best, _round_worth(outlook, prospects, actions | 1 << place, prestige))
    return best


def choose_action(outlook: Outlook, barred: Key) -> int:
    """The place of the best option whose bit is not `barred`."""
    table, player = outlook.table, outlook.player
    prospects = Prospects()
    _find_prospects(outlook, prospects)
    prospects.unchosen.explore = _explore_worth(outlook, prospects, 0, 0)
    prospects.unchosen.consume = _consume_worth(outlook, prospects, 0, 0)
    prospects.unchosen.produce = _produce_worth(outlook, prospects, 0, 0)
    best, best_worth = -1, 0
    for index in range(table.option_count):
        if has_bit(barred, index):
            continue
        action = argument_of(table.options[index])
        prestige = (
            action
            if move_of(table.options[index]) == Move.PRESTIGE_ACTION
            else player.prestige_action
        )
        worth = _best_with(outlook, prospects, player.actions | action, prestige)
        if best < 0 or worth > best_worth:
            best, best_worth = index, worth
    return best
