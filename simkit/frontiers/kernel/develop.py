"""The Develop action."""

from simkit.frontiers.kernel.ledger import Verb, enter, enter_purchase
from simkit.frontiers.kernel.options import Move, next_seat, offer
from simkit.frontiers.kernel.powers import reward_fitting, sum_fitting
from simkit.frontiers.kernel.rules import Effect, Timing, face
from simkit.frontiers.kernel.supply import note_kept
from simkit.frontiers.kernel.table import MAX_DEVELOPMENTS, Player, Step, Table, holds, mover


def development_price(table: Table, player: Player, tile: int, selected: bool) -> int:
    """The seat that `selected` the action pays 1 fewer."""
    printed = face(table.rules, tile)
    discount = sum_fitting(table, player, Timing.DEVELOP, Effect.DISCOUNT, tile, printed.traits)
    if selected:
        discount += 1
    return max(0, printed.cost - discount)


def is_on_offer(table: Table, player: Player, tile: int) -> bool:
    """Nobody may have two of one development."""
    return table.stock[tile] > 0 and not holds(table, player, tile)


def ask_develop(table: Table) -> None:
    """Buying is optional."""
    player = mover(table)
    if player.development_count < MAX_DEVELOPMENTS:
        for tile in range(table.rules.world_count + 1, table.rules.last_development + 1):
            if is_on_offer(table, player, tile) and player.credits >= development_price(
                table, player, tile, table.place == 0
            ):
                offer(table, Move.DEVELOP, tile)
    offer(table, Move.PASS, 0)


def pick_develop(table: Table, move: int, tile: int) -> None:
    """Then the next seat has its turn."""
    player = mover(table)
    if move == Move.DEVELOP:
        enter_purchase(
            table, player, tile, development_price(table, player, tile, table.place == 0)
        )
        enter(table, Verb.ACQUIRED, player.seat, tile, 1)
        player.credits -= development_price(table, player, tile, table.place == 0)
        player.developments[player.development_count] = tile
        player.development_count += 1
        player.spaces += table.rules.tiles[tile].spaces
        player.new_development, player.changed = tile, True
        table.stock[tile] -= 1
        table.holders[tile] |= 1 << player.seat
        note_kept(table, player, tile, True)
        reward_fitting(table, player, Timing.DEVELOP, Effect.DISCOUNT, tile)
        reward_fitting(table, player, Timing.DEVELOP, Effect.AFTER_PLACING, tile)
    next_seat(table, Step.KIND, Step.END_ACTION)
