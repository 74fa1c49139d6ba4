"""The heuristic bot's pick: the option of the highest worth, the first among equals.

It reads the seat's own cards and what is public, and judges cards by what they do.
"""

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import Address, Key, unset, view
from simkit.core.kernel.bits import has_bit
from simkit.rftg.kernel.costs import timing_of
from simkit.rftg.kernel.options import Move, argument_of, move_of
from simkit.rftg.kernel.parts import Effect, Trait
from simkit.rftg.kernel.rules import face, fits, has_trait
from simkit.rftg.kernel.table import Step, Table, Zone, has_effect, player_at, power_at, slot_power

from ..kernel.blunders import blunders
from ..kernel.goods import sale_worth, spending_worth, windfall_worth
from ..kernel.military import defense_can_hold
from .action_choice import choose_action
from .appraisal import Appraisal, appraise_hand, look_around, placed_worth, worth_keeping
from .build_choice import (
    aid_worth,
    flip_worth,
    free_worth,
    further_power_worth,
    method_worth,
    placement_worth,
    price_loss,
    replacement_worth,
)
from .fit import IMPOSSIBLE
from .goods_choice import (
    ante_worth,
    discard_for_reward_worth,
    number_worth,
    power_worth,
    produce_power_worth,
)
from .outlook import Outlook
from .profiles import Judgement
from .takeover_choice import attack_worth, best_attack, stopping_worth

CHEAP = 2
"""An opening hand pays for a world of this cost with no help."""


def _category_worth(outlook: Outlook, category: int) -> int:
    """The average card of a search category, among those not in a tableau or in the hand."""
    table = outlook.table
    total, count = 0, 0
    for card in range(1, table.rules.card_count + 1):
        zone, own = table.spots[card].zone, table.spots[card].holder == table.seat
        in_sight = zone == Zone.TABLEAU or (zone == Zone.HAND and own)
        if face(table.rules, card).categories & (1 << category) and not in_sight:
            total += worth_keeping(outlook, card)
            count += 1
    return total // count if count else -1


def _passage_worth(outlook: Outlook, world: int) -> int:
    """A start world that discards itself for a discount buys a head start, and leaves no VP."""
    table, printed = outlook.table, face(outlook.table.rules, world)
    for number in range(printed.first_power, printed.first_bonus):
        power = power_at(table, number)
        if power.effect == Effect.PRICED_DISCOUNT and power.price.this_card:
            saved = 0
            for card in outlook.player.hand.cards[: outlook.player.hand.size]:
                paid_for = not has_trait(table.rules, card, Trait.MILITARY)
                in_phase = timing_of(table, card) == power.timing
                if paid_for and in_phase and fits(table.rules, power.subject, card):
                    saved = max(saved, face(table.rules, card).cost)
            return max(0, min(saved, power.amount) - CHEAP) * 2 * outlook.card - 100 * printed.vp
    return 0


def _start_worth(outlook: Outlook, world: int) -> int:
    """A start world, with what the hand is worth beside it."""
    table, player = outlook.table, outlook.player
    beside = Outlook()
    look_around(beside, table, player, outlook.judgement, world)
    total = 0
    for card in player.hand.cards[: player.hand.size]:
        total += worth_keeping(beside, card)
    return placed_worth(outlook, world) + total // 2 + _passage_worth(outlook, world)


def _passing_worth(outlook: Outlook) -> int:
    table = outlook.table
    if table.step == Step.SETTLE:
        flips = has_effect(outlook.player, Effect.FLIP_WORLD)
        return max(best_attack(outlook), flip_worth(outlook) if flips else 0)
    return _category_worth(outlook, table.task.category) if table.step == Step.SEARCH_MATCH else 0


def _use_worth(outlook: Outlook, appraisal: Appraisal, number: int) -> int:
    table = outlook.table
    if table.step in (
        Step.CONSUME,
        Step.BEFORE_EXPLORE,
        Step.AT_START,
        Step.TRIGGERED,
        Step.AT_END,
    ):
        return power_worth(outlook, number)
    if table.step == Step.PRODUCE:
        return produce_power_worth(outlook, number)
    if table.step in (Step.SETTLE_POWER, Step.DEVELOP_POWER):
        return further_power_worth(outlook, appraisal, number)
    if table.step == Step.DEFEND:
        cheapest_first = IMPOSSIBLE - price_loss(outlook, power_at(table, number))
        return cheapest_first if defense_can_hold(table) else -1
    return aid_worth(outlook, number)


