"""The game loop: run steps until a player has a real choice, and carry out the pick."""

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import Key, clear, copy_between, copy_into
from simkit.rftg.kernel import (
    actions,
    consume,
    deeds,
    draft,
    explore,
    gambling,
    phases,
    placement,
    prices,
    produce,
    round_end,
    search,
    settle,
    setup,
    takeovers,
    trade,
    triggers,
)
from simkit.rftg.kernel.hidden import Start, deal_loose
from simkit.rftg.kernel.journal import Event
from simkit.rftg.kernel.ledger import begin_step
from simkit.rftg.kernel.options import Move, argument_of, move_of
from simkit.rftg.kernel.rules import NO_CARD, Rules
from simkit.rftg.kernel.table import Phase, Player, Step, Table, player_at, spot_of

MAX_STEPS = 100_000
"""Far more than can pass between two decisions; a game that takes this many has no way on."""


def _stop_at_unknown_step(table: Table) -> None:
    """Compiled code cannot raise. `invariants` reports this, and Python raises `EngineError`."""
    table.unknown_step = table.dead_end = True


def _run_step(table: Table, player: Player) -> None:
    step = table.step
    if step == Step.BEGIN_PHASE:
        phases.step_begin_phase(table)
    elif step == Step.END_PHASE:
        phases.step_end_phase(table)
    elif step == Step.OPEN_PHASE:
        phases.step_open_phase(table)
    elif step == Step.CLOSE_PHASE:
        phases.step_close_phase(table)
    elif step == Step.DISCARD:
        prices.step_discard(table, player)
    elif step == Step.SPEND_GOOD:
        prices.step_spend_good(table, player)
    elif step == Step.DEAL_PACKS:
        draft.step_deal_packs(table)
    elif step == Step.DRAFT:
        draft.step_draft(table, player)
    elif step == Step.DEAL_HANDS:
        setup.step_deal_hands(table)
    elif step == Step.START_WORLD:
        setup.step_start_world(table, player)
    elif step == Step.OPENING_DISCARDS:
        setup.step_opening_discards(table, player)
    elif step == Step.REVEAL_START:
        setup.step_reveal_start(table)
    elif step == Step.START_POWERS:
        setup.step_start_powers(table, player)
    elif step == Step.START_DISCARDS:
        setup.step_start_discards(table, player)
    elif step == Step.START_SAVE:
        setup.step_start_save(table, player)
    elif step == Step.ACTION:
        actions.step_action(table, player)
    elif step == Step.REVEAL_ACTIONS:
        actions.step_reveal_actions(table)
    elif step == Step.SEARCH:
        search.step_search(table, player)
    elif step == Step.FLIP:
        search.step_flip(table, player)
    elif step == Step.SEARCH_MATCH:
        search.step_search_match(table)
    elif step in (Step.BEFORE_EXPLORE, Step.AT_START, Step.TRIGGERED, Step.AT_END):
        triggers.step_due_powers(table, player)
    elif step == Step.CARRY_OUT:
        deeds.step_carry_out(table, player)
    elif step in (Step.GAIN_GOOD, Step.LOSE_GOOD):
        deeds.step_choose_world(table, player)
    elif step == Step.DRAW_EXPLORED:
        explore.step_draw_explored(table)
    elif step == Step.EXPLORE:
        explore.step_explore(table, player)
    elif step in (Step.DEVELOP, Step.SETTLE):
        placement.step_choose_card(table, player)
    elif step == Step.REVEAL_PLACEMENTS:
        placement.step_reveal_placements(table)
    elif step == Step.METHOD:
        placement.step_method(table, player)
    elif step == Step.DISCOUNT:
        placement.step_discount(table, player)
    elif step == Step.SAVE:
        placement.step_save(table, player)
    elif step == Step.PAY:
        placement.step_pay(table, player)
    elif step == Step.MILITARY:
        placement.step_military(table, player)
    elif step == Step.PLACE:
        placement.step_place(table, player)
    elif step == Step.PLACED:
        placement.step_placed(table, player, table.task.world)
    elif step in (Step.SETTLE_POWER, Step.DEVELOP_POWER):
        settle.step_further_power(table, player)
    elif step in (Step.EXTRA_WORLD, Step.EXTRA_DEVELOPMENT):
        settle.step_extra_card(table, player)
    elif step == Step.REPLACE:
        settle.step_replace(table, player)
    elif step == Step.REPLACEMENT:
        settle.step_replacement(table, player)
    elif step == Step.TAKEOVER:
        takeovers.step_takeover(table, player)
    elif step == Step.STOP_TAKEOVER:
        takeovers.step_stop_takeover(table, player)
    elif step == Step.DEFEND:
        takeovers.step_defend(table)
    elif step == Step.TRADE:
        trade.step_trade(table, player)
    elif step == Step.SALE_KIND:
        trade.step_sale_kind(table)
    elif step == Step.CONSUME:
        consume.step_consume(table, player)
    elif step == Step.CONSUME_GOOD:
        consume.step_consume_good(table, player)
    elif step == Step.CONSUME_CARD:
        consume.step_consume_card(table, player)
    elif step == Step.NUMBER:
        gambling.step_number(table)
    elif step == Step.ANTE:
        gambling.step_ante(table, player)
    elif step == Step.WINNINGS:
        gambling.step_winnings(table, player)
    elif step == Step.CONSUMED:
        consume.step_consumed(table, player)
    elif step == Step.PRODUCTION:
        produce.step_production(table, player)
    elif step == Step.PRODUCE:
        produce.step_produce(table, player)
    elif step == Step.WINDFALL:
        produce.step_windfall(table, player)
    elif step == Step.GOOD_KIND:
        produce.step_good_kind(table)
    elif step == Step.HAND_LIMIT:
        round_end.step_hand_limit(table)
    elif step == Step.AFTER_DISCARDS:
        round_end.step_after_discards(table)
    elif step == Step.NEXT_PLACEMENT:
        placement.step_next_placement(table)
    elif step == Step.MIXED:
        explore.step_mixed(table, player)
    else:
        _stop_at_unknown_step(table)


