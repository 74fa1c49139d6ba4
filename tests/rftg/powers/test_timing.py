"""Each statement under "Timing" in docs/cards.md, worked out by hand."""

import pytest

from simkit.core.errors import InputError
from tests.rftg.powers.designs import (
    ANOTHER,
    ballast,
    chips,
    designed,
    development,
    finish,
    fort,
    hands,
    owning,
    placeable,
    world,
)
from tests.rftg.table import options, play


def test_a_count_is_fixed_as_the_phase_begins():
    powers = "gain 3 cards at the start; military +1 per card in hand"
    state = owning("settle", settle=powers, hand=["Fort 2", "Fort 3"])
    assert (hands(state)[0], placeable(state)) == (5, {"Fort 2"})


def test_a_condition_is_fixed_as_the_phase_begins():
    powers = "1 good for 1 VP; gain 5 cards with a good; gain 1 prestige with a chip"
    state = owning("consume_2x", ["Rare"], consume=powers, goods=["Rare"])
    empire = play(state, "use:Idea:1 good").players[0]
    assert (empire.chips, empire.hand_size, empire.prestige) == (2, 5, 0)


def test_a_triggers_count_leaves_out_the_card_that_set_it_off():
    state = owning("settle", settle="gain 1 VP per world after placing a world", hand=["World 0"])
    assert chips(finish(state)) == [1, 0]


def test_a_cards_powers_begin_with_the_next_phase():
    cards = {
        "New": world(
            settle="gain 1 VP after placing a world; gain 1 VP at the end", consume="gain 3 cards"
        )
    }
    player = {"tableau": ["Rare"], "hand": ["New"], "actions": ["settle"]}
    state = designed(cards, player, {"actions": ["consume_2x"]}, pause=False)
    play(state, "place:New")
    assert (state.round, chips(state), hands(state)) == (2, [0, 0], [1 + 3, 0])


def test_a_power_at_the_end_counts_what_there_is_then():
    state = owning("settle", settle="gain 1 VP per world at the end", hand=["World 0"])
    assert chips(finish(state)) == [2, 0]


def test_a_power_after_placing_this_card_counts_what_there_is_then():
    cards = {
        "New": world(
            "Rare",
            cost=1,
            settle="gain 1 VP per card in hand after placing this card",
            other="gain 1 prestige per good after placing this card",
        )
    }
    player = {"tableau": ["Genes"], "hand": ["New", *ballast(3)], "actions": ["settle"]}
    empire = finish(designed(cards, player)).players[0]
    # Two cards are left after paying, and the Settle bonus is still to come.
    assert (empire.chips, empire.prestige, empire.hand_size) == (2, 1, 3)


def test_goods_produced_are_counted_when_they_are_there():
    powers = "gain 1 card per good produced; gain 1 VP per good produced by rivals"
    rival = {"tableau": ["Novelty Farm"]}
    state = owning("produce", ["Rare Farm", "Genes"], rival, produce=powers)
    assert (hands(finish(state)), chips(state)) == ([2, 0], [1, 0])


def test_at_the_start_gains_come_first_then_discards_then_the_rest_then_what_may_be_done():
    powers = "may spend 1 chip for 1 prestige; discard 1 good; discard 1 card; gain 1 VP + 1 card"
    tableau = ["Rare", "Genes"]
    state = owning("develop", tableau, develop=powers, goods=tableau, hand=["Fort 1"])
    assert (chips(state), options(state)) == ([1, 0], ["discard:Fort 1", "discard:Ballast"])
    assert options(play(state, "discard:Ballast")) == ["spend:Rare", "spend:Genes"]
    assert play(state, "spend:Rare", "use:Idea").players[0].prestige == 1


@pytest.mark.parametrize("powers", ["lose 1 VP {0}; gain 2 VP {0}", "gain 2 VP {0}; lose 1 VP {0}"])
@pytest.mark.parametrize("when", ["at the start", "at the end", "after placing a development"])
def test_a_loss_comes_after_the_gains_of_the_same_moment(powers, when):
    state = owning("develop", develop=powers.format(when), hand=["Lab 0"])
    assert chips(finish(state)) == [1, 0]


def test_a_loss_after_consuming_follows_the_reward():
    state = owning(
        "consume_2x", ["Rare", "Market"], consume="lose 1 VP after consuming a good", goods=["Rare"]
    )
    assert chips(state) == [2 - 1, 0]


