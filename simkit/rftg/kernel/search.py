"""Search: turning over cards until one fits a category."""

from simkit.rftg.kernel.journal import Event
from simkit.rftg.kernel.moves import discard_all, flip, to_hand
from simkit.rftg.kernel.options import Move, next_seat, offer
from simkit.rftg.kernel.rules import NO_CARD, Category, face
from simkit.rftg.kernel.supply import everyone, note
from simkit.rftg.kernel.table import Action, Player, Step, Table, Zone


def step_search(table: Table, player: Player) -> None:
    """Name a category. The takeover category needs takeovers to be on."""
    if not player.actions & Action.SEARCH:
        next_seat(table, Step.SEARCH, Step.END_PHASE)
        return
    for category in range(Category.TAKEOVER_POWER):
        offer(table, Move.SEARCH, category)
    if table.rules.takeovers:
        offer(table, Move.SEARCH, Category.TAKEOVER_POWER)


def pick_search(table: Table, player: Player, category: int) -> None:
    """Start flipping."""
    note(table, Event.SEARCHED, player.seat, category, 0)
    journal = table.journal
    if journal is not None:
        journal.seats[player.seat].attempts.search = 1 + category
    table.task.category = category
    table.task.count = 0
    table.step = Step.FLIP


def _finish(table: Table, player: Player) -> None:
    discard_all(table, player, Zone.ASIDE, player.seat)
    next_seat(table, Step.SEARCH, Step.END_PHASE)


def step_flip(table: Table, player: Player) -> None:
    """If supply and discards run out the search fails, and the player keeps the search card."""
    card = flip(table, player)
    if card == NO_CARD:
        _finish(table, player)
    elif face(table.rules, card).categories & (1 << table.task.category):
        table.task.world = card
        table.step = Step.SEARCH_MATCH


def _is_optional_match(table: Table) -> bool:
    """The searcher decides whether a wild world is an Alien one."""
    return table.task.category == Category.ALIEN_WORLD and face(table.rules, table.task.world).wild


def step_search_match(table: Table) -> None:
    """The first match may be passed over; the second must be taken."""
    offer(table, Move.KEEP, table.task.world)
    if table.task.count == 0 or _is_optional_match(table):
        offer(table, Move.PASS, NO_CARD)


def pick_search_match(table: Table, player: Player, card: int) -> None:
    """Take the card, or go on with `NO_CARD`."""
    if card == NO_CARD:
        if not _is_optional_match(table):
            table.task.count += 1
        table.step = Step.FLIP
        return
    to_hand(table, player, card, everyone(table), Event.KEPT)
    player.prestige_card_used = True
    _finish(table, player)
