"""Styles and skills."""

import pytest

from simkit.core.compiling.native import address_of
from simkit.core.errors import InputError
from simkit.rftg import load_position
from simkit.runs.scenario import load_scenario
from simkit_bots.expert.bots import ExpertBot
from simkit_bots.expert.kernel.hooks import STYLES, Style
from simkit_bots.expert.manners import skills
from simkit_bots.expert.shape import random_weights
from simkit_bots.expert.weights import write_weights
from simkit_bots.rftg.kernel.merits import merit_of
from tests.bots.expert.first_version import write_first_version
from tests.bots.support import picks, win_rate


def test_each_style_has_its_own_merit():
    tableau = ["New Sparta", "Rebel Base", "Rebel Miners", "Space Marines", "New Economy"]
    players = [{"tableau": ["Old Earth"]}, {"tableau": tableau, "chips": 3}]
    state = load_position({"round": 5, "players": players})
    merits = {
        style: merit_of(address_of(state._table), 0, STYLES + style, 0) for style in list(Style)[1:]
    }
    # Military 4, a large world, and two of defense 2; 3 chips; two developments, one of cost 6.
    assert merits == {Style.MILITARY: 24 + 100 + 24, Style.CONSUME: 33, Style.DEVELOP: 70 + 30}


def test_each_style_plays_differently(tmp_path):
    write_weights(random_weights("rftg", 0), "rftg", tmp_path / "net.npz")
    bot = f"expert:depth=0:weights={tmp_path / 'net.npz'}"
    styles = ["", ":style=plain", ":style=Military", ":style=consume", ":style=develop"]
    played = [tuple(picks(bot + style, 6)) for style in styles]
    assert played[0] == played[1]
    assert len(set(played)) == 4


@pytest.mark.parametrize("bot", ["expert", "mcts"])
def test_weights_from_before_styles_refuse_one(bot, tmp_path):
    path = write_first_version(tmp_path / "old.npz", "rftg")
    with pytest.raises(InputError, match=r"old\.npz was trained without that style"):
        picks(f"{bot}:style=military:weights={path}", 1)


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        ("expert:style=alien", "one of plain, military, consume, develop, not 'alien'"),
        ("expert:skill=11", "skill should be from 0 to 10"),
    ],
)
def test_a_wrong_style_or_skill_gets_a_message(bot, message):
    with pytest.raises(InputError, match=message):
        picks(bot, 1)


def test_the_best_skill_is_the_expert_itself():
    assert picks("expert:skill=10", 2) == picks("expert", 2)


def test_a_lower_skill_loses_to_a_higher():
    assert win_rate("expert:skill=1", "expert:skill=7", 200) < 0.35


@pytest.mark.parametrize("scenario", ["base", "solitaire", "frontiers"])
def test_each_skill_is_cooler_or_less_hasty_than_the_last(scenario):
    row = skills(load_scenario(scenario).game.variant)
    assert len(set(row)) == 11
    assert row == sorted(row, reverse=True)


def test_in_an_overlong_game_a_style_plays_only_to_win():
    def picks_from(round_number, style):
        state = load_position(
            {
                "round": round_number,
                "players": [{"tableau": ["New Sparta"]}, {"tableau": ["Old Earth"]}],
            }
        )
        bot, made = ExpertBot(depth=0, style=style), []
        while state.decision() and len(made) < 60:
            made.append(bot.choose(state.observation(), state.decision()))
            state.apply(made[-1])
        return made

    assert picks_from(17, "military") == picks_from(17, "plain")
    assert picks_from(1, "military") != picks_from(1, "plain")


def test_the_military_style_is_content_with_about_two_large_worlds():
    tableau = ["New Sparta", "Rebel Base", "Rebel Homeworld", "Rebel Outpost", "Lost Alien Warship"]
    state = load_position(
        {"round": 9, "players": [{"tableau": tableau}, {"tableau": ["Old Earth"]}]}
    )
    assert merit_of(address_of(state._table), 0, Style.MILITARY, 0) == 280
