"""Options that end the game, when even the best of the round would leave the mover behind.

That is worked out on a copy of the table, from the mover's hand and what is public.
"""

from simkit.core.compiling.native import Key, Record, bit64, ref, seldom, unset
from simkit.core.kernel.bits import count_bits
from simkit.rftg.kernel.costs import cost_before_bonus, has_built, has_methods, military_short
from simkit.rftg.kernel.flow import copy_table
from simkit.rftg.kernel.goals import check_goals
from simkit.rftg.kernel.moves import count_goods, join_tableau, remove_card
from simkit.rftg.kernel.options import Move, argument_of, move_of
from simkit.rftg.kernel.parts import Effect, Timing, Trait
from simkit.rftg.kernel.prestige import PRESTIGE_TO_END
from simkit.rftg.kernel.round_end import find_ending, tableau_to_end
from simkit.rftg.kernel.rules import NO_CARD, NO_COUNT, NO_POWER, face, has_trait
from simkit.rftg.kernel.scoring import bonus_points, points_for, score_of
from simkit.rftg.kernel.snapshot import refresh_powers
from simkit.rftg.kernel.table import (
    MAX_TABLEAU,
    Action,
    Phase,
    Player,
    Step,
    Table,
    Zone,
    player_at,
    power_at,
    slot_power,
    tableau_size,
)

from .calendar import CONSUMING, DEVELOPING, SETTLING, actions_to_come, has_consumed
from .consume_yield import ConsumeYield, Holdings, take_stock, yield_of
from .economies import Economies, economy_of
from .military import aid_for
from .rest_of_consume import Gains, is_consuming, rest_of_consume

WATCHED_OPTIONS = 64
TAKEOVER_SWING = 12
"""The most that one is taken to add to a lead."""
USUAL_GAIN = 4
"""The most chips or prestige that a seat is taken to gain at once, other than for goods."""
CHIPS_FOR_A_GOOD = 3
SPARE_MEANS = 2
"""Cards or Military that bonuses and draws are taken to add, for a later placement."""


class _Round(Record):
    """The mover's part in it, with one option taken."""

    actions: int
    phases: int  # the actions whose phases are sure to follow
    card: int  # placed now
    gains: Gains


def _sure_chips(sold: ConsumeYield, unsold: ConsumeYield, actions: int) -> int:
    chips = (
        sold.vp - sold.prestige if actions & Action.CONSUME_TRADE else unsold.vp - unsold.prestige
    )
    return chips * (2 if actions & Action.CONSUME_2X else 1)


def _rivals_chips(table: Table, seat: int, economies: Economies) -> int:
    """What a rival must take in a Consume phase, whichever action it has laid face down."""
    rival = player_at(table, seat)
    if rival.goods == 0 or has_consumed(table, seat):
        return 0
    economy = economy_of(table, rival, economies)
    actions = Action.CONSUME_TRADE if table.phase == Phase.SELECT else rival.shown
    return _sure_chips(economy.after_sale, economy.unsold, actions)


def _follow(table: Table, option: int, economies: Economies, round_: _Round) -> None:
    player, move, argument = player_at(table, table.seat), move_of(option), argument_of(option)
    round_.actions = player.actions | argument * (move in (Move.ACTION, Move.PRESTIGE_ACTION))
    round_.phases = (table.selected | round_.actions) & actions_to_come(table)
    if is_consuming(table):
        rest_of_consume(table, player, move, argument, round_.gains)
    elif move == Move.PLACE and table.step != Step.REPLACEMENT:
        round_.card, round_.gains.prestige = argument, face(table.rules, argument).prestige
    elif move == Move.USE:
        round_.gains.prestige = power_at(table, argument).prestige
        round_.gains.chips = power_at(table, argument).vp
    if round_.phases & CONSUMING:
        economy = economy_of(table, player, economies)
        round_.gains.chips += _sure_chips(economy.after_sale, economy.unsold, round_.actions)
        round_.gains.prestige += economy.after_sale.prestige


