"""Prestige, its leader and the prestige actions."""

import pytest

from tests.rftg.kernel.arc1.helpers import OORT, arc, finish, offered, seat, spare
from tests.rftg.table import options, play

ADVANCED = {"advanced": True}


def boosted(action, *tableau, **keys):
    """A player whose prestige action has been revealed and paid for."""
    return seat(action, *tableau, prestige_action=action, prestige_card_used=True, **keys)


@pytest.mark.parametrize(
    ("card", "tableau", "cost", "prestige"),
    [
        ("Alien Burial Site", [], 2, 1),
        ("Alien Burial Site", ["Colony Ship"], 0, 1),
        ("Alien Burial Site", ["Lifeforms, Inc"], 0, 1),
        ("Alien Burial Site", ["Imperium Cloaking Technology"], 0, 1),
        ("Alien Burial Site", ["Imperium Invasion Fleet"], 0, 1 + 2),
        ("Information Hub", ["Drop Ships"], 0, 1),
        ("Information Hub", ["New Military Tactics"], 0, 1),
        ("Information Hub", ["Mercenary Fleet"], 1, 1),
        ("Information Hub", ["Contact Specialist"], 2, 1),
        ("Information Hub", ["Contact Specialist", "Colony Ship"], 0, 1),
        ("Galactic Markets", [], 3, 1),
        ("Galactic Markets", ["R&D Crash Program"], 0, 1),
    ],
)
def test_a_prestige_symbol_gives_one_prestige_however_it_is_paid(card, tableau, cost, prestige):
    action = "develop" if card == "Galactic Markets" else "settle"
    goods = [world for world in tableau if world == "Lifeforms, Inc"]
    state = arc(seat(action, "Old Earth", *tableau, hand=[card, *spare(cost)], goods=goods))
    player = finish(state, f"place:{card}").players[0]
    assert (player.tableau[-1], player.prestige) == (card, prestige)


@pytest.mark.parametrize("power", ["Improved Logistics", "Rebel Sneak Attack"])
def test_an_extra_world_gives_its_prestige_once(power):
    hand = ["Pilgrimage World", "Alien Booby Trap"]
    state = arc(seat("settle", "New Sparta", power, hand=hand, draws=spare(1)))
    assert finish(state, "place:Pilgrimage World", f"use:{power}").players[0].prestige == 1


def test_prestige_pays_for_a_conquest_only_if_it_is_there_beforehand():
    def monolith(prestige):
        army = ["Drop Ships", "Lost Alien Battle Fleet", "Alien Booby Trap"]
        return arc(seat("settle", *army, prestige=prestige, hand=["Alien Monolith"]))

    assert finish(monolith(2), "place:Alien Monolith").players[0].prestige == 2
    assert offered(monolith(0), "place") == set()


@pytest.mark.parametrize(
    ("prestige", "on_tile", "chips", "cards"),
    [
        ((0, 0, 0), False, [0, 0, 0], [0, 0, 0]),
        ((2, 1, 0), False, [1, 0, 0], [0, 0, 0]),
        ((2, 1, 0), True, [1, 0, 0], [1, 0, 0]),
        ((2, 1, 2), False, [1, 0, 1], [0, 0, 0]),
    ],
)
def test_the_leaders_bonus(prestige, on_tile, chips, cards):
    players = [{"prestige": amount} for amount in prestige]
    state = arc({**players[0], "prestige_on_tile": on_tile}, *players[1:])
    assert [player.chips for player in state.players] == chips
    assert [player.hand_size for player in state.players] == cards
    assert state.chip_pool == 41 - sum(chips)


CAPITAL = seat("consume_2x", "Federation Capital", OORT, goods=[OORT])


def test_prestige_earned_as_leader_draws_a_card_in_the_next_round_only():
    state = arc(CAPITAL, pause=False)
    assert (state.round, state.players[0].chips, state.players[0].hand_size) == (2, 1, 1)
    play(state, "action:consume_2x", "action:consume_2x")
    assert (state.round, state.players[0].chips, state.players[0].hand_size) == (3, 2, 1)


def test_a_tie_takes_the_prestige_off_the_tile():
    state = arc(CAPITAL, {"prestige": 1, "prestige_on_tile": True}, pause=False)
    assert [(player.chips, player.hand_size) for player in state.players] == [(1, 0), (1, 0)]


def test_a_lead_gained_by_a_rivals_spending_draws_no_card():
    spender = seat("consume_2x", "Interstellar Casus Belli", prestige=2)
    state = play(arc(spender, {"prestige": 2}, pause=False), "use:Interstellar Casus Belli")
    assert (state.round, state.players[1].chips, state.players[1].hand_size) == (2, 1, 0)


def test_spending_the_sole_lead_returns_the_tile_at_once():
    power = "Interstellar Casus Belli"
    leader = seat("consume_trade", power, prestige=3, prestige_on_tile=True)
    state = play(arc(leader, seat(None, power, prestige=2), pause=False), "use:", "use:")
    assert (state.round, state.players[0].chips, state.players[0].hand_size) == (2, 3 + 1, 0)


@pytest.mark.parametrize(("prestige", "over"), [(14, True), (13, False)])
def test_fifteen_prestige_ends_the_game(prestige, over):
    assert (arc({**CAPITAL, "prestige": prestige}, pause=False).phase == "over") == over


def test_prestige_counts_only_at_the_end_of_the_round():
    player = seat("consume_2x", "Interstellar Casus Belli", prestige=15)
    assert play(arc(player, pause=False), "use:").round == 2


