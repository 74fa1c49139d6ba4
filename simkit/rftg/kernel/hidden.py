"""Dealing again everything that one seat does not know.

A hidden card's place (a slot) is shuffled among cards that the seat cannot tell apart. Slots are
put in an order that the seat knows, and cards in an order given by a hash, so the result depends
on the seat's knowledge and the key alone. A card is untracked if the seat saw it go into another's
hand, and that player has since discarded face down: see `Spot.last_seen_with`.
"""

from enum import IntEnum
from typing import Annotated

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import Byte, Key, Record, Wide, copy_into, ref, unset
from simkit.core.kernel.bits import count_bits
from simkit.core.kernel.keys import Purpose, below, derive
from simkit.rftg.kernel.actions import lay_action, offer_actions
from simkit.rftg.kernel.draft import PICKS, times_seen
from simkit.rftg.kernel.options import argument_of, move_of
from simkit.rftg.kernel.placement import step_choose_card
from simkit.rftg.kernel.ranking import BUCKETS, CARD_MASK, Ranking, empty, rank, sort
from simkit.rftg.kernel.rules import CARD_SLOTS, MAX_PLAYERS, NO_CARD, face
from simkit.rftg.kernel.setup import colour_of
from simkit.rftg.kernel.table import (
    MAX_OPTIONS,
    NO_HOME,
    Pile,
    Player,
    Spot,
    Step,
    Table,
    Zone,
    deck_of,
    goods_on,
    in_turn,
    player_at,
    spot_of,
)

ORDER_BITS = 40


class _Among(IntEnum):
    """The cards that one shuffle mixes."""

    PACK = 0  # last seen in the same draft pack
    HOME = 1  # drafted by the same seat
    DECK = 2  # now in the same private deck


class _Work(Record):
    hidden: Annotated[list[bool], CARD_SLOTS]
    last_seen_with: Annotated[list[Byte], CARD_SLOTS]
    discarded: Annotated[list[int], MAX_PLAYERS]  # untracked cards dealt to the discards
    depth: Annotated[list[int], CARD_SLOTS]
    becomes: Annotated[list[int], CARD_SLOTS]
    options: Annotated[list[Wide], MAX_OPTIONS]


class _Spots(Record):
    of: Annotated[list[Spot], CARD_SLOTS]


class Start(Record):
    """A position from which a scenario's games begin."""

    table: Table
    loose: Annotated[list[bool], CARD_SLOTS]  # cards that each deal puts in new places


def _start_exchange(table: Table, work: _Work) -> None:
    for card in range(table.rules.card_count + 1):
        work.becomes[card] = card


def _rename_pile(pile: Pile, work: _Work) -> None:
    for index in range(pile.size):
        pile.cards[index] = work.becomes[pile.cards[index]]


def _is_on_offer(table: Table, player: Player, world: int, zone: int) -> bool:
    """Whether a start world is not yet revealed, or was turned down and is not yet reshuffled."""
    deck = deck_of(table, player.seat)
    setup_shuffles = 2 if table.rules.draft_pack and deck == 0 else 1
    turned_down = zone == Zone.DISCARDS and world != player.start_world
    return zone == Zone.OFFERED or (turned_down and table.decks[deck].shuffles == setup_shuffles)


def _exchange(table: Table, work: _Work, keep_packs: bool) -> None:
    """Put `work.becomes[card]` wherever `card` was. `keep_packs` leaves each its draft history."""
    before = unset(_Spots)
    for card in range(table.rules.card_count + 1):
        copy_into(ref(before.of[card]), spot_of(table, card))
    for card in range(1, table.rules.card_count + 1):
        spot = spot_of(table, work.becomes[card])
        copy_into(spot, ref(before.of[card]))
        spot.below = work.becomes[spot.below] if spot.zone in (Zone.SUPPLY, Zone.GOOD) else NO_CARD
        spot.good = work.becomes[spot.good]
        if keep_packs:
            spot.pack = before.of[work.becomes[card]].pack
            spot.home = before.of[work.becomes[card]].home
    for seat in range(table.rules.players):
        player = player_at(table, seat)
        _rename_pile(player.hand, work)
        _rename_pile(player.explored, work)
        table.decks[seat].top = work.becomes[table.decks[seat].top]
        for place in range(2):
            world = player.offered[place]
            if _is_on_offer(table, player, world, before.of[world].zone):
                player.offered[place] = work.becomes[world]


def _swap(table: Table, work: _Work, first: int, second: int, keep_packs: bool) -> None:
    _start_exchange(table, work)
    work.becomes[first] = second
    work.becomes[second] = first
    _exchange(table, work, keep_packs)