@pytest.mark.parametrize(("first_seat", "held"), [(0, 1), (1, 0)])
def test_players_use_their_powers_at_the_start_in_turn(first_seat, held):
    cards = {"Gift": development(develop="each rival gains 1 card")}
    keys = {"cards": cards, "first_seat": first_seat}
    state = owning("develop", [], {"tableau": ["Gift"]}, develop="discard 1 card", keys=keys)
    assert hands(state) == [held, 0]


def test_your_own_trigger_can_pay_for_your_next_card():
    powers = f"{ANOTHER}; gain 2 cards after placing a world"
    state = owning(None, [], {"actions": ["settle"]}, settle=powers, hand=["World 0", "World 2"])
    play(state, "place:World 0", "use:Idea")
    assert (state.players[0].tableau[1:], hands(state)[0]) == (("World 0", "World 2"), 2)


def test_after_placing_this_card_comes_before_the_settle_bonus_and_other_triggers():
    keys = {"cards": {"New": world(other="discard 2 cards after placing this card")}}
    state = owning("settle", settle="gain 1 card after placing a world", hand=["New"], keys=keys)
    assert hands(finish(state)) == [2, 0]


@pytest.mark.parametrize("first_seat", [0, 1])
def test_a_rivals_placing_cannot_pay_for_a_card(first_seat):
    powers = f"{ANOTHER}; gain 3 cards after a rival places a world"
    rival, keys = {"hand": ["World 0"], "actions": ["settle"]}, {"first_seat": first_seat}
    state = finish(owning(None, [], rival, settle=powers, hand=["Fort 0", "World 3"], keys=keys))
    assert (state.players[0].tableau, hands(state)[0]) == (("Idea", "Fort 0"), 1 + 3)


def test_a_trigger_that_acts_on_a_rival_cannot_spoil_a_payment():
    rival = {"hand": ["World 2", *ballast(2)]}
    power = "each rival discards 2 cards after placing a world"
    state = finish(owning("settle", [], rival, settle=power, hand=["World 0"]))
    assert (state.players[1].tableau[-1], state.discard_size) == ("World 2", 2)


def test_a_trigger_that_any_player_sets_off_waits_for_the_end_even_if_you_did():
    powers = f"{ANOTHER}; gain 2 cards after any player places a world"
    state = owning(None, [], {"actions": ["settle"]}, settle=powers, hand=["World 0", "World 2"])
    assert finish(state).players[0].tableau == ("Idea", "World 0")
    assert hands(state)[0] == 1 + 2


@pytest.mark.parametrize("when", ["at the start", "at the end", "after producing a good"])
def test_a_good_that_a_trigger_produces_sets_nothing_off(when):
    powers = f"produce on a Genes world {when}; gain 1 VP after producing a good"
    cards = {"Spy": development(produce="gain 1 VP after a rival produces a good")}
    rival = {"tableau": ["Spy"], "actions": ["produce"]}
    state = owning(None, ["Rare Farm", "Genes"], rival, produce=powers, keys={"cards": cards})
    assert (state.players[0].goods, chips(state)) == (("Rare Farm", "Genes"), [1, 1])


def test_two_rivals_who_answer_each_others_production_stop():
    cards = {
        "Echo": development(copies=2, produce="produce on a world after a rival produces a good")
    }
    first = {"tableau": ["Echo", "Rare Farm", "Rare"]}
    second = {"tableau": ["Echo", "Genes", "Genes 2", "Alien"], "actions": ["produce"]}
    state = finish(designed(cards, first, second))
    assert [len(empire.goods) for empire in state.players] == [2, 2]


@pytest.mark.parametrize("column", ["develop", "settle"])
def test_a_deed_with_no_trigger_comes_at_the_start_of_develop_or_settle(column):
    card = {"develop": "Lab 3", "settle": "World 3"}[column]
    state = owning(None, [], {"actions": [column]}, hand=[card], **{column: "gain 3 cards"})
    assert placeable(state) == {card}


def test_a_deed_with_no_trigger_comes_before_exploring():
    state = owning("explore_+5", explore="gain 1 card", keys={"supply": ["Lab 1"]})
    assert (state.decision().kind, state.hands[0]) == ("explore", ("Lab 1",))


@pytest.mark.parametrize(("goods", "vp"), [([], 0), (["Rare"], 1)])
def test_a_deed_under_trade_follows_a_sale(goods, vp):
    assert chips(owning("consume_trade", ["Rare"], trade="gain 1 VP", goods=goods)) == [vp, 0]


@pytest.mark.parametrize(("first", "vp"), [("gain", 2 - 1), ("lose", 2)])
def test_a_gain_and_a_loss_under_consume_come_in_any_order(first, vp):
    state = owning("consume_2x", consume="gain 1 VP; lose 1 VP")
    assert options(state) == ["use:Idea:gain 1 VP", "use:Idea:lose 1 VP"]
    assert chips(play(state, f"use:Idea:{first}")) == [vp, 0]


