import pytest

from benchmarks.frontiers_soak import soak
from simkit.core.errors import EngineError
from simkit.frontiers import new_game
from simkit.frontiers.kernel.table import Zone


def test_random_games_account_for_everything_and_every_power_fires():
    assert soak(18_000, 1500) == set()


def test_a_few_games_leave_some_power_idle():
    assert len(soak(3, 3)) > 20


def test_tiles_with_random_powers_break_nothing():
    assert soak(1200, 50, random_powers=True)


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda table: table.zones.__setitem__(1, Zone.OUT), "world misplaced"),
        (lambda table: table.stock.__setitem__(61, 9), "development miscounted"),
        (lambda table: table.goods.__setitem__(2, 1), "goods miscounted"),
        (lambda table: setattr(table, "colonist_pool", 1), "colonists miscounted"),
        (lambda table: setattr(table, "chip_pool", 1), "chips miscounted"),
        (lambda table: table.track.__setitem__(0, 1), "disks miscounted"),
        (lambda table: table.goals.order.__setitem__(0, table.goals.order[1]), "goals misplaced"),
    ],
)
def test_the_invariants_notice_a_loss(spoil, fault):
    state = new_game(first_game=True)
    state.check()
    spoil(state._table)
    with pytest.raises(EngineError, match=fault):
        state.check()
