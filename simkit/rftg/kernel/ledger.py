"""The rows of `events`: all that happens in a replayed game, each with its source.

`because` names the source of whatever follows. Each step begins with its own usual source, so none
outlasts a step. The engine's build leaves out every call of a `traced` function.
"""

from enum import IntEnum, auto

from simkit.core.compiling.native import ref, traced
from simkit.core.kernel.ledger import (
    FIRST_ACTION,
    FIRST_GOAL,
    FIRST_RULE,
    NO_SOURCE,
    Ledger,
    take_share,
    write_event,
)
from simkit.rftg.kernel.journal import Event
from simkit.rftg.kernel.parts import Power, Timing
from simkit.rftg.kernel.rules import NO_CARD, NO_POWER
from simkit.rftg.kernel.table import (
    Phase,
    Player,
    Step,
    Table,
    Zone,
    player_at,
    power_at,
    slot_power,
)

SHARED = -1
"""In place of a source: look in the seat's `Shares`."""


class Verb(IntEnum):
    """The values of the `event` column. Those up to `KEPT` can have a source in `Shares`."""

    DREW = 0
    SAW = auto()
    KEPT = auto()
    REJECTED = auto()
    FLIPPED = auto()
    DRAFTED = auto()
    PLACED = auto()
    ACQUIRED = auto()
    LOST = auto()
    PAID = auto()
    DISCOUNTED = auto()
    DISCARDED = auto()
    STORED = auto()
    PRODUCED = auto()
    SOLD = auto()
    CONSUMED = auto()
    SPENT = auto()
    MOVED = auto()
    GAINED = auto()
    GAINED_PRESTIGE = auto()
    GAINED_CREDITS = auto()
    GAINED_ECONOMY = auto()
    SCORED = auto()
    CHOSE = auto()
    USED = auto()
    ATTACKED = auto()
    FAILED = auto()
    STOPPED = auto()
    CLAIMED = auto()
    YIELDED = auto()


class Rule(IntEnum):
    """The sources that are no card, goal or action."""

    SETUP = FIRST_RULE
    POSITION = auto()
    SEARCH = auto()
    EXPLORE = auto()
    EXPLORE_BONUS = auto()
    DEVELOP_BONUS = auto()
    SETTLE_BONUS = auto()
    TRADE_BONUS = auto()
    PRODUCE_BONUS = auto()
    PRESTIGE_BONUS = auto()
    PRESTIGE_ACTION = auto()
    PRESTIGE_LEAD = auto()
    PURCHASE = auto()
    CONQUEST = auto()
    TAKEOVER = auto()
    HAND_LIMIT = auto()
    ROBOT = auto()
    PRINTED_VP = auto()


NO_VERB = -1
_OF_A_CARD = {
    Event.DREW: Verb.DREW,
    Event.EXPLORED: Verb.SAW,
    Event.OFFERED: Verb.SAW,
    Event.KEPT: Verb.KEPT,
    Event.MIXED: Verb.KEPT,
    Event.DISCARDED: Verb.DISCARDED,
    Event.FLIPPED: Verb.FLIPPED,
    Event.DRAFTED: Verb.DRAFTED,
    Event.LOST: Verb.LOST,
    Event.PRODUCED: Verb.PRODUCED,
    Event.SOLD: Verb.SOLD,
    Event.SPENT_GOOD: Verb.SPENT,
    Event.DECLARED: Verb.ATTACKED,
    Event.FAILED: Verb.FAILED,
    Event.STOPPED: Verb.STOPPED,
}
_OF_AN_AMOUNT = {
    Event.CHIPS: Verb.GAINED,
    Event.PRESTIGE: Verb.GAINED_PRESTIGE,
    Event.CREDIT: Verb.GAINED_CREDITS,
    Event.ECONOMY: Verb.GAINED_ECONOMY,
}
_CARD_VERBS = tuple(_OF_A_CARD.get(event, NO_VERB) for event in Event)
_AMOUNT_VERBS = tuple(_OF_AN_AMOUNT.get(event, NO_VERB) for event in Event)
_OF_THE_POWER_IN_USE = {
    Step.SPEND_GOOD,
    Step.EXTRA_WORLD,
    Step.REPLACEMENT,
    Step.TAKEOVER,
    Step.CONSUME_GOOD,
    Step.CONSUME_CARD,
    Step.NUMBER,
    Step.ANTE,
    Step.WINNINGS,
    Step.WINDFALL,
}
_OF_A_RULE = {
    Step.SEARCH: Rule.SEARCH,
    Step.FLIP: Rule.SEARCH,
    Step.SEARCH_MATCH: Rule.SEARCH,
    Step.DRAW_EXPLORED: SHARED,
    Step.EXPLORE: SHARED,
    Step.SALE_KIND: SHARED,
    Step.DEFEND: Rule.TAKEOVER,
    Step.HAND_LIMIT: Rule.HAND_LIMIT,
}
_USES_A_POWER = tuple(step in _OF_THE_POWER_IN_USE for step in Step)
_STEP_SOURCES = tuple(_OF_A_RULE.get(step, NO_SOURCE) for step in Step)


