"""The expansions' powers outside Develop and Settle."""

import pytest

from tests.rftg.kernel.arc1.helpers import arc, finish, offered, seat, spare
from tests.rftg.table import options, play

NOVELTY = ["Gem World", "Artist Colony", "Refugee World"]
RARE = ["Asteroid Belt", "Radioactive World"]
GENES = ["Empath World", "Pre-Sentient Race", "Hive World", "Avian Uplift Race"]
ALIEN = ["Alien Robot Sentry"]
RETROFIT = "Retrofit & Salvage, Inc"


def gains(state):
    player = state.players[0]
    return player.chips, player.hand_size, player.prestige


def consuming(cards, goods, action="consume_2x", **keys):
    return arc(seat(action, *dict.fromkeys([*cards, *goods]), goods=goods, **keys))


def producing(*tableau, rival=(), **keys):
    """A Produce phase that the other player chose."""
    return arc(seat(None, *tableau, **keys), seat("produce", "Rebel Base", *rival))


def test_psi_crystal_world_chooses_after_the_others_reveal():
    state = arc(seat(None, "Psi-Crystal World"), seat(None, "Old Earth"), seat(None, "New Sparta"))
    play(state, "action:develop")
    assert state.observation().players[1].actions == ()
    play(state, "action:produce")
    assert state.decision().seat == 0
    assert [p.actions for p in state.observation().players] == [(), ("develop",), ("produce",)]


def test_with_two_actions_psi_crystal_world_chooses_one_blind():
    state = arc(seat(None, "Psi-Crystal World"), scenario={"advanced": True})
    assert state.decision().seat == 0
    play(state, "action:settle", "action:develop", "action:produce")
    assert state.decision().seat == 0
    assert state.observation().players[1].actions == ("develop", "produce")
    assert play(state, "action:settle_2").players[0].actions == ("settle", "settle_2")


def test_mixing_makes_explore_5_draw_seven_and_discard_any_six():
    state = arc(seat("explore_+5", "Trading Outpost", hand=["Gem World", "New Earth"]))
    assert state.players[0].hand_size == 2 + 7
    finish(state, "discard:Gem World", "discard:New Earth")
    assert state.players[0].hand_size == 2 + 1


@pytest.mark.parametrize("card", ["Pan-Galactic Hologrid", "Alien Departure Point"])
def test_a_card_for_prestige_goes_before_any_is_drawn(card):
    state = arc(seat("explore_+5", card, hand=["Gem World", "New Earth"]))
    assert "pass" in options(state)
    assert offered(play(state, f"use:{card}"), "discard") == {"Gem World", "New Earth"}
    assert play(state, "discard:Gem World").decision().kind == "explore"
    assert gains(finish(state)) == (0, 2, 1)
    assert arc(seat("explore_+5", card)).decision().kind == "explore"


@pytest.mark.parametrize(
    ("tableau", "good", "cards"),
    [
        (["Clandestine Uplift Lab"], "Empath World", 4 + 1),
        (["Clandestine Uplift Lab", "Uplift Gene Breeders"], "Avian Uplift Race", 4 + 2),
        (["Clandestine Uplift Lab"], "Devolved Uplift Race", 2),
        (["Pan-Galactic Hologrid", "Alien Burial Site", "Trading Outpost"], "Gem World", 2 + 5),
    ],
)
def test_trade_powers(tableau, good, cards):
    assert gains(consuming(tableau, [good], "consume_trade")) == (0, cards, 0)


@pytest.mark.parametrize(
    ("card", "goods", "gained", "left"),
    [
        ("Alien Toy Shop", ["Alien Toy Shop"], (2, 0, 0), 0),
        ("Alien Toy Shop", ALIEN, (0, 0, 0), 1),
        ("Galactic Genome Project", GENES[:2], (3, 0, 0), 0),
        ("Galactic Genome Project", GENES[:1] + RARE[:1], (0, 0, 0), 2),
        ("Gene Designers", GENES[:3] + RARE[:1], (3, 3, 0), 1),
        ("Galactic Markets", RARE + ALIEN, (3, 0, 0), 0),
        ("Galactic Exchange", [NOVELTY[0], RARE[0], GENES[0], *ALIEN], (4, 4, 0), 0),
        ("Galactic Salon", [], (1, 0, 0), 0),
        ("Galactic Advertisers", [], (0, 1, 0), 0),
        ("Imperium Blaster Gem Consortium", RARE[:1], (1, 2, 0), 0),
        ("Alien Research Team", ALIEN, (0, 0, 1), 0),
        ("Alien Research Team", ["Alien Burial Site"], (0, 0, 0), 1),
        ("Federation Capital", RARE[:1], (0, 0, 1), 0),
        ("Imperium Capital", RARE, (0, 0, 2), 0),
        ("Imperium Capital", RARE[:1], (0, 0, 0), 1),
        ("Pan-Galactic Affluence", RARE, (1, 0, 1), 0),
        ("Universal Peace Institute", RARE, (1, 1, 1), 0),
    ],
)
def test_powers_without_may_are_used_unasked_and_2x_doubles_only_chips(card, goods, gained, left):
    chips, cards, prestige = gained
    owner = seat(None, *dict.fromkeys([card, *goods]), goods=goods)
    responding = arc(owner, {"actions": ["consume_2x"]})
    for state, factor in ((responding, 1), (consuming([card], goods), 2)):
        assert options(state) == []
        assert gains(state) == (chips * factor, cards, prestige)
        assert len(state.players[0].goods) == left