def _find_depths(table: Table, work: _Work) -> None:
    """How far into its hand, pack, supply or depot each card lies."""
    for card in range(1, table.rules.card_count + 1):
        work.depth[card] = table.spots[card].known
    for seat in range(table.rules.players):
        player = player_at(table, seat)
        for index in range(player.hand.size):
            work.depth[player.hand.cards[index]] = index
        for index in range(player.explored.size):
            work.depth[player.explored.cards[index]] = index
        for world in player.tableau.cards[: player.tableau.size]:
            card = table.spots[world].good
            for index in range(goods_on(table, world)):
                work.depth[card] = index
                card = table.spots[card].below
        card = table.decks[seat].top
        for index in range(table.decks[seat].supply):
            work.depth[card] = index
            card = table.spots[card].below


def _deck_at(table: Table, spot: Spot) -> int:
    """The deck that a card would be discarded to."""
    if spot.zone == Zone.BOX:
        return NO_HOME
    on_world = spot.zone in (Zone.GOOD, Zone.SAVED)
    return deck_of(table, table.spots[spot.holder].holder if on_world else spot.holder)


def _shuffle_slots(table: Table, work: _Work, seat: int, key: Key, among: int) -> None:
    by_pack = among == _Among.PACK
    slots = unset(Ranking)
    cards = unset(Ranking)
    empty(slots)
    empty(cards)
    _find_depths(table, work)
    for card in range(1, table.rules.card_count + 1):
        spot = spot_of(table, card)
        if not work.hidden[card] or (by_pack and (spot.home == seat or work.last_seen_with[card])):
            continue
        group, origin = (spot.home if table.rules.draft_pack else 0), 0
        if by_pack:
            seen, origin = times_seen(table, card, seat), spot.pack * 8 + spot.home
            group = spot.pack // PICKS * 8 + seen if seen else 0
        elif among == _Among.DECK:
            group = _deck_at(table, spot)
        order = _slot_order(table, spot, origin, work.depth[card])
        rank(slots, group, order, _rough_order(spot, work.depth[card]), card)
        order = derive(key, face(table.rules, card).identity) >> (64 - ORDER_BITS)
        rank(cards, group, order, order * BUCKETS >> ORDER_BITS, card)
    sort(slots)
    sort(cards)
    _start_exchange(table, work)
    for index in range(slots.size):
        work.becomes[slots.ranks[index] & CARD_MASK] = cards.ranks[index] & CARD_MASK
    _exchange(table, work, not by_pack)


def _slot_order(table: Table, spot: Spot, origin: Key, depth: int) -> Key:
    place = (origin * 8 + _deck_at(table, spot)) * 16 + spot.zone
    return (place * 512 + spot.holder) * 512 + depth