def is_traced(table: Table) -> bool:
    """Whether the game has a ledger. Only then may `ledger_of` be called."""
    journal = table.journal
    return journal is not None and journal.ledger is not None


def ledger_of(table: Table) -> Ledger:
    """That of a game that is traced."""
    return table.journal.ledger  # type: ignore[union-attr, return-value]


def source_of(power: Power) -> int:
    """A power's card. Two bonuses are written as powers."""
    if power.card != NO_CARD:
        return power.card
    return Rule.PRODUCE_BONUS if power.timing == Timing.PRODUCE else Rule.PRESTIGE_BONUS


@traced
def because(table: Table, source: int) -> None:
    """Name the source of what follows."""
    if is_traced(table):
        ledger_of(table).source = source


@traced
def because_of(table: Table, seat: int, power: Power) -> None:
    """The same for a power, which may have a seat discard in a later step."""
    if is_traced(table):
        ledger = ledger_of(table)
        ledger.source = source_of(power)
        if power.discards > 0 or power.price.cards > 0:
            ledger.owing[seat] = ledger.source


@traced
def because_of_effect(table: Table, player: Player, effect: int) -> None:
    """The same for the player's first power with an effect."""
    for slot in range(player.first_slot[Timing.BONUS]):
        if slot_power(table, player, slot).effect == effect:
            because(table, source_of(slot_power(table, player, slot)))
            return


def _source_of_discards(table: Table, player: Player) -> int:
    if table.task.then == Step.OPENING_DISCARDS:
        return Rule.SETUP
    if table.task.then == Step.START_SAVE:
        return player.start_world
    return Rule.EXPLORE if table.task.then == Step.MIXED else ledger_of(table).owing[player.seat]


@traced
def begin_step(table: Table) -> None:
    """Name the usual source of what happens in this step."""
    if not is_traced(table):
        return
    player, step = player_at(table, table.seat), table.step
    if step == Step.DISCARD:
        because(table, _source_of_discards(table, player))
    elif _USES_A_POWER[step]:
        because(table, source_of(slot_power(table, player, table.task.slot)))
    elif table.deed.power != NO_POWER:
        because(table, source_of(power_at(table, table.deed.power)))
    else:
        because(table, Rule.SETUP if table.phase == Phase.SETUP else _STEP_SOURCES[step])


@traced
def enter_from(table: Table, source: int, verb: int, seat: int, card: int, amount: int) -> None:
    """Add a row with a source of its own."""
    if is_traced(table):
        write_event(ledger_of(table), seat, table.round, table.phase, verb, card, source, amount)


@traced
def enter(table: Table, verb: int, seat: int, card: int, amount: int) -> None:
    """Add a row with the source last named."""
    if is_traced(table):
        source, shares = ledger_of(table).source, ref(ledger_of(table).shares[seat])
        if source == SHARED:
            source = take_share(shares) if verb <= Verb.KEPT else shares.rest
        enter_from(table, source, verb, seat, card, amount)


@traced
def enter_joining(table: Table, seat: int, card: int) -> None:
    """A card is about to join a tableau, from the hand or from anywhere else."""
    from_hand = table.spots[card].zone in (Zone.HAND, Zone.PLACING)
    if table.phase == Phase.SETUP:
        because(table, Rule.SETUP)
    enter(table, Verb.PLACED if from_hand else Verb.ACQUIRED, seat, card, 1)


def _enter_actions(table: Table, seat: int, actions: int) -> None:
    number = 0
    while actions >> number:
        enter_from(table, FIRST_ACTION + number, Verb.CHOSE, seat, NO_CARD, (actions >> number) & 1)
        number += 1


@traced
def enter_event(table: Table, event: int, seat: int, first: int, second: int) -> None:
    """Add the rows for one of the journal's events."""
    if event == Event.DISCARDED and table.step == Step.EXPLORE:
        enter(table, Verb.REJECTED, seat, first, 1)
    elif event == Event.SPENT_GOOD and table.step == Step.CONSUME_GOOD:
        enter(table, Verb.CONSUMED, seat, first, 1)
    elif _CARD_VERBS[event] != NO_VERB:
        enter(table, _CARD_VERBS[event], seat, first, 1)
    elif _AMOUNT_VERBS[event] != NO_VERB:
        enter(table, _AMOUNT_VERBS[event], seat, NO_CARD, first)
    elif event == Event.USED:
        because_of(table, seat, power_at(table, first))
        enter(table, Verb.USED, seat, NO_CARD, 1)
    elif event == Event.PAID:
        enter_from(table, table.players[seat].placing, Verb.PAID, seat, first, 1)
    elif event == Event.SAVED:
        enter_from(table, second, Verb.STORED, seat, first, 1)
    elif event == Event.COUNTER:
        enter(table, Verb.ACQUIRED, seat, NO_CARD, 1)
    elif event == Event.ACTIONS:
        _enter_actions(table, seat, first)
    elif event in (Event.GOAL_WON, Event.GOAL_LOST):
        verb = Verb.CLAIMED if event == Event.GOAL_WON else Verb.YIELDED
        enter_from(table, FIRST_GOAL + first, verb, seat, NO_CARD, 1)
