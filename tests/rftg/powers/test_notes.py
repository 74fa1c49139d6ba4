"""The notes under each part of the power language in docs/cards.md, worked out by hand."""

import pytest

from simkit.core.errors import InputError
from simkit.rftg import new_game
from tests.rftg.powers.designs import (
    ANOTHER,
    PLAIN,
    ballast,
    chips,
    development,
    finish,
    fort,
    hands,
    owning,
    placeable,
    world,
)
from tests.rftg.powers.plain_parts import BROKER
from tests.rftg.table import options, play, position

SETTLER = {"actions": ["settle"]}
TAKEOVERS = {"scenario": {"takeovers": True}}


def test_a_change_of_cost_applies_when_paying_for_a_military_world():
    powers = "cost -2; may pay for a military world at its defense"
    assert placeable(owning("settle", settle=powers, hand=["Fort 3", "Fort 4"])) == {"Fort 3"}


def test_no_cost_limit_or_number_of_cards_goes_below_zero():
    assert hands(finish(owning(None, [], SETTLER, settle="cost -5", hand=["World 1"]))) == [0, 0]
    state = owning(None, other="hand limit -20", hand=3, keys={"phase": "round_end"})
    assert hands(finish(state)) == [0, 0]
    assert hands(
        owning("consume_trade", ["Rare"], trade="draw 9 fewer", goods=["Rare"], hand=1)
    ) == [1, 0]
    for power in ("see 20 fewer", "keep 20 fewer"):
        assert hands(finish(owning("explore_+5", explore=power, hand=1))) == [1, 1]


def test_only_the_largest_raise_of_a_limit_counts_but_every_drawback_does():
    powers = "hand limit +2; hand limit +4; hand limit -1; hand limit -2"
    assert hands(finish(owning(None, other=powers, hand=20, keys={"phase": "round_end"})))[0] == 11


@pytest.mark.parametrize(
    ("change", "size", "over"), [(2, 13, False), (2, 14, True), (-3, 8, False), (-3, 9, True)]
)
def test_a_tableau_limit_moves_the_end_of_the_game(change, size, over):
    tableau, keys = list(PLAIN)[: size - 1], {"phase": "round_end"}
    state = owning(None, tableau, other=f"tableau limit {change:+}", keys=keys)
    assert (state.phase == "over") == over


@pytest.mark.parametrize(
    ("deed", "held"),
    [("gain 2 VP", 5), ("lose 2 VP", 1), ("lose 9 VP", 0), ("may spend 2 chips for 1 card", 1)],
)
def test_chips_come_from_the_pool_and_go_back_to_it(deed, held):
    state = finish(owning("develop", develop=deed, chips=3))
    assert (chips(state), state.chip_pool) == ([held, 0], 2 * 12 + 5 - held)


def test_nobody_loses_more_than_they_have():
    powers = "lose 3 prestige; discard 3 cards; discard 3 goods"
    state = owning("develop", ["Rare"], develop=powers, prestige=1, hand=2, goods=["Rare"])
    empire = state.players[0]
    assert (empire.prestige, empire.hand_size, empire.goods, state.discard_size) == (0, 0, (), 3)


def test_producing_needs_an_empty_world_with_a_kind():
    state = owning(
        "develop", ["Rare", "Genes", "World 1"], develop="produce on 3 worlds", goods=["Rare"]
    )
    assert state.players[0].goods == ("Rare", "Genes")


def test_a_world_that_goods_move_to_holds_any_number_and_moving_is_not_producing():
    powers = (
        "move all Rare goods here at the start; gain 1 VP after producing a good; "
        "gain 1 card per good produced"
    )
    worlds = ["Rare Farm", "Rare", "Genes"]
    state = owning(None, worlds, {"actions": ["produce"]}, produce=powers, goods=worlds)
    assert state.players[0].goods == ("Idea", "Idea", "Rare Farm", "Genes")
    assert (chips(state), hands(state)) == ([1, 0], [1, 0])


def opening(**powers):
    cards = {"Home": world(start_world=21, **powers)}
    seats = {"0": {"start_world": "Home"}, "1": {"start_world": "Old Earth"}}
    return new_game(players=2, cards=cards, seats=seats)


def test_start_with_comes_after_the_opening_discards():
    state = opening(other="start with 2 cards more; start with 3 VP")
    while state.decision().kind == "discard":
        assert max(hands(state)) <= 6 and chips(state) == [0, 0]
        state.apply(state.decision().options[0])
    assert (hands(state), chips(state)) == ([6, 4], [3, 0])


