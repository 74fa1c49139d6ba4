"""Replaying one stored game into a ledger."""

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import address_of
from simkit.core.kernel.batch import write
from simkit.core.kernel.ledger import FIRST_GOAL, Ledger, can_follow, close_situation, next_pick
from simkit.frontiers.kernel.flow import advance, apply
from simkit.frontiers.kernel.ledger import Rule, Verb, because, enter_credits, enter_from
from simkit.frontiers.kernel.rules import NO_TILE, face
from simkit.frontiers.kernel.scoring import best_kind, bonus_points, goal_points, score_of
from simkit.frontiers.kernel.table import (
    Player,
    Table,
    goods_held,
    mover,
    player_at,
    tile_at,
    tile_count,
)


@exported
def open_accounts(table: Table, ledger: Ledger) -> None:
    """Go on to the first decision."""
    because(table, Rule.SETUP)
    for seat in range(table.rules.players):
        enter_credits(table, player_at(table, seat), table.players[seat].credits)
    advance(table)


def _write_situation(table: Table, ledger: Ledger, pick: int) -> None:
    player, tape = mover(table), ledger.situations
    for option in table.options[: table.option_count]:
        write(ledger.options, option)
    for world in player.explored[: player.explored_count]:
        write(ledger.hand, world)
    for index in range(tile_count(player)):
        write(ledger.tableau, tile_at(player, index))
        if index < player.colony_count and player.colonies[index].good:
            write(ledger.goods, tile_at(player, index))
    write(tape, table.seat)
    write(tape, table.round)
    write(tape, table.step)
    write(tape, table.option_count)
    write(tape, player.explored_count)
    write(tape, tile_count(player))
    write(tape, goods_held(player))
    write(tape, score_of(table, player, table.goals.in_play))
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
    seat, kind = player.seat, best_kind(table, player, table.goals.in_play)
    for index in range(tile_count(player)):
        tile = tile_at(player, index)
        enter_from(table, Rule.PRINTED_VP, Verb.SCORED, seat, tile, face(table.rules, tile).vp)
        enter_from(table, tile, Verb.SCORED, seat, tile, bonus_points(table, player, tile, kind))
    for goal in table.goals.order[: table.goals.in_play]:
        points = goal_points(table, player, goal, kind)
        enter_from(table, FIRST_GOAL + goal, Verb.SCORED, seat, NO_TILE, points)


@exported
def close_accounts(table: Table, ledger: Ledger) -> None:
    """Score a game that is over."""
    for seat in range(table.rules.players):
        _enter_points(table, player_at(table, seat))
        ledger.scores[seat] = score_of(table, player_at(table, seat), table.goals.in_play)