def test_any_other_deed_under_consume_comes_at_the_end():
    rival = {"tableau": ["Market", "Rare"], "goods": ["Rare"]}
    powers = "each rival discards 1 good; produce on a windfall world; 1 good for 5 VP"
    state = owning("consume_2x", ["Genes"], rival, consume=powers)
    assert (chips(state), state.players[0].goods) == ([0, 1], ("Genes",))


def test_production_and_free_gains_under_produce_come_in_your_turn():
    powers = (
        "gain 1 card; may discard 1 card to produce on a windfall world; "
        "gain 1 VP per good produced"
    )
    state = owning(None, ["Rare"], {"actions": ["produce"]}, produce=powers)
    assert chips(play(state, "use:Idea:may")) == [1, 0]


@pytest.mark.parametrize(
    ("deed", "held", "vp"),
    [("each rival gains 1 VP", 3, [3, 1]), ("discard 1 card", 2, [3, 0]), ("lose 1 VP", 3, [2, 0])],
)
def test_any_other_deed_under_produce_comes_at_the_end_and_counts_the_new_goods(deed, held, vp):
    state = owning("produce", ["Rare Farm"], produce=f"{deed} per good", hand=3, chips=3)
    assert (hands(finish(state))[0], chips(state)) == (held, vp)


def test_a_deed_under_other_needs_a_trigger():
    with pytest.raises(InputError, match="say when"):
        owning(None, other="gain 1 VP")


def test_the_start_of_the_round_is_before_actions_are_chosen():
    state = owning(None, other="gain 1 card at the start of the round")
    assert (state.decision().kind, hands(state)) == ("action", [1, 0])


def test_the_end_of_the_round_is_after_the_hand_limit():
    power = "gain 2 cards at the end of the round; gain 1 VP per hand-limit discard"
    state = finish(owning(None, other=power, hand=13, keys={"phase": "round_end"}))
    assert (hands(state), chips(state)) == ([12, 0], [3, 0])


@pytest.mark.parametrize(
    ("power", "general"),
    [
        ("military +2 with a chip", 2),
        ("may spend 1 chip for military +2", 0),
        ("military +2 at the start", 0),
        ("military +2 if you chose this phase", 0),
        ("military +2 against a military world", 0),
    ],
)
def test_goals_and_bonuses_count_only_general_military(power, general):
    goals = {
        "goal_tiles": {"Armed": {"type": "first", "condition": "2+ military"}},
        "goals": ["Armed"],
    }
    keys = {"scenario": goals}
    state = owning(
        "settle", settle=power, bonus="1 per military", hand=["Fort 2"], chips=2, keys=keys
    )
    empire = play(state, "place:Fort 2").players[0]
    assert (empire.military, empire.goals) == (general, ("Armed",) * bool(general))
    assert empire.score - empire.chips == general + 3 * bool(general)


def test_a_bonus_counts_military_as_it_is_when_checked():
    powers = {"settle": "military +1 per card in hand", "bonus": "1 per military"}
    state = owning("develop", hand=["Lab 3", *ballast(3)], **powers)
    assert state.scores[0] == 4
    assert finish(state).scores[0] == 1


def test_military_that_reads_military_sees_only_the_powers_that_do_not():
    powers = (
        "military +3; military +1 per military; military +5 with 4+ military; "
        "military +1 per 2 military"
    )
    keys = {"cards": {"Keep": fort(7), "Citadel": fort(8)}}
    state = owning("settle", settle=powers, hand=["Keep", "Citadel"], keys=keys)
    assert (state.players[0].military, placeable(state)) == (3 + 3 + 0 + 1, {"Keep"})


def test_any_other_power_sees_all_general_military():
    state = owning(
        "produce", settle="military +3; military +1 per military", produce="gain 1 VP per military"
    )
    assert chips(state) == [6, 0]


def test_a_goal_sees_military_that_grows_while_no_tableau_changes():
    goals = {"goal_tiles": {"Armed": {"type": "first", "condition": "2+ military"}}}
    keys = {"scenario": goals | {"goals": ["Armed"]}, "pause": False}
    powers = {"settle": "military +1 per chip", "consume": "gain 1 VP", "produce": "gain 1 VP"}
    state = owning("consume_trade", [], {"actions": ["produce"]}, keys=keys, **powers)
    assert (state.players[0].military, state.players[0].goals) == (2, ("Armed",))