def test_after_placing_this_card_works_on_a_start_world():
    powers = "gain 1 VP after placing this card; each rival discards 1 card after placing this card"
    state = finish(opening(consume=powers))
    assert (hands(state), chips(state)) == ([4, 3], [1, 0])


@pytest.mark.parametrize(
    ("columns", "vp"),
    [
        ({"consume": "gain 1 VP"}, 2),
        ({"consume": "gain 1 VP at the start"}, 2),
        ({"consume": "gain 1 VP at the end"}, 2),
        ({"consume": "1 good for 1 VP per world"}, 4),
        ({"consume": "1 good for 1 card; gain 1 VP after consuming a good"}, 2),
        ({"consume": "may spend 1 good for 1 VP"}, 2),
        ({"consume": "may discard 1 card for 1 VP"}, 1),
        ({"consume": "may discard 1 card and spend 1 good for 1 VP"}, 1),
        ({"consume": "may discard up to 1 card for 1 VP each"}, 1),
        ({"consume": "lose 1 VP"}, -1),
        ({"consume": "1 good for 1 card", "other": "gain 1 VP after consuming a good"}, 1),
        ({"consume": "sell 1 good", "trade": "gain 1 VP"}, 1),
    ],
    ids=str,
)
def test_consume_2x_doubles_vp_under_consume_unless_cards_pay_for_them(columns, vp):
    state = owning("consume_2x", ["Rare"], goods=["Rare"], hand=1, chips=5, **columns)
    assert chips(finish(state))[0] == 5 + vp


def test_a_gift_of_vp_is_never_doubled():
    state = owning("consume_2x", [], {"actions": ["consume_2x"]}, consume="each player gains 1 VP")
    assert chips(state) == [1, 1]


def test_consuming_is_mandatory_unless_the_power_says_may():
    goods = ["Rare", "Genes"]
    state = owning(
        "consume_2x", goods, consume="1 Genes good + 1 Rare good for 1 card", goods=goods
    )
    assert (state.decision(), hands(state)) == (None, [1, 0])
    state = owning(
        "consume_2x", goods, consume="may spend 1 Genes good + 1 Rare good for 1 card", goods=goods
    )
    assert play(state, "pass").players[0].goods == ("Rare", "Genes")


def test_a_card_fills_one_place_in_one_set():
    bonus = "1 per set of Rare world + windfall world"
    assert owning(None, ["Rare"], bonus=bonus).scores[0] == 0
    assert owning(None, ["Rare", "Rare Farm", "Rare 2", "Genes"], bonus=bonus).scores[0] == 2


def test_a_trigger_works_in_its_columns_phase_or_under_other_in_any():
    trigger = "gain 1 VP after placing a card"
    for column, gains in {"develop": [1, 0], "settle": [0, 1], "other": [1, 1]}.items():
        states = [
            owning(phase, hand=["Lab 0", "World 0"], **{column: trigger})
            for phase in ("develop", "settle")
        ]
        assert [chips(finish(state))[0] for state in states] == gains


def test_military_that_a_trigger_gives_lasts_to_the_end_of_the_phase():
    powers = f"{ANOTHER}; military +2 after placing a world"
    state = owning("settle", settle=powers, hand=["World 0", "Fort 2", "Fort 3"])
    assert placeable(state) == {"World 0"}
    empire = play(state, "place:World 0", "use:Idea").players[0]
    assert (empire.tableau[1:], empire.military) == (("World 0", "Fort 2"), 0)


def test_a_number_takes_no_trigger_that_comes_too_late():
    with pytest.raises(InputError, match="takes no trigger"):
        owning("settle", settle="military +1 after a rival places a world")


def test_a_takeover_is_a_placing_and_a_conquest_but_not_after_placing_this_card():
    cards = {
        "Prize": fort(1, settle="gain 9 VP after placing this card"),
        "Spy": development(settle="gain 4 VP after a rival conquers a world"),
    }
    powers = (
        "military +1; may take over a world; gain 1 VP after placing a world; "
        "gain 2 VP after conquering a world"
    )
    state = owning(
        "settle",
        [],
        {"tableau": ["Spy", "Prize"]},
        settle=powers,
        keys={"cards": cards, **TAKEOVERS},
    )
    assert (play(state, "use:Idea").players[0].tableau, chips(state)) == (("Idea", "Prize"), [3, 4])


def test_a_choice_that_a_takeover_sets_off_is_the_attackers():
    powers = (
        "military +1; may take over a world; may spend 1 chip for 2 cards after conquering a world"
    )
    state = owning(
        None, [], {"tableau": ["Fort 1", "Rare"], **SETTLER}, settle=powers, chips=1, keys=TAKEOVERS
    )
    assert play(state, "use:Idea:may take").decision().seat == 0
    assert (hands(play(state, "use:Idea")), state.decision()) == ([2, 0], None)


