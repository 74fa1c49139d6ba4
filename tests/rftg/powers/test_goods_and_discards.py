"""Powers that speak of one world's good, of either of two kinds, or of the last hand limit."""

import pytest

from simkit.core.pieces.editing import bundled_rows
from simkit.rftg.kernel.parts import Timing
from simkit.rftg.powers.language import parse_power
from tests.rftg.powers.designs import new_cards
from tests.rftg.table import options, play, position


def test_a_count_of_worlds_by_their_goods():
    bonus = "plus 1 per world with no good; plus 10 per windfall world with a good"
    own = {
        "tableau": ["Old Earth", "Gem World", "Alpha Centauri", "New"],
        "goods": ["Alpha Centauri"],
    }
    state = position(own, scenario=new_cards(New={"bonus": bonus}))
    # Old Earth 2 VP, Gem World 1, Alpha Centauri 0; two empty worlds, and one laden windfall.
    assert state.scores[0] == 3 + 2 + 10


@pytest.mark.parametrize(("goods", "score"), [(["Vault"], 2), (["Gem World"], 0)])
def test_a_good_here_is_one_on_this_world(goods, score):
    vault = {"type": "world", "kind": "Rare", "goods": "windfall", "bonus": "2 with a good here"}
    state = position(
        {"tableau": ["Vault", "Gem World"], "goods": goods}, scenario=new_cards(Vault=vault)
    )
    assert state.scores[0] == 1 + score


@pytest.mark.parametrize(("method", "chips"), [("conquer", 2), ("use:Contact Specialist", 0)])
def test_a_world_rewards_its_own_conquest_but_not_its_purchase(method, chips):
    prize = {"type": "military world", "cost": 1, "settle": "gain 2 VP after conquering this world"}
    own = {
        "tableau": ["New Sparta", "Contact Specialist"],
        "hand": ["Prize"],
        "actions": ["settle"],
    }
    state = play(position(own, scenario=new_cards(Prize=prize)), "place:Prize", method)
    assert state.players[0].chips == chips


def test_either_of_two_kinds():
    cells = {"consume": "2 Rare/Genes goods for 5 VP"}
    own = {"tableau": ["New", "New Vinland", "Alpha Centauri", "Ancient Race"]}
    own |= {"goods": ["Alpha Centauri", "Ancient Race"], "actions": []}
    scenario = new_cards(New=cells) | {"set": "gathering_storm"}
    scenario["cards"]["New Vinland"] = {"consume": "none"}
    own["goods"].append("New Vinland")
    state = position(own, {"actions": ["consume_2x"]}, scenario=scenario)
    assert (state.players[0].chips, state.players[0].goods) == (5, ("New Vinland",))


@pytest.mark.parametrize("goal", bundled_rows("goals.csv"), ids=lambda goal: goal["name"])
def test_every_published_goals_condition_works_on_a_power(goal):
    text = f"military +1 with {goal['condition']}"
    assert str(parse_power(Timing.SETTLE, text)) == text


@pytest.mark.parametrize(("hand", "chips"), [(12, 2), (10, 0)])
def test_hand_limit_discards_are_those_of_the_last_round(hand, chips):
    scenario = new_cards(New={"produce": "gain 1 VP per hand-limit discard"})
    state = position(
        {"tableau": ["New"], "hand": hand}, phase="round_end", scenario=scenario, pause=False
    )
    while state.decision().kind == "hand_limit":
        state.apply(options(state)[0])
    play(state, "action:produce", "action:produce")
    assert state.players[0].chips == chips


def test_for_each_rival_is_who_a_number_is_for_and_never_a_count():
    assert str(parse_power(Timing.SETTLE, "cost +1 for each rival")) == "each rival has cost +1"
    assert "count" in parse_power(Timing.PRODUCE, "gain 1 card for each good").fields