def _ends(table: Table, round_: _Round, rivals_chips: int) -> bool:
    player, chips = player_at(table, table.seat), round_.gains.chips
    if round_.phases & CONSUMING or table.phase == Phase.CONSUME:
        chips += rivals_chips
    full = tableau_size(player) + (round_.card != NO_CARD) >= tableau_to_end(table, player)
    famous = player.prestige + round_.gains.prestige >= PRESTIGE_TO_END
    return full or famous or chips >= table.chip_pool


def _place(trial: Table, player: Player, card: int) -> None:
    remove_card(player.hand, card)
    join_tableau(trial, player, card)
    player.prestige += face(trial.rules, card).prestige
    if has_trait(trial.rules, card, Trait.WINDFALL):
        # Nobody looks at a good, so the world can stand for its own.
        trial.spots[card].good, trial.spots[card].below = card, NO_CARD
        count_goods(trial, player, card, 1)
    refresh_powers(trial, player)


def _might_place(trial: Table, player: Player, card: int) -> bool:
    if has_trait(trial.rules, card, Trait.MILITARY):
        aid = aid_for(trial, player, Effect.TEMPORARY_MILITARY, card) + SPARE_MEANS
        if military_short(trial, player, card, NO_POWER) <= aid:
            return True
        if not has_methods(player):
            return False
    aid = aid_for(trial, player, Effect.PRICED_DISCOUNT, card) + SPARE_MEANS
    affordable = cost_before_bonus(trial, player, card, NO_POWER) < player.hand.size + aid
    return (affordable or has_methods(player)) and not has_built(trial, player, card)


def _place_best(trial: Table, player: Player, trait: int) -> None:
    best, most = NO_CARD, -1
    for card in player.hand.cards[: player.hand.size]:
        printed = face(trial.rules, card)
        if printed.traits & trait and _might_place(trial, player, card):
            points = printed.vp + printed.prestige + bonus_points(trial, player, card, 0)
            for scorer in player.tableau.cards[: player.tableau.size]:
                points += points_for(trial, scorer, card, printed.holds)
            if points > most:
                best, most = card, points
    if best != NO_CARD and player.tableau.size < MAX_TABLEAU:
        _place(trial, player, best)


def _place_the_rest(trial: Table, player: Player, phases: int) -> None:
    """A power to place another card counts as another phase."""
    developments, worlds = count_bits(phases & DEVELOPING), count_bits(phases & SETTLING)
    building = Phase.DEVELOP <= trial.phase < Phase.CONSUME or developments + worlds > 0
    for slot in range(player.first_slot[Timing.DEVELOP], player.first_slot[Timing.TRADE]):
        power = slot_power(trial, player, slot)
        if building and Effect.EXTRA_CARD <= power.effect <= Effect.REPLACE:
            developments += power.timing == Timing.DEVELOP
            worlds += power.timing == Timing.SETTLE
    for _ in range(developments):
        _place_best(trial, player, Trait.DEVELOPMENT)
    for _ in range(worlds):
        _place_best(trial, player, Trait.WORLD)


def _consume_all(trial: Table, player: Player, actions: int) -> None:
    holdings = Holdings()
    gained = ConsumeYield()
    take_stock(trial, player, holdings)
    yield_of(trial, player, holdings.held, -1, gained)
    multiplier = (
        1 + (actions & Action.CONSUME_2X != 0) + trial.rules.prestige * (actions & CONSUMING != 0)
    )
    player.chips += gained.vp * multiplier


def _other_points(trial: Table, player: Player, consumes: bool) -> int:
    """At most about this much, from the powers that give points other than for goods."""
    total = 0
    for slot in range(player.first_slot[Timing.BONUS]):
        power = slot_power(trial, player, slot)
        points = max(0, power.vp + power.prestige) * max(1, power.times)
        if power.effect == Effect.TAKEOVER and trial.phase < Phase.CONSUME:
            total += TAKEOVER_SWING
        elif power.timing != Timing.CONSUME:
            total += points * (1 + 3 * (power.count != NO_COUNT))
        elif consumes and (power.effect == Effect.DISCARD_UP_TO or power.price.asked):
            total += points * max(1, power.amount)
    return total