@pytest.mark.parametrize(
    ("attack", "defense", "taken"),
    [
        ("military +3", "defense +1 per 2 worlds", True),
        ("military +3", "defense +1 per military world; military +1", False),
        ("military +3", "each rival has military -1; defense +1", False),
        ("military +2; each rival has defense -1", "defense +1", True),
    ],
)
def test_composed_numbers_count_in_a_takeover(attack, defense, taken):
    keys = {"cards": {"Wall": world(settle=defense)}, **TAKEOVERS}
    rival = {"tableau": ["Wall", "Fort 2"]}
    state = owning("settle", [], rival, settle=f"may take over a world; {attack}", keys=keys)
    assert ("Fort 2" in play(state, "use:Idea").players[0].tableau) == taken


@pytest.mark.parametrize(
    ("words", "held", "gain"), [("most", 3, 1), ("most", 2, 0), ("fewest", 1, 0), ("fewest", 0, 1)]
)
def test_the_most_and_the_fewest_mean_outright(words, held, gain):
    state = owning(
        "produce",
        [],
        {"chips": 1},
        {"chips": 2},
        produce=f"gain 1 card with the {words} chips",
        chips=held,
    )
    assert hands(state)[0] == gain


def test_producing_the_most_and_leading_are_judged_at_the_end_of_the_phase():
    power, rival = "gain 1 card for producing the most Rare goods", {"tableau": ["Rare Farm"]}
    assert hands(owning("produce", ["Rare"], produce=power)) == [1, 0]
    assert hands(owning("produce", ["Rare"], rival, produce=power)) == [0, 0]
    state = owning("settle", settle="gain 1 VP for leading in world count", hand=["World 0"])
    assert chips(finish(state)) == [1, 0]


@pytest.mark.parametrize(
    ("tail", "uses"),
    [
        ("", 1),
        (", up to 2 times", 2),
        (" after a rival places a development", 2),
        (" after a rival places a development, up to 2 times", 4),
    ],
)
def test_a_price_is_paid_once_a_phase_or_a_trigger_unless_it_says_more(tail, uses):
    rivals = [{"hand": ["Lab 0"]}, {"hand": ["Lab 1", "Ballast"]}]
    state = owning("develop", [], *rivals, develop=f"may spend 1 chip for 1 card{tail}", chips=9)
    assert hands(finish(state))[0] == uses


def test_a_discount_is_for_one_card_and_bought_military_lasts():
    powers = f"{ANOTHER}; may spend 1 chip for cost -2; may spend 1 chip for military +2"
    state = owning(None, [], SETTLER, settle=powers, hand=["World 2", "World 1"], chips=1)
    assert finish(play(state, "place:World 2")).players[0].tableau == ("Idea", "World 2")
    state = owning(None, [], SETTLER, settle=powers, hand=["Fort 2", "Fort 1"], chips=1)
    assert finish(play(state, "place:Fort 2")).players[0].tableau == ("Idea", "Fort 2", "Fort 1")


def test_a_good_on_a_world_that_can_discard_itself_can_be_spent_but_is_not_relied_on():
    keys = {"cards": {"Ship": world("Rare", develop="may discard this card for cost -1")}}
    own = {"settle": "may spend 1 good for military +2", "hand": ["Fort 2"], "keys": keys}
    assert placeable(owning("settle", ["Ship"], goods=["Ship"], **own)) == set()
    state = owning("settle", ["Ship", "Rare"], goods=["Ship", "Rare"], **own)
    assert options(play(state, "place:Fort 2")) == ["spend:Ship", "spend:Rare"]


def test_a_power_for_rivals_counts_and_tests_its_owner():
    rival = {"tableau": ["Lab 1", "Lab 2", "Lab 3"]}
    powers = {
        "settle": "each rival has military -1 per development with a chip",
        "produce": "each rival gains 1 card per development",
    }
    state = owning("produce", ["Lab 4", "Lab 5"], rival, chips=1, **powers)
    assert ([empire.military for empire in state.players], hands(state)) == ([0, -2], [0, 2])


def solitaire(action, robot=(), **own):
    keys = {"scenario": {"set": "gathering_storm", "robot": {}}, "phase": own.pop("phase", action)}
    robot = {"tableau": ["Ancient Race", "Rebel Base"], "hand": 3, "chips": 2, **dict(robot)}
    return finish(owning(action, [], robot, keys=keys | {"first_seat": None}, **own))


