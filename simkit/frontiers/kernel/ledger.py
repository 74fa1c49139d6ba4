"""The rows of `events`: all that happens in a replayed game, each with its source.

`because` names the source of whatever follows. Each step begins with its own usual source, so none
outlasts a step. The engine's build leaves out every call of a `traced` function.
"""

from enum import IntEnum, auto

from simkit.core.compiling.native import traced
from simkit.core.kernel.ledger import FIRST_RULE, NO_SOURCE, write_event
from simkit.frontiers.kernel.rules import NO_TILE, Effect, Timing, Trait, fits, traits_of
from simkit.frontiers.kernel.table import Phase, Player, Step, Table, power_at, power_in


class Verb(IntEnum):
    """The values of the `event` column."""

    DREW = 0
    SAW = auto()
    KEPT = auto()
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
    GAINED = auto()
    GAINED_CREDITS = auto()
    GAINED_COLONISTS = auto()
    HOUSED = auto()
    SCORED = auto()
    CHOSE = auto()
    USED = auto()
    CHARTED = auto()


class Rule(IntEnum):
    """The sources that are no tile, goal or action. The bonuses are in the order of the actions."""

    SETUP = FIRST_RULE
    EXPLORE_BONUS = auto()
    DEVELOP_BONUS = auto()
    SETTLE_BONUS = auto()
    PRODUCE_BONUS = auto()
    CONSUME_BONUS = auto()
    ENVOYS_BONUS = auto()
    RETREAT_BONUS = auto()
    CHART_BONUS = auto()
    EXPLORE = auto()
    SETTLE = auto()
    TRADE = auto()
    PURCHASE = auto()
    CONQUEST = auto()
    WORLD_LIMIT = auto()
    STOCKPILE = auto()
    PRINTED_VP = auto()


_OF_A_RULE = {
    Step.HOME: Rule.SETUP,
    Step.EXPLORE: Rule.EXPLORE,
    Step.SECOND_WORLD: Rule.EXPLORE_BONUS,
    Step.WORLD_LIMIT: Rule.WORLD_LIMIT,
    Step.DEVELOP: Rule.PURCHASE,
    Step.SETTLE: Rule.SETTLE,
    Step.WINDFALL: Rule.PRODUCE_BONUS,
    Step.STOCKPILE: Rule.STOCKPILE,
    Step.TRADE: Rule.TRADE,
    Step.TAX: Rule.STOCKPILE,
}
_STEP_SOURCES = tuple(_OF_A_RULE.get(step, NO_SOURCE) for step in Step)


@traced
def because(table: Table, source: int) -> None:
    """Name the source of what follows."""
    journal = table.journal
    if journal is not None and journal.ledger is not None:
        journal.ledger.source = source


@traced
def begin_step(table: Table) -> None:
    """Name the usual source of what happens in this step."""
    journal = table.journal
    if journal is None or journal.ledger is None:
        return
    if table.step in (Step.SUCCESSOR, Step.SPEND, Step.WINDFALL) and table.turn.power:
        because(table, power_at(table, table.turn.power).tile)
    elif table.step == Step.BEGIN_ACTION:
        because(table, Rule.EXPLORE_BONUS + table.phase - Phase.EXPLORE)
    else:
        because(table, _STEP_SOURCES[table.step])


@traced
def enter_from(table: Table, source: int, verb: int, seat: int, tile: int, amount: int) -> None:
    """Add a row with a source of its own."""
    journal = table.journal
    if journal is not None and journal.ledger is not None:
        write_event(journal.ledger, seat, table.round, table.phase, verb, tile, source, amount)


@traced
def enter(table: Table, verb: int, seat: int, tile: int, amount: int) -> None:
    """Add a row with the source last named."""
    journal = table.journal
    if journal is not None and journal.ledger is not None:
        enter_from(table, journal.ledger.source, verb, seat, tile, amount)


@traced
def enter_credits(table: Table, player: Player, amount: int) -> None:
    """Those that come from the source last named."""
    enter(table, Verb.GAINED_CREDITS, player.seat, NO_TILE, amount)


def _discount(table: Table, player: Player, source: int, tile: int, amount: int, left: int) -> int:
    enter_from(table, source, Verb.DISCOUNTED, player.seat, tile, min(amount, left))
    return left - min(amount, left)


def _discount_for_paying(table: Table, player: Player, world: int, saved: int) -> int:
    """That of the best power that lets a military world be paid for."""
    traits, source, best = traits_of(table.rules, world, player.kind), NO_SOURCE, -1
    for slot in range(player.starts[Timing.SETTLE], player.starts[Timing.SETTLE + 1]):
        power = power_in(table, player, slot)
        pays = power.effect == Effect.PAY_FOR_MILITARY and fits(power.tiles, world, traits)
        if pays and power.amount > best:
            source, best = power.tile, power.amount
    because(table, source)
    return _discount(table, player, source, world, best, saved)


@traced
def enter_purchase(table: Table, player: Player, tile: int, price: int) -> None:
    """What was paid, and what was saved: first by the bonus, then by each power in turn."""
    saved, traits = table.rules.tiles[tile].cost - price, table.rules.tiles[tile].traits
    timing = Timing.DEVELOP if table.phase == Phase.DEVELOP else Timing.SETTLE
    because(table, Rule.PURCHASE)
    if timing == Timing.DEVELOP:
        saved = _discount(table, player, Rule.DEVELOP_BONUS, tile, table.place == 0, saved)
    else:
        traits = traits_of(table.rules, tile, player.kind) & ~Trait.MILITARY
        if table.rules.tiles[tile].traits & Trait.MILITARY:
            saved = _discount_for_paying(table, player, tile, saved)
    for slot in range(player.starts[timing], player.starts[timing + 1]):
        power = power_in(table, player, slot)
        if power.effect == Effect.DISCOUNT and fits(power.tiles, tile, traits):
            saved = _discount(table, player, power.tile, tile, power.amount, saved)
    enter_from(table, tile, Verb.PAID, player.seat, NO_TILE, price)


@traced
def enter_trade_powers(table: Table, player: Player, kind: int) -> None:
    """The credits that each adds to a sale."""
    for slot in range(player.starts[Timing.TRADE], player.starts[Timing.TRADE + 1]):
        power = power_in(table, player, slot)
        if power.kinds & kind:
            enter_from(table, power.tile, Verb.GAINED_CREDITS, player.seat, NO_TILE, power.amount)