def test_another_power_may_take_the_good_first():
    state = consuming(["Federation Capital"], ["Alien Toy Shop"])
    assert "pass" not in options(state)
    assert gains(play(state, "use:Federation Capital")) == (0, 0, 1)


@pytest.mark.parametrize(
    ("first", "chips", "cards"), [("Diversified Economy", 3 + 1, 1), ("Galactic Exchange", 3, 3)]
)
def test_what_a_power_can_take_is_worked_out_again_after_each(first, chips, cards):
    goods = [*NOVELTY[:2], RARE[0], GENES[0]]
    owner = seat(None, "Diversified Economy", "Galactic Exchange", *goods, goods=goods)
    state = play(arc(owner, {"actions": ["consume_2x"]}), f"use:{first}")
    while state.decision():
        assert {option.kind for option in state.decision().options} == {"spend"}
        play(state, options(state)[0])
    assert gains(state) == (chips, cards, 0)


@pytest.mark.parametrize(
    ("card", "hand", "prestige", "after"),
    [
        ("R&D Crash Program", 1, 0, (0, 1, 0)),
        ("Alien Guardian", 2, 0, (0, 0, 1)),
        ("Pan-Galactic Security Council", 2, 0, (0, 0, 1)),
        ("Galactic Power Brokers", 0, 1, (0, 3, 0)),
        ("Interstellar Casus Belli", 0, 1, (6, 0, 0)),
    ],
)
def test_an_exchange_is_optional_needs_its_whole_price_and_works_once(card, hand, prestige, after):
    def with_means(times, less=0):
        cards, points = (max(0, amount * times - less) for amount in (hand, prestige))
        return consuming([card], [], hand=spare(cards), prestige=points)

    assert "pass" in options(with_means(1))
    assert gains(finish(with_means(1), f"use:{card}")) == after
    assert options(with_means(1, less=1)) == []
    state = play(with_means(2), f"use:{card}")
    while offered(state, "discard"):
        play(state, options(state)[0])
    assert options(state) == []


@pytest.mark.parametrize(("last", "won"), [("Rebel Homeworld", True), ("Rebel Outpost", False)])
def test_an_ante_of_five_flips_five_and_needs_a_six(last, won):
    flips = [*NOVELTY, RARE[0], last]
    state = arc(
        seat("consume_2x", "Gambling World", hand=["New Earth"]), supply=[*flips, "Uplift Code"]
    )
    play(state, "use:Gambling World")
    assert offered(state, "keep") == (set(flips) if won else set())
    finish(state, *["keep:Gem World"] * won)
    assert state.hands[0] == (("New Earth", "Gem World") if won else ())
    assert state.discard_size == (4 if won else 6)


def test_an_ante_costs_one_to_six():
    hand = ["Refugee World", "Artist Colony", "Trade League", "Rebel Homeworld"]
    state = play(consuming(["Gambling World"], [], hand=hand), "use:Gambling World")
    assert offered(state, "ante") == {"Artist Colony", "Trade League"}
    assert options(consuming(["Gambling World"], [], hand=hand[::3])) == []


@pytest.mark.parametrize(
    ("tableau", "cards"),
    [
        (["Imperium Lords", "New Sparta", "Pirate World", "Old Earth"], 2),
        (["Uplift Code", "Avian Uplift Race", "Uplift Mercenary Force", "Alien Uplift Center"], 4),
        (["Rebel Cantina"], 1),
        (["Rebel Cantina", "Rebel Colony", "Rebel Pact"], 2),
        (["Black Hole Miners", "Alien Cornucopia", "Galactic Markets", "Pan-Galactic Research"], 7),
        (["Rebel Sympathizers"], 0),
        (["Rebel Sympathizers", "Terraforming Guild"], 1),
    ],
)
def test_produce_draws(tableau, cards):
    assert producing(*tableau).players[0].hand_size == cards