@pytest.mark.parametrize(
    ("keys", "actions", "search"),
    [
        ({"prestige": 1}, 7, True),
        ({}, 0, True),
        ({"prestige": 1, "prestige_card_used": True}, 0, False),
    ],
)
def test_a_prestige_action_needs_one_prestige_and_the_card(keys, actions, search):
    state = arc(seat(None, "Old Earth", **keys))
    assert len(offered(state, "prestige_action")) == actions
    assert ("search" in offered(state, "action")) == search


def test_the_prestige_is_spent_when_actions_are_revealed():
    state = play(arc(seat(None, "Old Earth", prestige=2)), "prestige_action:produce")
    assert (state.players[0].prestige, state.players[0].prestige_action) == (2, None)
    player = play(state, "action:settle").players[0]
    assert (player.prestige, player.prestige_action) == (1, "produce")
    assert player.prestige_card_used


@pytest.mark.parametrize("first", ["action:search", "prestige_action:develop"])
def test_with_two_actions_the_card_serves_only_one(first):
    state = play(arc(seat(None, "Old Earth", prestige=2), scenario=ADVANCED), first)
    assert state.decision().seat == 0
    assert offered(state, "prestige_action") == set()
    assert "search" not in offered(state, "action")


@pytest.mark.parametrize(
    ("action", "drawn", "kept"), [("explore_+5", 13, 2), ("explore_+1+1", 9, 3)]
)
def test_prestige_explore(action, drawn, kept):
    state = arc(boosted(action, "Old Earth", hand=["Gem World"]))
    assert len(state.hands[0]) == 1 + drawn
    assert finish(state, "discard:Gem World").players[0].hand_size == 1 + kept


def test_prestige_develop_takes_three_off_in_all():
    state = arc(boosted("develop", "Old Earth", hand=["Trade League", *spare(5)]))
    assert finish(state, "place:Trade League").players[0].hand_size == 5 - 3


def test_with_two_develop_phases_the_bonus_is_for_one():
    player = {**boosted("develop", "Old Earth"), "actions": ["develop", "develop"]}
    player["hand"] = ["Trade League", *spare(5)]
    state = arc(player, scenario=ADVANCED, phase="develop_2")
    assert finish(state, "place:Trade League").players[0].hand_size == 0


def test_prestige_settle_gives_a_discount_and_military_for_the_whole_phase():
    hand = ["New Earth", "Mining World", "Avian Uplift Race", "Hive World", *spare(2)]
    powers = ["Improved Logistics", "Rebel Sneak Attack"]
    state = arc(boosted("settle", *powers, hand=hand, draws=["Colony Ship"]))
    assert offered(state, "place") == {"New Earth", "Mining World", "Avian Uplift Race"}
    play(state, "place:New Earth", "pay:Public Works", "pay:Export Duties")
    finish(state, "use:Improved Logistics", "place:Mining World", "use:Rebel Sneak Attack")
    assert state.players[0].tableau[-1] == "Avian Uplift Race"
    assert state.hands[0] == ("Hive World", "Colony Ship")


def test_prestige_trade_draws_three_more_doubles_and_takes_two_cards():
    worlds = ["Gem World", "Comet Zone"]
    state = arc(boosted("consume_trade", "Galactic Trendsetters", *worlds, goods=worlds))
    assert play(state, "sell:Comet Zone").players[0].hand_size == 3 + 3
    assert play(state, "use:Galactic Trendsetters").players[0].chips == 4
    assert "pass" in options(state)
    play(state, "bonus")
    for _ in range(2):
        play(state, options(state)[0])
    assert options(state) == []
    assert (state.players[0].chips, state.players[0].hand_size) == (4 + 2, 4)


def test_prestige_trade_adds_nothing_to_a_consume_powers_sale():
    state = arc(boosted("consume_trade", "Black Market Trading World", OORT, goods=[OORT]))
    assert finish(state, "kind:Alien").players[0].hand_size == 5


def test_prestige_2x_triples_only_the_chips():
    worlds = ["Gem World", "Comet Zone"]
    player = arc(boosted("consume_2x", "Universal Peace Institute", *worlds, goods=worlds)).players[
        0
    ]
    assert (player.chips, player.hand_size, player.prestige) == (3, 1, 1)


@pytest.mark.parametrize(
    ("actions", "bonus", "factor"),
    [
        (["consume_trade"], None, 1),
        (["consume_2x"], None, 2),
        (["consume_2x"], "consume_2x", 3),
        (["consume_trade"], "consume_trade", 2),
        (["consume_trade", "consume_2x"], "consume_trade", 3),
        (["consume_2x", "produce"], "produce", 2),
    ],
)
def test_multipliers_reach_powers_that_take_no_good(actions, bonus, factor):
    def chips(card, *picks, **keys):
        player = {"tableau": [card], "actions": actions, "prestige_action": bonus, **keys}
        return finish(arc(player, scenario=ADVANCED), *picks).players[0].chips

    assert chips("Interstellar Casus Belli", "use:", prestige=1) == 3 * factor
    assert chips("Galactic Salon") == factor
    assert chips("Galactic Bazaar", "use:", hand=spare(1)) == 1


def test_prestige_produce_draws_three_and_fills_two_windfall_worlds():
    state = arc(boosted("produce", "Asteroid Belt", "Empath World", "Refugee World"))
    player = play(state, "produce:Asteroid Belt", "produce:Empath World").players[0]
    assert (player.hand_size, player.goods) == (3, ("Asteroid Belt", "Empath World"))
    assert options(state) == []