@seldom
def _is_lost(table: Table, economies: Economies, round_: _Round) -> bool:
    trial = unset(Table)
    copy_table(trial, table)
    player, consumes = player_at(trial, table.seat), round_.phases & CONSUMING != 0
    if round_.card != NO_CARD:
        _place(trial, player, round_.card)
    # Until the actions are revealed, a rival may still call either building phase.
    called = (Action.DEVELOP | Action.SETTLE) * (table.phase == Phase.SELECT)
    _place_the_rest(trial, player, round_.phases | called)
    if consumes:
        _consume_all(trial, player, round_.actions)
    elif round_.card == NO_CARD:
        player.chips += round_.gains.chips + round_.gains.optional_chips
        player.prestige += round_.gains.prestige
    player.chips += _other_points(trial, player, consumes)
    for seat in range(table.rules.choosers * (consumes or table.phase == Phase.CONSUME)):
        trial.players[seat].chips += _rivals_chips(table, seat, economies) * (seat != player.seat)
    trial.tableaus_checked = False
    check_goals(trial)
    own = score_of(trial, player)
    for seat in range(table.rules.players):
        if score_of(trial, player_at(trial, seat)) > own:
            return True
    return False


def _could_end(table: Table, goods: int, other_chips: int) -> bool:
    famous = player_at(table, table.seat).prestige + USUAL_GAIN >= PRESTIGE_TO_END
    return famous or table.chip_pool <= CHIPS_FOR_A_GOOD * goods + USUAL_GAIN + other_chips


def _is_near_the_end(table: Table) -> bool:
    """A quick test, which only has to pass wherever one option might end the game."""
    player, step = player_at(table, table.seat), table.step
    famous = player.prestige + USUAL_GAIN >= PRESTIGE_TO_END
    if step in (Step.DEVELOP, Step.SETTLE, Step.EXTRA_WORLD, Step.EXTRA_DEVELOPMENT):
        return famous or tableau_size(player) + 1 >= tableau_to_end(table, player)
    if step != Step.ACTION and not is_consuming(table):
        uses = move_of(table.options[0]) == Move.USE
        return uses and (famous or table.chip_pool <= USUAL_GAIN)
    goods = player.goods
    for seat in range(table.rules.choosers):
        goods += table.players[seat].goods * (not has_consumed(table, seat))
    return _could_end(table, goods, 0)


def _could_end_by_consuming(table: Table, economies: Economies, rivals_chips: int) -> bool:
    player = player_at(table, table.seat)
    most = economy_of(table, player, economies).unsold
    famous = player.prestige + most.prestige >= PRESTIGE_TO_END
    return famous or 2 * most.vp + rivals_chips >= table.chip_pool


def _ends_anyway(table: Table) -> bool:
    for seat in range(table.rules.players):
        player = ref(table.players[seat])
        revealed = table.spots[player.placing].zone == Zone.PLACING
        if tableau_size(player) + revealed >= tableau_to_end(table, player):
            return True
    return find_ending(table) != 0


def lost_endings(table: Table, economies: Economies) -> Key:
    """A bit for each such option, provided that another lets the game go on."""
    lost = ending = bit64(0) - 1
    if not _is_near_the_end(table) or _ends_anyway(table):
        return lost
    count, can_wait, rivals_chips = min(WATCHED_OPTIONS, table.option_count), False, 0
    for seat in range(table.rules.choosers):
        rivals_chips += _rivals_chips(table, seat, economies) if seat != table.seat else 0
    if table.step == Step.ACTION and not _could_end_by_consuming(table, economies, rivals_chips):
        return lost
    if is_consuming(table) and not _could_end(
        table, player_at(table, table.seat).goods * 2, rivals_chips
    ):
        return lost
    for index in range(count):
        round_ = _Round()
        _follow(table, table.options[index], economies, round_)
        if _ends(table, round_, rivals_chips):
            ending |= bit64(index)
        else:
            can_wait = True
    for index in range(count * can_wait):
        if ending & bit64(index):
            again = _Round()
            _follow(table, table.options[index], economies, again)
            if _is_lost(table, economies, again):
                lost |= bit64(index)
    return lost