@pytest.mark.parametrize(
    ("card", "world"),
    [
        ("Damaged Alien Factory", "Damaged Alien Factory"),
        ("Alien Booby Trap", ALIEN[0]),
        ("Lifeforms, Inc", GENES[0]),
        ("Universal Exports", RARE[0]),
    ],
)
def test_discarding_to_produce_is_optional_and_needs_a_card_and_an_empty_world(card, world):
    tableau = dict.fromkeys([card, world])
    assert world not in play(producing(*tableau, hand=1), "pass").players[0].goods
    player = play(producing(*tableau, hand=1), f"use:{card}").players[0]
    assert (world in player.goods, player.hand_size) == (True, 0)
    assert options(producing(*tableau)) == []
    assert options(producing(*tableau, hand=1, goods=[world])) == []


@pytest.mark.parametrize("card", ["Alien Booby Trap", "Lifeforms, Inc"])
def test_discarding_to_produce_keeps_to_its_kind(card):
    assert options(producing(card, RARE[0], hand=1)) == []


def test_the_produce_bonus_does_not_fill_the_damaged_factory():
    assert arc(seat("produce", "Damaged Alien Factory")).players[0].goods == ()


def test_a_card_from_diversified_economy_can_run_the_factory_but_then_earns_none():
    tableau = ["Damaged Alien Factory", "Diversified Economy", "Artist Colony"]
    player = play(producing(*tableau), "use:Diversified", "use:Damaged").players[0]
    assert (len(player.goods), player.hand_size) == (2, 0)
    assert play(producing(*tableau, hand=1), "use:Damaged").players[0].hand_size == 2


def test_symbionts_produce_on_another_world_only():
    assert producing("Universal Symbionts").players[0].goods == ()
    assert producing("Universal Symbionts", GENES[0], RARE[0]).players[0].goods == (GENES[0],)


def test_prospectors_fill_a_windfall_world_even_when_they_hold_a_good():
    state = producing("Interstellar Prospectors", RARE[0], goods=["Interstellar Prospectors"])
    assert len(state.players[0].goods) == 2


@pytest.mark.parametrize(("goods", "prestige"), [([], 1), (["Uplift Gene Breeders"], 0)])
def test_gene_breeders_gain_prestige_only_by_producing(goods, prestige):
    assert producing("Uplift Gene Breeders", goods=goods).players[0].prestige == prestige


@pytest.mark.parametrize(("rival", "prestige"), [([], 1), (["Uplift Mercenary Force"], 0)])
def test_prestige_for_more_chromosome_worlds_than_anyone(rival, prestige):
    assert producing("Ravaged Uplift World", rival=rival).players[0].prestige == prestige


@pytest.mark.parametrize(
    ("own", "rival", "cards"),
    [(["Artist Colony"], [], 1), (["Artist Colony"], RARE[:1], 0), ([], [], 0)],
)
def test_a_card_for_producing_more_goods_than_anyone(own, rival, cards):
    assert producing("Pan-Galactic Affluence", *own, rival=rival).players[0].hand_size == cards


def test_saved_cards_are_drawn_in_time_to_be_discarded():
    world = "Galactic Scavengers"
    state = producing(world, "Damaged Alien Factory", saved={world: ["New Earth", "Gem World"]})
    assert play(state, "use:Damaged", "discard:Gem World").hands[0] == ("New Earth",)


@pytest.mark.parametrize(
    "tableau",
    [
        ["Pan-Galactic Research"],
        ["Black Hole Miners"],
        ["Pan-Galactic Research", "Black Hole Miners"],
    ],
)
def test_a_hand_limit_of_twelve(tableau):
    state = finish(arc(seat(None, *tableau, hand=15), {"hand": 15}, phase="round_end"))
    assert [player.hand_size for player in state.players] == [12, 10]


def test_retrofit_takes_only_others_discards_and_may_exceed_the_limit():
    state = arc(
        {"hand": ["Gem World", *spare(10)]},
        seat(None, RETROFIT, hand=11),
        {"hand": 12},
        phase="round_end",
    )
    finish(state, "discard:Gem World")
    assert [player.hand_size for player in state.players] == [10, 13, 10]
    assert "Gem World" in state.hands[1]
    assert state.discard_size == 1


@pytest.mark.parametrize(
    ("fortress", "rival", "over"), [(12, 11, False), (13, 11, False), (14, 1, True), (13, 12, True)]
)
def test_hidden_fortress_delays_only_its_owners_ending(fortress, rival, over):
    worlds = [*NOVELTY, *RARE, *GENES, *ALIEN, "Old Earth", "New Sparta", "New Earth"]
    others = [*spare(8), "Colony Ship", "Drop Ships", "Space Marines", "Mining Robots"]
    state = arc(
        seat(None, "Hidden Fortress", *worlds[: fortress - 1]),
        seat(None, *others[:rival]),
        phase="round_end",
    )
    assert (state.phase == "over") == over
