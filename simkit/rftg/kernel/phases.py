"""The order of phases in a round, and what happens between them."""

from simkit.core.compiling.native import clear, ref
from simkit.rftg.kernel.deeds import start_step
from simkit.rftg.kernel.goals import check_goals
from simkit.rftg.kernel.options import go_to
from simkit.rftg.kernel.parts import KINDS, Effect, Timing
from simkit.rftg.kernel.powers import reset_uses
from simkit.rftg.kernel.prestige import check_prestige_lead, give_leader_bonus
from simkit.rftg.kernel.robot_mat import resolve_robot
from simkit.rftg.kernel.round_end import find_ending, record_standings
from simkit.rftg.kernel.settle import begin_settle
from simkit.rftg.kernel.setup import begin_setup
from simkit.rftg.kernel.snapshot import note_standing_powers, refresh_powers, take_snapshot
from simkit.rftg.kernel.table import (
    Phase,
    Player,
    Step,
    Table,
    phase_actions,
    phase_timing,
    player_at,
)
from simkit.rftg.kernel.triggers import set_off_endings


def _begin_round(table: Table) -> None:
    """The leader's chip can win a goal, though no phase has ended."""
    if table.rules.prestige:
        give_leader_bonus(table)
    if table.rules.varying:
        take_snapshot(table)
    # Goals that an opening or a loaded position already meets are claimed here too.
    check_goals(table)
    go_to(table, Step.ACTION, 0)


def step_begin_phase(table: Table) -> None:
    """Fix the powers for whichever phase is next, and use those that come at its start."""
    if table.rules.varying:
        take_snapshot(table)
    timing, starts = phase_timing(table.phase), table.starts & (1 << table.phase)
    if timing != Timing.OTHER or starts:
        reset_uses(table, timing)
    journal = table.journal
    if journal is not None and journal.narrating:
        note_standing_powers(table)
    if starts:
        go_to(table, start_step(table), 0)
    else:
        step_open_phase(table)


def step_open_phase(table: Table) -> None:
    """Go on to the phase itself."""
    phase = table.phase
    if phase == Phase.SETUP:
        begin_setup(table)
    elif phase == Phase.SELECT:
        _begin_round(table)
    elif phase == Phase.SEARCH:
        go_to(table, Step.SEARCH, 0)
    elif phase == Phase.EXPLORE:
        go_to(table, Step.DRAW_EXPLORED, 0)
    elif phase in (Phase.DEVELOP, Phase.DEVELOP_2):
        go_to(table, Step.DEVELOP, 0)
    elif phase in (Phase.SETTLE, Phase.SETTLE_2):
        begin_settle(table)
    elif phase == Phase.CONSUME:
        go_to(table, Step.TRADE, 0)
    elif phase == Phase.PRODUCE:
        go_to(table, Step.PRODUCTION, 0)
    else:
        for seat in range(table.rules.choosers):
            table.players[seat].hand_limit_discards = 0
        go_to(table, Step.HAND_LIMIT, 0)


def _forget_phase(player: Player) -> None:
    player.earned_prestige = False
    player.settle_actions = 0
    player.worlds_placed = player.developments_placed = player.conquered = 0
    player.repulsed = player.bought_specialized = False
    player.temporary_military = 0
    for index in range(KINDS):
        player.produced[index] = 0
    for effect in range(Effect.MILITARY):
        player.boosts[effect] = 0


def _next_round(table: Table) -> None:
    progress = table.chip_pool + 1
    stock = 0
    table.round += 1
    table.phase = Phase.SELECT
    table.selected = table.dice[0] = table.dice[1] = 0
    for seat in range(table.rules.players):
        player = player_at(table, seat)
        player.actions = 0
        player.shown = 0
        player.prestige_action = 0
        player.picks = 0
        progress += 64 * (seat + 1) * player.tableau.size
        stock += 64 * (seat + 1) * (player.goods + 32 * player.hand.size)
    stir = progress + 32 * stock
    table.stalled, table.stir = stir == table.stir, stir
    table.idle_rounds = table.idle_rounds + 1 if progress == table.progress else 0
    table.progress = progress


def _tidy_up(table: Table) -> None:
    for seat in range(table.rules.players):
        if table.players[seat].changed:
            table.tableaus_checked = False
            refresh_powers(table, player_at(table, seat))
    if table.rules.varying:
        take_snapshot(table)
    if table.rules.prestige:
        check_prestige_lead(table)
    if table.claim_count > 0 and table.phase != Phase.SETUP:
        check_goals(table)
    for seat in range(table.rules.players):
        _forget_phase(player_at(table, seat))
    for index in range(table.takeover_count):
        clear(ref(table.takeovers[index]))
    table.takeover_count = 0
    table.takeovers_resolved = 0
    clear(table.task)


def step_end_phase(table: Table) -> None:
    """Use the powers that come at the end of the phase, and those that have waited for it."""
    if table.ends & (1 << table.phase):
        set_off_endings(table)
        go_to(table, Step.AT_END, 0)
    else:
        step_close_phase(table)


def step_close_phase(table: Table) -> None:
    """New powers take effect, goals are checked, and the next selected phase follows."""
    if table.rules.solitaire:
        resolve_robot(table)
    _tidy_up(table)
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
