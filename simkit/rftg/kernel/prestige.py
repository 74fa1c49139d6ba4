"""The prestige lead."""

from simkit.rftg.kernel.ledger import Rule, because
from simkit.rftg.kernel.moves import draw, gain_chips
from simkit.rftg.kernel.robot_mat import change_credit, draw_to_stack
from simkit.rftg.kernel.table import Table, in_turn, player_at

PRESTIGE_TO_END = 15


def prestige_leaders(table: Table) -> int:
    """A bit for each seat with the most prestige, if that is at least one."""
    most, leaders = 1, 0
    for seat in range(table.rules.players):
        prestige = table.players[seat].prestige
        if prestige > most:
            most, leaders = prestige, 0
        if prestige == most:
            leaders |= 1 << seat
    return leaders


def check_prestige_lead(table: Table) -> None:
    """After a phase, only a sole leader has prestige on the tile: what they earned as leader.

    For the robot, any prestige gained in the round will do.
    """
    leaders = prestige_leaders(table)
    for seat in range(table.rules.players):
        player = player_at(table, seat)
        counts = leaders == 1 << seat or player.robot
        player.prestige_on_tile = counts and (player.prestige_on_tile or player.earned_prestige)


def give_leader_bonus(table: Table) -> None:
    """At the start of a round each leader gains 1 VP, and a card for prestige on the tile."""
    leaders = prestige_leaders(table)
    for turn in range(table.rules.players):
        player = in_turn(table, turn)
        if leaders & (1 << player.seat):
            because(table, Rule.PRESTIGE_LEAD)
            gain_chips(table, player, 1)
            if not player.robot:
                draw(table, player, player.prestige_on_tile)
            elif player.prestige_on_tile and leaders == 1 << player.seat:
                draw_to_stack(table, player, 1)
                change_credit(table, player, 1)
        player.prestige_on_tile = False
