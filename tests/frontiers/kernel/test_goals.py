import json
import random
from collections import Counter

import pytest

from tests.frontiers.table import (
    farm,
    finish_action,
    many,
    options,
    play,
    position,
    seat,
    select,
    world,
)

STACK = [
    *("Conscription", "Exploration", "Tax on Trade", "Diversification"),
    *("Citizen Services", "Faction Tolerance", "Skilled Workforce", "Stockpile Resources"),
]
POWERS = {
    "explore": "draw 1 world",
    "develop": "cost -1",
    "settle": "cost -1",
    "produce": "gain 1 credit",
    "trade": "gain 1 credit more",
    "consume": "gain 1 VP",
}


def up(*names):
    return [{"name": name} for name in names]


def stack(state):
    return json.loads(state.to_json()).get("goal_stack", [])


def points(goal, tiles=None, **keys):
    """For an empire of these tiles, which have no printed VP."""
    return position(seat(*tiles or (), **keys), tiles=tiles, goals=up(goal)).scores[0]


def test_charting_gives_a_place_a_credit_and_one_of_three_goals():
    state = play(
        select(position({}, {}, {}, {}, goal_stack=STACK), "develop", "produce"), "action:chart"
    )
    assert options(state) == [f"keep:{name}" for name in STACK[:3]]
    play(state, "keep:Exploration", "bury:Conscription")
    assert (state.track, state.players[2].credits, state.decision().seat) == ((0, 2, 1, 3), 1, 3)
    assert stack(state) == [*STACK[3:], "Tax on Trade", "Conscription"]
    assert not state.goals


def test_the_earlier_goal_is_turned_up_after_the_next_is_chosen():
    state = play(
        position(goals=[{"name": "Conscription", "seat": 1, "face_down": True}]), "action:chart"
    )
    assert not state.goals
    assert list(finish_action(state).goals) == ["Conscription"]


@pytest.mark.parametrize("left", [2, 1, 0])
def test_a_short_stack_gives_what_it_has(left):
    goals = up(*STACK[: 8 - left])
    goals[-1]["face_down"] = True
    state = play(position(goals=goals), "action:chart")
    assert state.decision().kind == ("goal" if left == 2 else "action")
    assert len(finish_action(state).goals) == 8 - left
    assert len(stack(state)) == max(0, left - 1)


def test_every_seat_scores_every_goal_and_a_face_down_one_is_turned_up_at_the_end():
    goals = [{"name": "Conscription", "face_down": True}]
    state = position({}, seat(colonists=6), goals=goals, scenario={"round_limit": 1})
    assert (state.scores[1], state.players[1].score) == (5, 0)
    select(state, "develop", "produce", "explore", "consume")
    assert list(state.goals) == ["Conscription"]


@pytest.mark.parametrize(("count", "vp"), [(2, 0), (3, 2), (4, 2), (5, 5), (6, 5), (7, 8), (12, 8)])
def test_conscription(count, vp):
    """Six colonists are the rulebook's example."""
    assert points("Conscription", {"A": world(colonists=2)}, colonists=count) == vp


@pytest.mark.parametrize(("count", "vp"), [(3, 0), (4, 2), (5, 5), (6, 8)])
def test_skilled_workforce_counts_each_type_once(count, vp):
    """Four types are the rulebook's example."""
    tiles = {name: world(**{name: POWERS[name]}) for name in list(POWERS)[:count]}
    assert points("Skilled Workforce", tiles | {"Again": world(explore="draw 1 world")}) == vp


@pytest.mark.parametrize(("count", "vp"), [(1, 0), (2, 2), (3, 2), (4, 5), (6, 8), (7, 8)])
def test_citizen_services(count, vp):
    assert points("Citizen Services", many(count, world(consume="gain 1 VP"))) == vp


@pytest.mark.parametrize(("count", "vp"), [(2, 0), (3, 2), (4, 5), (5, 8)])
def test_faction_tolerance(count, vp):
    words = ["Uplift", "Alien", "Rebel", "Imperium", "Terraforming"][:count]
    assert points("Faction Tolerance", {word: world(keywords=word) for word in words}) == vp


@pytest.mark.parametrize(("count", "vp"), [(2, 0), (3, 3), (4, 8)])
def test_diversification_does_not_count_gray(count, vp):
    tiles = {kind: farm(kind) for kind in ["Novelty", "Rare", "Genes", "Alien"][:count]}
    assert points("Diversification", tiles | {"Gray": world()}) == vp