def test_the_robot_is_no_rival():
    gifts = "each rival gains 5 VP; each rival discards 2 cards; each player gains 1 VP"
    counts = (
        "gain 1 VP per rival; gain 1 VP per card in rivals' tableaus; "
        "gain 1 VP per chip that rivals have"
    )
    state = solitaire("produce", produce=f"{gifts}; {counts}")
    assert (chips(state), hands(state)) == ([1, 2], hands(solitaire("produce")))


def test_the_robot_sets_off_no_trigger():
    robot = {"actions": ["develop"], "hand": ["Lab 1", "Lab 2"], "credit": 4}
    state = solitaire("develop", robot, develop="gain 1 VP after any player places a development")
    assert len(state.players[1].tableau) + state.players[1].robot.counters > 2
    assert chips(state)[0] == 0


def test_each_card_scores_for_its_first_plain_term_and_other_terms_add():
    bonus = (
        "3 per Rare world; 1 per world; plus 10 per Rare world; 20 per 2 worlds; "
        "7 with a Rare world"
    )
    assert owning(None, ["Rare", "Genes"], bonus=bonus).scores[0] == (3 + 1 + 1) + 10 + 20 + 7


def test_negative_military_takes_points_away():
    assert owning(None, settle="military -2", bonus="plus 3 per military").scores[0] == -6


def test_other_leaves_out_this_card():
    own = {"bonus": "1 per other world", "produce": "gain 1 card per other card"}
    state = owning("produce", ["World 1", "Lab 1"], **own)
    assert (state.scores[0], hands(state)[0]) == (1, 2)


def test_another_development_comes_after_the_first_and_has_no_bonus():
    power = "may place another development"
    state = owning("develop", develop=power, hand=["Lab 2", "Lab 3", *ballast(5)])
    assert play(state.copy(), "pass").decision() is None
    play(state, "place:Lab 3", "pay:Ballast", "pay:Ballast")
    assert (hands(state)[0], options(state)) == (4, [f"use:Idea:{power}", "pass"])
    assert hands(finish(state))[0] == 4 - 1 - 2
    assert state.players[0].tableau == ("Idea", "Lab 3", "Lab 2")


def test_another_development_is_no_second_copy_and_sets_off_triggers():
    powers = "may place another development, up to 3 times; gain 1 VP after placing a development"
    keys = {"cards": {"Twin": development(copies=2)}}
    state = finish(owning("develop", develop=powers, hand=["Twin", "Twin", "Lab 0"], keys=keys))
    assert (state.hands[0], chips(state)[0]) == (("Twin",), 2)


def test_a_hand_holds_128_cards_and_the_rest_are_discarded():
    state = owning("produce", produce="gain 20 cards", hand=120)
    assert (hands(state)[0], state.discard_size) == (128, 12)


def test_a_full_tableau_takes_no_more():
    keys = {"cards": {"Plot": world(copies=40)}}
    state = owning("settle", ["Plot"] * 30, settle=ANOTHER, hand=["World 0", "Fort 0"], keys=keys)
    assert len(finish(state).players[0].tableau) == 32
    assert "Fort 0" in state.hands[0]


def test_a_count_stops_at_99_or_in_a_bonus_at_100000():
    assert (
        owning("produce", produce="gain 1 prestige per chip", chips=500).players[0].prestige == 99
    )
    assert owning(None, bonus="plus 1 per chip", chips=200_000).scores[0] == 300_000


def test_a_cost_stops_at_99():
    state = owning(
        None, [], SETTLER, settle="cost +20 per chip", hand=["World 0", *ballast(30)], chips=9
    )
    assert placeable(state) == set()
    keys = {"cards": {"Sand": fort(30, copies=50), "Dust": fort(30, copies=50)}}
    hand = ["World 0", *["Sand", "Dust"] * 50]
    state = owning(None, [], SETTLER, settle="cost +20 per chip", hand=hand, chips=9, keys=keys)
    assert hands(finish(state))[0] == 1


def test_a_power_waits_at_most_99_times():
    power = "may spend 1 chip for 1 prestige after a rival produces a good, up to 20 times"
    cards = {"Field": world("Rare", goods="production", produce="produce here", copies=6)}
    state = owning(
        "produce", [], {"tableau": ["Field"] * 6}, produce=power, chips=200, keys={"cards": cards}
    )
    assert finish(state).players[0].prestige == 99