def _rough_order(spot: Spot, depth: int) -> int:
    """Half of the buckets for the supply, a quarter for the discards, and then the rest."""
    if spot.zone <= Zone.SUPPLY:
        return min(BUCKETS // 2 - 1, depth >> 2)
    if spot.zone == Zone.DISCARDS:
        return BUCKETS // 2 + min(BUCKETS // 4 - 1, depth)
    return BUCKETS - 1 - (MAX_PLAYERS - spot.holder) * (spot.zone == Zone.HAND)


def _find_hidden(table: Table, work: _Work, seat: int) -> None:
    """What other seats know of a hidden card is hidden too, but for who holds or discarded it."""
    for card in range(1, table.rules.card_count + 1):
        spot = spot_of(table, card)
        knows = spot.known & (1 << seat) != 0
        untracked = spot.last_seen_with != 0 and spot.last_seen_with != seat + 1
        work.hidden[card] = untracked or not knows
        if untracked:
            work.last_seen_with[card] = spot.last_seen_with if knows else 0
            spot.known = 1 << (spot.last_seen_with - 1)
            spot.last_seen_with = 0
        elif not knows and spot.zone == Zone.HAND:
            spot.known = 1 << spot.holder
        if table.rules.draft_pack == 0:
            # It would mark the cards that set-up dealt to a seat, wherever they have gone since.
            spot.home = 0


def _show_first(hand: Pile, work: _Work) -> None:
    """Where a known card stands in another's hand would tell which of the rest have left it."""
    shown = 0
    for index in range(hand.size):
        card = hand.cards[index]
        if not work.hidden[card]:
            hand.cards[index] = hand.cards[shown]
            hand.cards[shown] = card
            shown += 1


def _could_be_offered(table: Table, work: _Work, card: int, seat: int) -> bool:
    own_deck = table.rules.draft_pack > 0 and table.spots[card].home == seat
    seen = own_deck or work.last_seen_with[card] != 0 or times_seen(table, card, seat) > 0
    return work.hidden[card] and face(table.rules, card).start_world and not seen


def _deal_start_worlds(table: Table, work: _Work, seat: int, key: Key) -> None:
    """Another seat was dealt one red start world and one blue."""
    for other in range(table.rules.players):
        player = player_at(table, other)
        for colour in range(2):
            offered = player.offered[colour]
            on_offer = _is_on_offer(table, player, offered, table.spots[offered].zone)
            if not on_offer or not work.hidden[offered]:
                continue
            best = offered
            for card in range(1, table.rules.card_count + 1):
                if (
                    _could_be_offered(table, work, card, seat)
                    and colour_of(table, card) == colour
                    and derive(key, face(table.rules, card).identity)
                    < derive(key, face(table.rules, best).identity)
                ):
                    best = card
            _swap(table, work, offered, best, False)
            work.hidden[best] = False


def _count_slots(table: Table, work: _Work, zone: int, holder: int, stop_at: int) -> int:
    """Count a player's hidden cards in a zone, or return the one numbered `stop_at`."""
    count = 0
    for card in range(1, table.rules.card_count + 1):
        spot = spot_of(table, card)
        if work.hidden[card] and spot.zone == zone and spot.known == 1 << holder:
            if count == stop_at:
                return card
            count += 1
    return count


def _place_untracked(table: Table, work: _Work, seat: int, key: Key) -> None:
    """A card seen going into a hand is still there, or was discarded from it since."""
    for untracked in range(1, table.rules.card_count + 1):
        if work.last_seen_with[untracked] == 0:
            continue
        holder = work.last_seen_with[untracked] - 1
        held = _count_slots(table, work, Zone.HAND, holder, -1)
        gone = _count_slots(table, work, Zone.DISCARDS, holder, -1)
        unseen = min(gone, table.players[holder].unseen_discards - work.discarded[holder])
        if held + gone == 0:
            continue
        in_hand = held > 0 and below(derive(key, 2 * untracked), held + max(0, unseen)) < held
        number = below(derive(key, 2 * untracked + 1), held if in_hand else gone)
        slot = _count_slots(table, work, Zone.HAND if in_hand else Zone.DISCARDS, holder, number)
        _swap(table, work, untracked, slot, True)
        work.discarded[holder] += not in_hand
        work.hidden[untracked] = False
        table.spots[untracked].known |= 1 << seat
        table.spots[untracked].last_seen_with = work.last_seen_with[untracked]


def _take_random_option(table: Table, key: Key) -> int:
    option = table.options[below(key, table.option_count)]
    table.option_count = 0
    return option


def _redraw_choice(table: Table, player: Player, chose: bool, key: Key) -> None:
    if table.step == Step.ACTION:
        face_down = count_bits(player.actions & ~player.shown)
        player.actions = player.shown
        player.prestige_action &= player.shown
        for pick in range(face_down):
            offer_actions(table, player)
            option = _take_random_option(table, derive(key, pick))
            lay_action(player, move_of(option), argument_of(option))
    elif table.step in (Step.DEVELOP, Step.SETTLE) and chose:
        step_choose_card(table, player)
        player.placing = argument_of(_take_random_option(table, key))
    elif player.start_world != NO_CARD and table.spots[player.offered[0]].zone == Zone.OFFERED:
        player.start_world = player.offered[below(key, 1 + (player.offered[1] != NO_CARD))]
    _forget_offer(table, player)


def _forget_offer(table: Table, player: Player) -> None:
    """Once reshuffled, the start world that was turned down is a card like any other."""
    for world in player.offered[:2]:
        if _is_on_offer(table, player, world, table.spots[world].zone):
            return
    player.offered[0] = player.start_world
    player.offered[1] = NO_CARD


def _redraw_choices(table: Table, work: _Work, seat: int, key: Key) -> None:
    """The seat's own options are put aside while the others' are listed."""
    count = table.option_count
    for index in range(count):
        work.options[index] = table.options[index]
    table.option_count = 0
    for turn in range(table.rules.players):
        player = in_turn(table, turn)
        if player.seat != seat:
            _redraw_choice(table, player, turn < table.turn, derive(key, turn))
            player.picks = 0
            player.exposed = True
    table.option_count = count
    for index in range(MAX_OPTIONS):
        table.options[index] = work.options[index]


@exported
def deal_hidden(table: Table, key: Key) -> None:
    """Redraw what the player to move does not know, future shuffles included."""
    seat = table.seat
    work = _Work()
    table.key = derive(key, Purpose.SAMPLE)
    _find_hidden(table, work, seat)
    for other in range(table.rules.players):
        _show_first(table.players[other].hand, work)
    _deal_start_worlds(table, work, seat, derive(table.key, 0))
    if table.rules.draft_pack:
        _shuffle_slots(table, work, seat, derive(table.key, 1), _Among.PACK)
    if table.step != Step.DRAFT:
        _shuffle_slots(table, work, seat, derive(table.key, 2), _Among.HOME)
    if table.rules.draft_pack and table.rules.takeovers and table.round > 0:
        # A takeover moves cards from one private deck to another.
        _shuffle_slots(table, work, seat, derive(table.key, 6), _Among.DECK)
    _place_untracked(table, work, seat, derive(table.key, 3))
    _redraw_choices(table, work, seat, derive(table.key, 4))
    table.key = derive(table.key, 5)


def deal_loose(table: Table, start: Start) -> None:
    """Shuffle the cards whose places a starting position leaves open."""
    work = _Work()
    for card in range(1, table.rules.card_count + 1):
        work.hidden[card] = start.loose[card]
    _shuffle_slots(table, work, 0, derive(table.key, Purpose.SETUP), _Among.HOME)