@pytest.mark.parametrize(
    ("count", "goods", "worlds"), [(1, 0, 2), (2, 2, 5), (3, 2, 5), (4, 5, 8), (6, 8, 8)]
)
def test_stockpiles_score(count, goods, worlds):
    assert points("Stockpile Resources", stockpile={"goods": ["Rare"] * count}) == goods
    names = list(position().bag[:count])
    assert points("Exploration", stockpile={"worlds": names}) == worlds


def test_trade_league_has_a_consume_power_and_a_trade_power():
    printed = position(seat(developments=["Trade League"])).scores[0]
    keys = {"developments": ["Trade League"]}
    assert points("Citizen Services", {"A": world(consume="gain 1 VP")}, **keys) == printed + 2
    two = {"A": world(explore=POWERS["explore"], settle=POWERS["settle"])}
    assert points("Skilled Workforce", two, **keys) == printed + 2


def test_goods_are_stockpiled_after_produce_up_to_the_most_listed():
    tiles = many(3, farm("Rare"))
    hoard = seat(*tiles, goods=["W0"], stockpile={"goods": ["Novelty"] * 4})
    state = play(
        position({}, hoard, tiles=tiles, goals=up("Stockpile Resources")), "action:produce"
    )
    assert options(state) == ["stockpile:W0", "stockpile:W1", "stockpile:W2", "pass"]
    empire = play(state, "stockpile:W0", "stockpile:W2").players[1]
    assert (empire.stockpile["goods"], list(empire.goods), state.decision().kind) == (
        6,
        ["W1"],
        "action",
    )


def test_some_or_all_of_a_trades_credits_are_stockpiled():
    keys = {
        "goals": up("Tax on Trade"),
        "scenario": {"goal_tiles": {"Tax on Trade": {"counts": [1, 2, 5]}}},
    }
    for held, most in ((0, 4), (3, 2)):
        seller = seat("A", goods=["A"], credits=9, stockpile={"credits": held})
        state = play(
            position(seller, tiles={"A": farm("Alien")}, **keys), "action:consume", "sell:A"
        )
        assert options(state) == [f"stockpile:{count}" for count in range(most + 1)]
        empire = play(state, "stockpile:2").players[0]
        assert (empire.credits, empire.stockpile["credits"]) == (11, held + 2)


def test_one_discarded_world_is_stockpiled_in_an_action():
    tiles = many(9, world())
    state = play(
        position(seat(explored=list(tiles)), tiles=tiles, goals=up("Exploration")), "action:explore"
    )
    for _ in range(3):
        play(state, options(state)[0])
    assert not any(
        option.startswith("stockpile") for option in options(play(state, "stockpile:W0"))
    )
    assert "W0" not in finish_action(state).bag
    assert state.scores[0] == 2


def test_terraforming_robots_tenth_world_can_be_stockpiled_in_settle():
    tiles = many(9, world())
    robots = seat(explored=list(tiles), developments=["Terraforming Robots"])
    state = play(
        position(robots, tiles=tiles, goals=up("Exploration")), "action:settle", "settle:W0"
    )
    assert play(state, "stockpile:W1").players[0].stockpile["worlds"] == 1


def test_nobody_stockpiles_unless_the_keeper_turns_the_goal_up_before_the_action():
    goals = [{"name": "Stockpile Resources", "seat": 1, "face_down": True}]
    state = play(position(seat("A"), tiles={"A": farm("Rare")}, goals=goals), "action:produce")
    assert (state.decision().seat, state.players[0].goods) == (1, {})
    assert play(state.copy(), "pass").decision().kind == "action"
    assert options(play(state, "reveal:")) == ["stockpile:A", "pass"]


def _face_down(state, count=400):
    view, rng = state.observation(), random.Random(1)
    samples = (json.loads(view.sample(rng).to_json()) for _ in range(count))
    return Counter(sample["goals"][-1]["name"] for sample in samples)


def test_only_its_keeper_knows_a_face_down_goal():
    state = play(
        position(goal_stack=STACK), "action:chart", "keep:Exploration", "bury:Conscription"
    )
    assert state.observation().own_goal is None
    assert "Exploration" not in repr(state.observation()) + state.observation()._repr_html_()
    assert len(guesses := _face_down(state)) == 8
    assert max(guesses.values()) < 80
    select(state, "develop")
    assert (state.observation().own_goal, list(_face_down(state))) == (
        "Exploration",
        ["Exploration"],
    )


def test_a_seat_remembers_the_goals_that_it_put_back():
    state = play(
        position(goal_stack=STACK), "action:chart", "keep:Exploration", "bury:Conscription"
    )
    select(state, "develop", "produce", "consume", "develop", "chart")
    while state.decision().seat != 0:
        select(state, "produce")
    assert set(_face_down(state)) == set(STACK[3:])
