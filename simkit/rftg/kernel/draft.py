"""The draft variant. A player's pack is kept in `Player.explored`."""

from simkit.core.compiling.native import copy_into, ref
from simkit.rftg.kernel.journal import Event
from simkit.rftg.kernel.moves import add_card, remove_card
from simkit.rftg.kernel.options import Move, go_to, offer_each
from simkit.rftg.kernel.rules import face
from simkit.rftg.kernel.supply import UNSEEN, Stack, form_supply, gather, note, put, take_top
from simkit.rftg.kernel.table import Pile, Player, Step, Table, Zone, player_at

# `Spot.pack` is (draft round * ORIGINS + the seat that drew the pack) * PICKS + picks survived.
ORIGINS = 8
PICKS = 16


def next_holder(table: Table, seat: int, draft_round: int) -> int:
    """Packs go left in odd rounds and right in even ones."""
    players = table.rules.players
    return (seat + (1 if draft_round % 2 else players - 1)) % players


def times_seen(table: Table, card: int, seat: int) -> int:
    """How often a card was in a pack that this seat picked from."""
    pack = table.spots[card].pack
    if pack == 0:
        return 0
    holder = pack // PICKS % ORIGINS
    times = 0
    for _ in range(pack % PICKS + 1):
        times += holder == seat
        holder = next_holder(table, holder, pack // PICKS // ORIGINS)
    return times


def _form_private_decks(table: Table) -> None:
    """Cards left over go back to the box."""
    while table.decks[0].supply > 0:
        put(table, take_top(table, 0, UNSEEN), Zone.BOX, 0, 0)
    stack = Stack()
    for seat in range(table.rules.players):
        gather(table, stack, Zone.DRAFTED, seat)
        form_supply(table, seat, stack)


def step_deal_packs(table: Table) -> None:
    """Deal full packs while there are enough cards, then the rest evenly."""
    size = min(table.rules.draft_pack, table.decks[0].supply // table.rules.players)
    if size == 0:
        _form_private_decks(table)
        table.step = Step.DEAL_HANDS
        return
    table.draft_round += 1
    for seat in range(table.rules.players):
        for _ in range(size):
            card = take_top(table, 0, seat)
            add_card(table.players[seat].explored, card)
            put(table, card, Zone.PACK, seat, 1 << seat)
            table.spots[card].pack = (table.draft_round * ORIGINS + seat) * PICKS
    go_to(table, Step.DRAFT, 0)


def step_draft(table: Table, player: Player) -> None:
    """Take one card of the pack."""
    offer_each(table, Move.DRAFT, player.explored)


def _pass_packs(table: Table) -> None:
    moving = Pile()
    waiting = Pile()
    copy_into(moving, table.players[0].explored)
    seat = 0
    for _ in range(table.rules.players):
        seat = next_holder(table, seat, table.draft_round)
        pack = player_at(table, seat).explored
        copy_into(waiting, pack)
        copy_into(pack, moving)
        copy_into(moving, waiting)
        for card in pack.cards[: pack.size]:
            put(table, card, Zone.PACK, seat, 1 << seat)
            table.spots[card].pack += 1


def _note_pick(table: Table, player: Player, card: int) -> None:
    journal = table.journal
    if journal is not None:
        sighting = ref(journal.seats[player.seat].cards[face(table.rules, card).design])
        if not sighting.seen:
            sighting.seen = True
            sighting.draft_pick = 1 + table.spots[card].pack % PICKS
    note(table, Event.DRAFTED, player.seat, card, 0)


def pick_draft(table: Table, player: Player, card: int) -> None:
    """When all have picked, the packs move on."""
    remove_card(player.explored, card)
    put(table, card, Zone.DRAFTED, player.seat, 1 << player.seat)
    table.spots[card].home = player.seat
    _note_pick(table, player, card)
    if table.turn + 1 < table.rules.players:
        go_to(table, Step.DRAFT, table.turn + 1)
    elif player.explored.size == 0:
        table.step = Step.DEAL_PACKS
    else:
        _pass_packs(table)
        go_to(table, Step.DRAFT, 0)