def _carry_out(table: Table, player: Player, move: int, argument: int) -> None:
    step = table.step
    if step == Step.DISCARD:
        prices.pick_owed(table, player, argument, Event.DISCARDED)
    elif step == Step.SPEND_GOOD:
        prices.pick_spend_good(table, player, argument)
    elif step == Step.DRAFT:
        draft.pick_draft(table, player, argument)
    elif step == Step.START_WORLD:
        setup.pick_start_world(table, player, argument)
    elif step == Step.START_SAVE:
        setup.pick_start_save(table, player, argument)
    elif step == Step.ACTION:
        actions.pick_action(table, player, move, argument)
    elif step == Step.SEARCH:
        search.pick_search(table, player, argument)
    elif step == Step.SEARCH_MATCH:
        search.pick_search_match(table, player, argument)
    elif step in (Step.BEFORE_EXPLORE, Step.AT_START, Step.TRIGGERED, Step.AT_END):
        triggers.pick_due_power(table, player, move, argument)
    elif step in (Step.GAIN_GOOD, Step.LOSE_GOOD):
        deeds.pick_world(table, player, argument)
    elif step == Step.EXPLORE:
        explore.pick_explore(table, player, argument)
    elif step in (Step.DEVELOP, Step.SETTLE):
        placement.pick_choose_card(table, player, argument)
    elif step == Step.METHOD:
        placement.pick_method(table, player, move, argument)
    elif step == Step.DISCOUNT:
        if move == Move.BUY:
            placement.pick_buy(table, player)
        else:
            placement.pick_optional_power(table, player, argument)
    elif step == Step.SAVE:
        placement.pick_save(table, player, argument)
    elif step == Step.PAY:
        prices.pick_owed(table, player, argument, Event.PAID)
    elif step == Step.MILITARY:
        placement.pick_optional_power(table, player, argument)
    elif step in (Step.SETTLE_POWER, Step.DEVELOP_POWER):
        settle.pick_further_power(table, player, move, argument)
    elif step in (Step.EXTRA_WORLD, Step.EXTRA_DEVELOPMENT):
        settle.pick_extra_card(table, player, argument)
    elif step == Step.REPLACE:
        settle.pick_replace(table, argument)
    elif step == Step.REPLACEMENT:
        settle.pick_replacement(table, player, argument)
    elif step == Step.TAKEOVER:
        takeovers.pick_takeover(table, player, argument)
    elif step == Step.STOP_TAKEOVER:
        takeovers.pick_stop_takeover(table, player, move, argument)
    elif step == Step.DEFEND:
        takeovers.pick_defend(table, player, move, argument)
    elif step == Step.TRADE:
        trade.pick_sale(table, argument)
    elif step == Step.SALE_KIND:
        trade.pick_sale_kind(table, player, argument)
    elif step == Step.CONSUME:
        consume.pick_consume(table, player, move, argument)
    elif step == Step.CONSUME_GOOD:
        if move == Move.SELL:
            trade.pick_sale(table, argument)
        else:
            consume.pick_consume_good(table, player, argument)
    elif step == Step.CONSUME_CARD:
        consume.pick_consume_card(table, player, argument)
    elif step == Step.NUMBER:
        gambling.pick_number(table, player, argument)
    elif step == Step.ANTE:
        gambling.pick_ante(table, player, argument)
    elif step == Step.WINNINGS:
        gambling.pick_winnings(table, player, argument)
    elif step == Step.PRODUCE:
        produce.pick_produce(table, player, move, argument)
    elif step == Step.WINDFALL:
        produce.pick_windfall(table, player, argument)
    elif step == Step.GOOD_KIND:
        produce.pick_good_kind(table, player, argument)
    elif step == Step.HAND_LIMIT:
        round_end.pick_hand_limit(table, player, argument)
    else:
        _stop_at_unknown_step(table)