def test_a_player_has_at_most_300_powers_and_their_own_come_first():
    cards = {"Jammer": world(copies=50, explore="; ".join(["each rival sees 1 fewer"] * 8))}
    rivals = [{"tableau": ["Jammer"] * 25}] * 2
    state = owning(
        "explore_+5", [], *rivals, explore="see 20 more per chip", chips=16, keys={"cards": cards}
    )
    # The two bonuses and the player's own power leave room for 297 of the 400.
    assert len(state.observation().explored) == 7 + 320 - 297


def test_a_settle_phase_has_at_most_16_takeovers():
    powers = f"military +1; may take over a world, up to 20 times; {ANOTHER}, up to 20 times"
    keys = {"cards": {"Post": fort(0, copies=20)}, **TAKEOVERS}
    state = owning("settle", [], {"tableau": ["Post"] * 20}, settle=powers, keys=keys)
    while decision := state.decision():
        targets = [option for option in decision.options if option.kind == "target"]
        state.apply(targets[len(state.takeovers)] if targets else decision.options[0])
    assert [len(empire.tableau) for empire in state.players] == [1 + 16, 4]


def test_64_combinations_of_larger_prices_are_tried_and_every_price_of_one_thing():
    def offered(price, powers):
        settle = "; ".join([f"may spend {price} for military +1"] * powers)
        hand, keys = ["Fort 6", "Keep"], {"cards": {"Keep": fort(7)}}
        return placeable(owning("settle", settle=settle, hand=hand, chips=20, keys=keys))

    assert offered("2 chips", 6) == offered("2 chips", 7) == {"Fort 6"}
    assert offered("1 chip", 7) == {"Fort 6", "Keep"}


@pytest.mark.parametrize(("actions", "vp"), [(["develop", "settle"], 1), (["develop"] * 2, 2)])
def test_each_of_two_develop_phases_is_a_phase_of_its_own(actions, vp):
    powers = "gain 1 VP if you chose this phase; may spend 1 prestige for 1 card"
    rival, keys = {"actions": ["develop"] * 2}, {"scenario": {"advanced": True}, "pause": False}
    state = finish(owning(None, [], rival, develop=powers, actions=actions, prestige=2, keys=keys))
    assert (chips(state)[0], hands(state)[0]) == (vp, 2)


@pytest.mark.parametrize("held", [0, 1])
def test_a_special_power_takes_a_condition(held):
    own = {"chips": held, "hand": ["Fort 1", "Ballast"], "goods": ["Rare"]}
    state = owning("settle", ["Rare"], settle=f"{BROKER} with a chip", **own)
    assert bool(placeable(state)) == held
    state = owning(
        "explore_+5", ["Rare"], explore="mix with hand with a chip", keys={"supply": []}, **own
    )
    assert state.decision().kind == ("discard" if held else "explore")


@pytest.mark.parametrize(("kind", "vp"), [("Rare", [1, 0]), ("Genes", [2, 4]), ("Novelty", [0, 0])])
def test_a_good_produced_on_a_world_of_any_kind_sets_off_the_triggers_of_one_kind(kind, vp):
    powers = "gain 1 VP after producing a Rare good; gain 2 VP after producing a Genes good"
    keys = {"cards": {"Spy": development(other="gain 4 VP after a rival produces a Genes good")}}
    state = owning("produce", ["Wild"], {"tableau": ["Spy"]}, produce=powers, keys=keys)
    assert chips(play(state, f"kind:{kind}")) == vp


@pytest.mark.parametrize("goods", ["1 Genes good", "1 Novelty good + 1 Genes good"])
def test_a_good_of_any_kind_is_consumed_as_the_kind_that_the_power_names(goods):
    powers = "gain 1 VP after consuming a Rare good; gain 2 VP after consuming a Genes good"
    worlds = ["Wild", "Novelty"]
    own = {"consume": f"{goods} for 1 card", "other": powers, "goods": worlds}
    assert chips(finish(owning("consume_2x", worlds, **own))) == [2, 0]


def test_a_conquest_that_its_price_has_spoiled_leaves_the_next_player_free_to_pay():
    scenario = {
        "cards": {
            "New Sparta": {"settle": "military +2; may discard 1 card to conquer another world"}
        }
    }
    state = position(
        {
            "tableau": ["New Sparta"],
            "hand": ["Rebel Miners", "Avian Uplift Race", "Public Works"],
            "actions": ["settle"],
        },
        {"tableau": ["Old Earth", "Contact Specialist"], "hand": ["Refugee World"]},
        scenario=scenario,
        first_seat=0,
        supply=["Drop Ships"],
    )
    play(state, "place:Rebel Miners", "place:Refugee World", "use:New Sparta", "discard:Avian")
    assert state.players[1].tableau[-1] == "Refugee World"
