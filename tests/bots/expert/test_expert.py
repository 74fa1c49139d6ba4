"""`expert` and `mcts` at play. Their strength is measured in `benchmarks`; these catch a break."""

from pathlib import Path

import pytest

import simkit
from simkit.core.bot import Seat
from simkit.core.compiling.native import address_of
from simkit.core.kernel.batch import Level
from simkit.rftg import load_position
from simkit.rftg.game import RaceForTheGalaxy
from simkit.runs.bots.seating import find_bot
from simkit_bots.expert.bots import ExpertBot
from simkit_bots.expert.kernel.network import evaluate
from tests.bots.support import ARC, DUEL, pick, picks, tables, win_rate
from tests.rftg.table import position
from tests.runs.support import assert_same_tables, play

SEARCHERS = ["expert", "expert:depth=2", "mcts", "mcts:iterations=60:rollouts=true"]
LAST_ROUND = {
    "scenario": {"round_limit": 10},
    "round": 10,
    "players": [
        {
            "tableau": ["Old Earth", "Gem World", "Spice World"],
            "goods": ["Gem World", "Spice World"],
            "chips": 10,
        },
        {"tableau": ["New Sparta", "Rebel Underground"], "chips": 12},
    ],
}
"""Seat 0 has 14 points to 17, in the last round. Doubling its two goods wins with 18."""
LAST_PAIR = {
    "scenario": {**DUEL, "round_limit": 10},
    "round": 10,
    "players": [
        {
            "tableau": ["Old Earth", "Gem World"],
            "goods": ["Gem World"],
            "hand": ["Refugee World"],
            "chips": 10,
        },
        {"tableau": ["New Sparta", "Rebel Underground"], "chips": 12},
    ],
}
"""Seat 0 has 13 points to 17. Only settling a windfall world and doubling both goods gives 18."""


@pytest.mark.parametrize("settings", [DUEL, {"players": 4}, {**ARC, "players": 3}])
def test_the_shipped_policy_beats_the_heuristic(settings):
    assert win_rate("expert:depth=0", "heuristic", 600, settings) * settings["players"] > 1.15


@pytest.mark.parametrize("bot", SEARCHERS)
def test_a_search_finds_the_win_in_one(bot):
    assert pick(bot, load_position(LAST_ROUND)) == "action:consume_2x"


def picks_in_turn(bot, state, *first):
    """The seat's two actions, by one bot. If `first` is given, it takes the bot's first's place."""
    seat = Seat(find_bot(bot, RaceForTheGalaxy(state._ruleset), Path())[1], 0)
    own = state.decision().options[seat.pick(state, 0)]
    state.apply(one := first[0] if first else own)
    return [str(one), str(state.decision().options[seat.pick(state, 1)])]


@pytest.mark.parametrize("bot", SEARCHERS)
def test_a_search_finds_the_one_pair_of_actions_that_wins(bot):
    found = picks_in_turn(bot, load_position(LAST_PAIR))
    assert sorted(found) == ["action:consume_2x", "action:settle"]


def test_a_pair_is_given_up_if_its_first_action_was_not_taken():
    planned, seconds = picks_in_turn("expert", load_position(LAST_PAIR)), {}
    for first in map(str, load_position(LAST_PAIR).decision().options):
        state = load_position(LAST_PAIR)
        seconds[first] = picks_in_turn("expert", state, first)[1]
        assert seconds[first] == pick("expert", state, 1)
    assert any(second != planned[1] for first, second in seconds.items() if first not in planned)


def test_a_seat_that_chooses_last_picks_its_second_action_after_the_others():
    def paired(world):
        state = position({"tableau": [world]}, scenario={**DUEL, **ARC})
        searcher = ExpertBot().memory(state._ruleset)
        evaluate(searcher.net, address_of(state._table), searcher.activations)
        return searcher.activations.paired

    assert paired("Old Earth")
    assert not paired("Psi-Crystal World")


@pytest.mark.parametrize("players", [{"players": 2}, DUEL])
@pytest.mark.parametrize("bot", SEARCHERS)
def test_no_pick_depends_on_an_earlier_game(bot, players, tmp_path):
    scenario = {**players, "round_limit": 3}
    whole = play(tmp_path / "whole", scenario, bots=bot, games=3)
    for games in (1, 2, 3):
        parts = play(tmp_path / "parts", scenario, bots=bot, games=games)
    assert_same_tables(whole, parts)


def test_looking_ahead_changes_some_picks():
    assert (
        len({tuple(picks(bot, 4)) for bot in ("expert:depth=0", "expert", "mcts:iterations=60")})
        == 3
    )


def test_one_iteration_is_the_policy_alone():
    assert picks("mcts:iterations=1", 3) == picks("expert:depth=0", 3)


@pytest.mark.parametrize("edit", [{"cost": 1}, {"vp": 6}])
def test_a_better_card_is_placed_more_often(edit):
    def placed(cards):
        seen = tables("expert:depth=0", 200, {**DUEL, "cards": cards}, Level.CARDS)["cards"]
        return seen.filter("in_tableau", card="Drop Ships").height

    assert placed({"Drop Ships": edit}) > 1.5 * placed({})


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        ("expert:depth=-1", "depth should be from 0 to 10"),
        ("expert:depth=deep", "whole number"),
        ("mcts:iterations=0", "iterations should be from 1 to 1,000,000"),
        ("mcts:iteration=5", "the nearest is 'iterations'"),
    ],
)
def test_a_bad_budget_is_refused(bot, message, tmp_path):
    with pytest.raises(simkit.InputError, match=message):
        play(tmp_path, bots=bot)
