import random

import simkit.rftg


def test_a_game_played_through_the_public_loop_ends_with_a_winner():
    state, rng = simkit.rftg.new_game(players=3, seed=1), random.Random(1)
    while decision := state.decision():
        state.apply(rng.choice(decision.options))
    assert state.phase == "over"
    assert {state.scores[seat] for seat in state.winners} == {max(state.scores)}
