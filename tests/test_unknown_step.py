"""In any game, a step that the game loop has no code for stops the game with an error."""

import pytest

import simkit

IDLE_STEPS = {"rftg": "END_PHASE", "frontiers": "END_ACTION"}
"""For each game, a step that takes no pick."""


def at_step(game, name=None):
    """With no name, a step past the last."""
    state = getattr(simkit, game).new_game()
    kernel = state._ruleset.kernel
    state._table.step = kernel.steps[name] if name else max(kernel.steps) + 1
    return state, kernel


@pytest.mark.parametrize("game", IDLE_STEPS)
def test_an_unknown_step_is_an_error(game):
    state, kernel = at_step(game)
    kernel.advance(state._table)
    with pytest.raises(simkit.EngineError, match="unknown step"):
        state.decision()


@pytest.mark.parametrize(
    ("game", "step"), [*IDLE_STEPS.items(), *((game, None) for game in IDLE_STEPS)]
)
def test_a_pick_at_a_step_that_takes_none_is_an_error(game, step):
    state, kernel = at_step(game, step)
    kernel.apply(state._table, 0)
    with pytest.raises(simkit.EngineError, match="unknown step"):
        state.decision()
