"""Options that end the game, when even the best of the round would leave the mover behind."""

from simkit.core.compiling.native import Key, bit64, seldom
from simkit.frontiers.kernel.actions import FEWEST_COLONISTS, note_full_mats
from simkit.frontiers.kernel.flow import apply, copy_table
from simkit.frontiers.kernel.hidden import deal_hidden
from simkit.frontiers.kernel.powers import refresh_powers
from simkit.frontiers.kernel.scoring import goals_known, score_of
from simkit.frontiers.kernel.table import Phase, Step, Table, disk_count, mover, player_at

WATCHED_OPTIONS = 64
MOST_PER_ACTION = 15
"""The points that one more action, or a goal that lies face down, is taken to give at most."""
_GOES_ON = 0
_MAY_WIN = 1
_LOST = 2


def _is_near_the_end(table: Table) -> bool:
    player, rules = mover(table), table.rules
    if table.step == Step.DEVELOP:
        return player.spaces + 2 > rules.spaces_end
    if table.step == Step.SETTLE:
        few = table.colonist_pool < FEWEST_COLONISTS + 2
        return few or player.colony_count >= rules.colonies_end
    few = table.colonist_pool <= FEWEST_COLONISTS
    return table.step == Step.ACTION and (few or table.chip_pool <= 1)


def _chances_left(table: Table) -> int:
    """To score, after this pick."""
    actions = disk_count(table.rules) - 1 - table.disk
    this_one = table.step == Step.ACTION or (
        table.step == Step.SETTLE and table.turn.settles_left > 1
    )
    return actions + this_one + table.goals.in_play - goals_known(table, table.seat)


def _points_needed(table: Table) -> int:
    """The least score, after this pick, from which the mover could still draw level."""
    best, goals = 0, goals_known(table, table.seat)
    for seat in range(table.rules.players):
        if seat != table.seat:
            best = max(best, score_of(table, player_at(table, seat), goals))
    return best - MOST_PER_ACTION * _chances_left(table)


@seldom
def _outcome(table: Table, index: int, needed: int) -> int:
    trial = Table()
    copy_table(trial, table)
    deal_hidden(trial, 0)
    apply(trial, index)
    note_full_mats(trial)
    if not (
        trial.ending or (trial.phase == Phase.SETTLE and trial.colonist_pool < FEWEST_COLONISTS)
    ):
        return _GOES_ON
    player = player_at(trial, table.seat)
    refresh_powers(trial, player)
    return _LOST if score_of(trial, player, goals_known(table, table.seat)) < needed else _MAY_WIN


def blunders(table: Table) -> Key:
    """A bit for each such option, provided that another lets the game go on."""
    lost, can_wait = bit64(0) - 1, False
    if table.ending or not _is_near_the_end(table):
        return lost
    needed = _points_needed(table)
    if score_of(table, mover(table), goals_known(table, table.seat)) >= needed:
        return lost
    for index in range(min(WATCHED_OPTIONS, table.option_count)):
        outcome = _outcome(table, index, needed)
        can_wait |= outcome == _GOES_ON
        if outcome == _LOST:
            lost |= bit64(index)
    return lost if can_wait else bit64(0) - 1
