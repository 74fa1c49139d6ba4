"""Replaying one stored game into a ledger."""

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import address_of, ref
from simkit.core.kernel.batch import write
from simkit.core.kernel.ledger import (
    FIRST_GOAL,
    Ledger,
    begin_shares,
    can_follow,
    close_situation,
    next_pick,
)
from simkit.rftg.kernel.flow import advance, apply
from simkit.rftg.kernel.ledger import Rule, Verb, because, enter, enter_from
from simkit.rftg.kernel.rules import NO_CARD, face
from simkit.rftg.kernel.scoring import (
    best_choice,
    bonus_points,
    claim_points,
    score_of,
    total_bonus,
)
from simkit.rftg.kernel.table import Player, Table, Zone, goods_on, player_at


def _enter_holdings(table: Table, player: Player) -> None:
    """All that a seat has in a starting position."""
    seat = player.seat
    for card in player.hand.cards[: player.hand.size]:
        enter(table, Verb.DREW, seat, card, 1)
    enter(table, Verb.DREW, seat, player.placing, table.spots[player.placing].zone == Zone.PLACING)
    for card in player.explored.cards[: player.explored.size]:
        enter(table, Verb.SAW, seat, card, 1)
    for card in player.tableau.cards[: player.tableau.size]:
        enter(table, Verb.ACQUIRED, seat, card, 1)
        enter(table, Verb.PRODUCED, seat, card, goods_on(table, card))
    enter(table, Verb.ACQUIRED, seat, NO_CARD, player.counters)
    enter(table, Verb.GAINED, seat, NO_CARD, player.chips)
    enter(table, Verb.GAINED_PRESTIGE, seat, NO_CARD, player.prestige)
    enter(table, Verb.GAINED_CREDITS, seat, NO_CARD, player.credit)
    enter(table, Verb.GAINED_ECONOMY, seat, NO_CARD, player.economy)


@exported
def open_accounts(table: Table, ledger: Ledger) -> None:
    """Go on to the first decision."""
    because(table, Rule.POSITION)
    for seat in range(table.rules.players):
        ledger.owing[seat] = Rule.POSITION
        begin_shares(ref(ledger.shares[seat]), Rule.EXPLORE)
        _enter_holdings(table, player_at(table, seat))
    advance(table)


def _write_situation(table: Table, ledger: Ledger, pick: int) -> None:
    player, tape = player_at(table, table.seat), ledger.situations
    for option in table.options[: table.option_count]:
        write(ledger.options, option)
    for card in player.hand.cards[: player.hand.size]:
        write(ledger.hand, card)
    for card in player.tableau.cards[: player.tableau.size]:
        write(ledger.tableau, card)
        for _ in range(goods_on(table, card)):
            write(ledger.goods, card)
    write(tape, table.seat)
    write(tape, table.round)
    write(tape, table.step)
    write(tape, table.option_count)
    write(tape, player.hand.size)
    write(tape, player.tableau.size)
    write(tape, player.goods)
    write(tape, score_of(table, player))
    close_situation(ledger, address_of(table), table.key, table.options[pick])


@exported
def follow_picks(table: Table, ledger: Ledger) -> None:
    """As far as they fit the rules, and the tapes have room."""
    while can_follow(ledger, table.option_count):
        pick = next_pick(ledger)
        if ledger.verdict is not None:
            _write_situation(table, ledger, pick)
        apply(table, pick)


def _enter_points(table: Table, player: Player) -> None:
    seat, choice = player.seat, best_choice(table, player)
    rest = total_bonus(table, player, choice)
    for card in player.tableau.cards[: player.tableau.size]:
        bonus = bonus_points(table, player, card, choice)
        enter_from(table, Rule.PRINTED_VP, Verb.SCORED, seat, card, face(table.rules, card).vp)
        enter_from(table, Rule.ROBOT if player.robot else card, Verb.SCORED, seat, card, bonus)
        rest -= bonus
    enter_from(table, Rule.ROBOT, Verb.SCORED, seat, NO_CARD, rest)
    for index in range(table.claim_count):
        points = claim_points(table, player, index, choice)
        enter_from(table, FIRST_GOAL + table.claims[index].goal, Verb.SCORED, seat, NO_CARD, points)


@exported
def close_accounts(table: Table, ledger: Ledger) -> None:
    """Score a game that is over."""
    for seat in range(table.rules.players):
        _enter_points(table, player_at(table, seat))
        ledger.scores[seat] = score_of(table, player_at(table, seat))
