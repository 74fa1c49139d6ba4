"""A step that the game loop has no code for stops the game with an error."""

import pytest

import simkit
from simkit.rftg import new_game
from simkit.rftg.kernel.flow import advance, apply
from simkit.rftg.kernel.table import Step


def test_an_unknown_step_is_an_error():
    state = new_game()
    state._table.step = max(Step) + 1
    advance(state._table)
    with pytest.raises(simkit.EngineError, match="unknown step"):
        state.decision()


@pytest.mark.parametrize("step", [max(Step) + 1, Step.END_PHASE])
def test_a_pick_at_a_step_that_takes_none_is_an_error(step):
    state = new_game()
    state._table.step = step
    apply(state._table, 0)
    with pytest.raises(simkit.EngineError, match="unknown step"):
        state.decision()