def _pick(table: Table, index: int) -> None:
    option = table.options[index]
    table.option_count = 0
    begin_step(table)
    _carry_out(table, player_at(table, table.seat), move_of(option), argument_of(option))


@exported
def advance(table: Table) -> None:
    """Go on to the next decision. A pick with one option is made here."""
    table.option_count = 0
    for _ in range(MAX_STEPS):
        if table.phase == Phase.OVER or table.dead_end:
            return
        begin_step(table)
        _run_step(table, player_at(table, table.seat))
        if table.option_count > 1:
            return
        if table.option_count == 1:
            _pick(table, 0)
        if table.pause and table.step == Step.BEGIN_PHASE:
            return
    table.dead_end = True


@exported
def apply(table: Table, index: int) -> None:
    """Take the option at this place in the list, which the caller has checked."""
    table.players[table.seat].picks += 1
    _pick(table, index)
    advance(table)


@exported
def clear_table(table: Table, rules: Rules, key: Key) -> None:
    """A game about to be set up. `advance` deals it."""
    clear(table)
    table.rules = rules
    table.key = key


@exported
def resume_from(table: Table, start: Start, key: Key) -> None:
    """A game at a starting position, with its own deal of the cards left open."""
    copy_table(table, start.table)
    table.key = key
    deal_loose(table, start)


@exported
def copy_table(target: Table, source: Table) -> None:
    """A copy writes to no journal."""
    copy_into(target, source)
    target.journal = None


def copy_game(target: Table, source: Table) -> None:
    """`copy_table`, but for the seats and cards that the rules lack. It saves 3% of a search."""
    copy_between(target, source, source, player_at(source, source.rules.players - 1))
    copy_between(target, source, spot_of(source, NO_CARD), spot_of(source, source.rules.card_count))
    target.journal = None
