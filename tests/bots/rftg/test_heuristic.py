"""The heuristic plays each part of the game with purpose. `random` is the measure of none."""

import functools

import polars as pl
import pytest

from tests.bots.support import ARC, pick, tables, win_rate
from tests.rftg.table import play, position


@functools.cache
def arc_games():
    return tables("heuristic,random", 400, {**ARC, "players": 2})


def by_bot(table):
    return arc_games()[table].join(
        arc_games()["players"].select("game_id", "seat", "bot"), on=["game_id", "seat"]
    )


@pytest.mark.parametrize("settings", [{}, ARC, {**ARC, "draft": True}, {"advanced": True}])
def test_it_beats_random_play(settings):
    assert win_rate("heuristic", "random", 100, {"players": 2, **settings}) > 0.9


def test_it_judges_cards_by_their_powers_and_not_their_names():
    card = {"type": "development", "cost": 1, "vp": 1}
    for good, poor in [("A", "B"), ("B", "A")]:
        cards = {good: {**card, "develop": "cost -2"}, poor: card}
        player = {"tableau": ["Old Earth"], "hand": ["A", "B"], "actions": ["develop"]}
        assert pick("heuristic", position(player, scenario={"cards": cards})) == f"place:{good}"


def test_it_sells_the_dearest_good():
    worlds = ["Gem World", "Alien Robot Sentry", "New Earth"]
    state = position({"tableau": worlds, "goods": worlds, "actions": ["consume_trade"]})
    assert pick("heuristic", state) == "sell:Alien Robot Sentry"


def test_it_takes_the_step_that_wins_a_goal():
    world = {"type": "world", "cost": 0, "vp": 1}
    cards = {name: {**world, "keywords": "Alien"} for name in "XYZ"} | {"Plain": world}
    player = {"tableau": ["Old Earth", "X", "Y"], "hand": ["Plain", "Z"], "actions": ["settle"]}
    for goals, wanted in [(["Overlord Discoveries"], "Z"), (["Budget Surplus"], "Plain")]:
        scenario = {"set": "gathering_storm", "goals": goals, "cards": cards}
        state = position({**player, "actions": ["settle"]}, scenario=scenario)
        assert pick("heuristic", state) == f"place:{wanted}"


TAKEOVERS = {"set": "rebel_vs_imperium", "takeovers": True}
ATTACKER = {"tableau": ["New Sparta", "Imperium Seat"], "actions": ["settle"]}


def test_it_takes_over_a_world_that_cannot_be_held():
    state = position(ATTACKER, {"tableau": ["Old Earth", "Rebel Miners"]}, scenario=TAKEOVERS)
    while state.decision():
        state.apply(pick("heuristic", state))
    assert "Rebel Miners" in state.players[0].tableau


def test_it_defends_a_world_that_it_can_hold():
    defender = {"tableau": ["Old Earth", "Rebel Miners", "New Military Tactics"]}
    state = play(position(ATTACKER, defender, scenario=TAKEOVERS), "pass", "use:Imperium Seat")
    while state.decision():
        state.apply(pick("heuristic", state))
    assert state.players[1].tableau == ("Old Earth", "Rebel Miners")


def test_it_uses_the_prestige_card_both_ways():
    chosen = by_bot("decisions").filter(bot="heuristic")["chosen"].cast(pl.String)
    assert chosen.str.starts_with("prestige_action:").sum() > 20
    assert chosen.filter(chosen.str.starts_with("search:")).n_unique() > 1


def test_it_wins_more_goals_than_random_play():
    points = dict(by_bot("goals").group_by("bot").agg(pl.col("vp").sum()).rows())
    assert points["heuristic"] > 2 * points["random"]
