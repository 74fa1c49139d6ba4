"""The order of phases in a round, and what happens between them."""

from simkit.core.compiling.native import clear, ref
from simkit.rftg.kernel.consume import begin_consume
from simkit.rftg.kernel.develop import begin_develop
from simkit.rftg.kernel.explore import begin_explore
from simkit.rftg.kernel.goals import check_goals
from simkit.rftg.kernel.options import go_to
from simkit.rftg.kernel.powers import refresh_powers
from simkit.rftg.kernel.prestige import check_prestige_lead, give_leader_bonus
from simkit.rftg.kernel.produce import begin_produce
from simkit.rftg.kernel.robot_mat import resolve_robot
from simkit.rftg.kernel.round_end import find_ending, record_standings
from simkit.rftg.kernel.rules import KINDS
from simkit.rftg.kernel.settle import begin_settle
from simkit.rftg.kernel.setup import begin_setup
from simkit.rftg.kernel.table import Phase, Player, Step, Table, phase_actions, player_at


def _begin_round(table: Table) -> None:
    """The leader's chip can win a goal, though no phase has ended."""
    if table.rules.prestige:
        give_leader_bonus(table)
    # Goals that an opening or a loaded position already meets are claimed here too.
    check_goals(table)
    go_to(table, Step.ACTION, 0)


def step_begin_phase(table: Table) -> None:
    """Start whichever phase is next."""
    phase = table.phase
    if phase == Phase.SETUP:
        begin_setup(table)
    elif phase == Phase.SELECT:
        _begin_round(table)
    elif phase == Phase.SEARCH:
        go_to(table, Step.SEARCH, 0)
    elif phase == Phase.EXPLORE:
        begin_explore(table)
    elif phase in (Phase.DEVELOP, Phase.DEVELOP_2):
        begin_develop(table)
    elif phase in (Phase.SETTLE, Phase.SETTLE_2):
        begin_settle(table)
    elif phase == Phase.CONSUME:
        begin_consume(table)
    elif phase == Phase.PRODUCE:
        begin_produce(table)
    else:
        go_to(table, Step.HAND_LIMIT, 0)


def _forget_phase(player: Player) -> None:
    player.earned_prestige = False
    player.settle_actions = 0
    player.worlds_placed = 0
    player.repulsed = False
    player.temporary_military = 0
    player.hand_limit_discards = 0
    for index in range(KINDS):
        player.produced[index] = 0


def _next_round(table: Table) -> None:
    table.round += 1
    table.phase = Phase.SELECT
    table.selected = table.dice[0] = table.dice[1] = 0
    for seat in range(table.rules.players):
        player = player_at(table, seat)
        player.actions = 0
        player.shown = 0
        player.prestige_action = 0
        player.picks = 0


def _close_phase(table: Table) -> None:
    for seat in range(table.rules.players):
        if table.players[seat].changed:
            table.tableaus_checked = False
            refresh_powers(table, player_at(table, seat))
    if table.rules.prestige:
        check_prestige_lead(table)
    if table.phase != Phase.SETUP:
        check_goals(table)
    for seat in range(table.rules.players):
        _forget_phase(player_at(table, seat))
    for index in range(table.takeover_count):
        clear(ref(table.takeovers[index]))
    table.takeover_count = 0
    table.takeovers_resolved = 0
    clear(table.task)


def step_end_phase(table: Table) -> None:
    """New powers take effect, goals are checked, and the next selected phase follows."""
    if table.rules.solitaire:
        resolve_robot(table)
    _close_phase(table)
    go_to(table, Step.BEGIN_PHASE, 0)
    if table.phase == Phase.SETUP:
        _next_round(table)
    elif table.phase == Phase.ROUND_END:
        record_standings(table)
        table.ending = find_ending(table)
        if table.ending:
            table.phase = Phase.OVER
        else:
            _next_round(table)
    else:
        table.phase += 1
        while table.phase < Phase.ROUND_END and not table.selected & phase_actions(table.phase):
            table.phase += 1