def _card_worth(outlook: Outlook, appraisal: Appraisal, move: int, card: int) -> int:
    table, player = outlook.table, outlook.player
    if move == Move.PLACE:
        index = 0
        while player.hand.cards[index] != card:
            index += 1
        if table.step == Step.REPLACEMENT:
            return appraisal.placed[index]
        extra = table.step in (Step.EXTRA_WORLD, Step.EXTRA_DEVELOPMENT)
        if extra and slot_power(table, player, table.task.slot).effect == Effect.FREE_CARD:
            return free_worth(outlook, appraisal, index)
        return placement_worth(outlook, appraisal, index)
    if move == Move.REPLACE:
        return replacement_worth(
            outlook, appraisal, card, slot_power(table, player, table.task.slot).amount
        )
    if move == Move.TARGET:
        return attack_worth(outlook, player.powers[table.task.slot], card)
    if move == Move.START:
        return _start_worth(outlook, card)
    if move == Move.ANTE:
        return ante_worth(outlook, card)
    worth = worth_keeping(outlook, card)
    if table.step == Step.CONSUME_CARD:
        loss = worth * outlook.judgement.weights.kept_share // 100
        return discard_for_reward_worth(outlook, slot_power(table, player, table.task.slot), loss)
    # A card saved from a payment comes back, so the best is saved; at the start, the worst.
    return -worth if move in (Move.PAY, Move.DISCARD) or table.step == Step.START_SAVE else worth


def _option_worth(outlook: Outlook, appraisal: Appraisal, move: int, argument: int) -> int:
    table, player = outlook.table, outlook.player
    if move == Move.SELL:
        return sale_worth(table, player, argument)
    if move == Move.SPEND:
        return spending_worth(table, player, argument)
    if move == Move.PRODUCE:
        return windfall_worth(table, player, argument)
    if move <= Move.ANTE:
        return _card_worth(outlook, appraisal, move, argument)
    if table.step == Step.METHOD:
        return method_worth(outlook, move, argument)
    if move == Move.USE:
        return _use_worth(outlook, appraisal, argument)
    if move == Move.SEARCH:
        return _category_worth(outlook, argument)
    if move == Move.NUMBER:
        return number_worth(table, argument)
    if move == Move.STOP:
        return stopping_worth(outlook, argument)
    # Of the kinds, the last sells for the most.
    return argument if move == Move.KIND else _passing_worth(outlook)


@exported
def pick_by_worth(state: Address, memory: Address, options: int, key: Key) -> int:
    """The bot's `PickFunction`. It uses no randomness."""
    table = view(Table, state)
    player = player_at(table, table.seat)
    outlook = Outlook()
    outlook.table, outlook.player, outlook.judgement = table, player, view(Judgement, memory)
    if not Move.SELL <= move_of(table.options[options - 1]) <= Move.PRODUCE:
        # Goods go by rules of thumb, which need no more.
        look_around(outlook, table, player, outlook.judgement, player.start_world)
    barred = blunders(table, outlook.judgement.economies)
    if table.step == Step.ACTION:
        return choose_action(outlook, barred)
    appraisal = unset(Appraisal)
    if table.step in (
        Step.DEVELOP,
        Step.SETTLE,
        Step.SETTLE_POWER,
        Step.DEVELOP_POWER,
        Step.EXTRA_WORLD,
        Step.EXTRA_DEVELOPMENT,
        Step.REPLACE,
        Step.REPLACEMENT,
    ):
        appraise_hand(outlook, appraisal)
    best, best_worth = -1, 0
    for index in range(options):
        if has_bit(barred, index):
            continue
        move = move_of(table.options[index])
        worth = _option_worth(outlook, appraisal, move, argument_of(table.options[index]))
        # Doing nothing wins a tie, so that nothing is spent for no gain.
        if (
            best < 0
            or worth > best_worth
            or (worth == best_worth and move in (Move.PASS, Move.BUY))
        ):
            best, best_worth = index, worth
    return best
