"""IV: Consume, and $: Trade."""

import pytest

from tests.rftg.kernel.base.helpers import MONEY, cards_offered, finish, gains, phase
from tests.rftg.table import options, play, position

NOVELTY = ["Artist Colony", "Gem World", "Refugee World", "Former Penal Colony"]
RARE = ["Asteroid Belt", "Comet Zone", "Destroyed World"]
GENES = ["Empath World", "Pre-Sentient Race"]
ALIEN = ["Deserted Alien Outpost"]


def consume(cards, goods, *picks, action=None, **player):
    """With no `action`, the other seat has called the phase."""
    tableau = list(dict.fromkeys(cards + goods))
    chosen = action is not None
    return phase(action or "consume_2x", tableau, *picks, chosen=chosen, goods=goods, **player)


@pytest.mark.parametrize(
    ("cards", "world", "drawn"),
    [
        ([], NOVELTY[0], 2),
        ([], RARE[0], 3),
        ([], GENES[0], 4),
        ([], ALIEN[0], 5),
        (["Export Duties"], ALIEN[0], 6),
        (["Star Nomad Raiders", "Export Duties", "Old Earth"], NOVELTY[0], 6),
        (["Trade League"], "Alpha Centauri", 4),
        (["Spice World", "Distant World"], NOVELTY[0], 7),
        (["Spice World", "Genetics Lab"], RARE[0], 3),
        (["Space Port", "Mining Conglomerate"], RARE[0], 6),
        (["Genetics Lab", "Bio-Hazard Mining World"], GENES[0], 7),
        ([], "Pirate World", 5),
        (["Spice World"], "Star Nomad Lair", 5),
        (["Pirate World", "Star Nomad Lair"], NOVELTY[0], 2),
    ],
)
def test_a_sale_with_the_trade_bonus(cards, world, drawn):
    state = consume(cards, [world], action="consume_trade")
    assert (options(state), gains(state), state.players[0].goods) == ([], (0, drawn), ())


def test_the_trader_must_sell_exactly_one_good_before_consuming():
    state = consume(["Galactic Trendsetters"], [RARE[0], GENES[0]], action="consume_trade")
    assert options(state) == [f"sell:{RARE[0]}", f"sell:{GENES[0]}"]
    assert gains(play(state, f"sell:{RARE[0]}")) == (2, 3)


@pytest.mark.parametrize("action", [None, "consume_2x"])
def test_nobody_else_sells(action):
    state = consume(["Export Duties"], [RARE[0]], action=action)
    assert (options(state), gains(state), state.players[0].goods) == ([], (0, 0), (RARE[0],))


def test_a_trader_without_a_good_draws_nothing():
    assert gains(consume(["Export Duties"], [], action="consume_trade")) == (0, 0)


@pytest.mark.parametrize(("action", "times"), [(None, 1), ("consume_2x", 2)])
@pytest.mark.parametrize(
    ("card", "goods", "chips", "drawn", "left"),
    [
        ("Public Works", RARE[:2], 1, 0, 1),
        ("Secluded World", RARE[:1], 0, 1, 0),
        ("Galactic Trendsetters", GENES[:1], 2, 0, 0),
        ("New Vinland", ALIEN, 0, 2, 0),
        ("Epsilon Eridani", RARE[:1], 1, 1, 0),
        ("Tourist World", RARE, 3, 0, 1),
        ("Tourist World", RARE[:1], 0, 0, 1),
        ("Gateway Station", [RARE[0], GENES[0]], 1, 3, 0),
        ("Diversified Economy", [NOVELTY[0], RARE[0], ALIEN[0]], 3, 0, 0),
        ("Diversified Economy", [NOVELTY[0], RARE[0], GENES[0], ALIEN[0]], 3, 0, 1),
        ("Diversified Economy", NOVELTY[:2] + RARE[:2], 0, 0, 4),
        ("New Survivalists", NOVELTY[:1], 0, 1, 0),
        ("New Survivalists", RARE[:1], 0, 0, 1),
        ("Research Labs", GENES, 1, 0, 1),
        ("Terraforming Robots", [RARE[0], GENES[0]], 1, 1, 1),
        ("Plague World", [RARE[0], GENES[0]], 1, 1, 1),
        ("Mining League", RARE, 3, 0, 1),
        ("Mining League", [RARE[0], GENES[0]], 0, 0, 2),
        ("Old Earth", RARE[:1], 1, 0, 0),
        ("Old Earth", RARE, 2, 0, 1),
        ("Mining Conglomerate", RARE + GENES, 2, 0, 3),
        ("Consumer Markets", NOVELTY[:2], 2, 0, 0),
        ("Consumer Markets", NOVELTY, 3, 0, 1),
        ("Free Trade Association", NOVELTY[:3], 3, 3, 0),
        ("Pilgrimage World", RARE, 2, 0, 0),
        ("Pilgrimage World", RARE[:1], 0, 0, 0),
        ("Pilgrimage World", [], 0, 0, 0),
        ("New Economy", [], 0, 1, 0),
        ("Galactic Trade Emissaries", RARE[:1], 0, 1, 1),
        ("Black Market Trading World", GENES, 0, 4, 1),
        ("Trade League", GENES, 0, 5, 1),
    ],
)
def test_a_power_is_used_once_and_in_full_and_only_its_chips_double(
    card, goods, chips, drawn, left, action, times
):
    state = finish(consume([card], goods, action=action))
    assert (gains(state), len(state.players[0].goods)) == ((chips * times, drawn), left)
    assert state.chip_pool == 24 - chips * times


@pytest.mark.parametrize(
    ("card", "drawn"), [("Black Market Trading World", 2), ("Trade League", 2 + 1 + 2 + 3)]
)
def test_trade_powers_help_only_the_consume_power_that_says_so(card, drawn):
    assert gains(consume([card, "Spice World"], ["Pirate World"])) == (0, drawn)


def test_the_player_chooses_the_good_which_need_not_be_on_that_world():
    state = consume(["Prosperous World"], ["Prosperous World", RARE[0]])
    assert options(state) == ["spend:Prosperous World", f"spend:{RARE[0]}"]
    assert play(state, f"spend:{RARE[0]}").players[0].goods == ("Prosperous World",)


def test_different_goods_rule_out_a_kind_already_taken():
    state = consume(["Diversified Economy"], NOVELTY[:2] + RARE[:1] + GENES, f"spend:{NOVELTY[1]}")
    assert cards_offered(state, "spend") == {RARE[0], *GENES}


@pytest.mark.parametrize(
    ("picks", "result"),
    [(["use:Free Trade"], (3, 3)), (["use:New Vinland", f"spend:{NOVELTY[0]}"], (2, 2 + 2))],
)
def test_free_trade_association_cannot_be_interrupted_for_new_vinland(picks, result):
    state = consume(["New Vinland", "Free Trade Association"], NOVELTY[:3], *picks)
    assert (options(state), gains(state)) == ([], result)


def test_the_order_is_free_even_if_it_leaves_a_good_unconsumed():
    state = consume(["Tourist World", "Public Works"], RARE[:2])
    assert [option.card for option in state.decision().options] == ["Tourist World", "Public Works"]
    play(state, "use:Public Works", f"spend:{RARE[0]}")
    assert (options(state), gains(state), state.players[0].goods) == ([], (1, 0), (RARE[1],))


def test_all_goods_means_those_that_other_powers_have_left():
    state = consume(["Pilgrimage World", "Galactic Trendsetters"], RARE, "use:Galactic Trend")
    assert gains(finish(state)) == (2 + 1, 0)


@pytest.mark.parametrize("action", [None, "consume_2x"])
@pytest.mark.parametrize("card", ["Deficit Spending", "Merchant World"])
@pytest.mark.parametrize("count", [0, 1, 2])
def test_discarding_cards_is_optional_and_never_doubled(card, count, action):
    picks = ["use:"] * (count > 0) + [f"discard:{money}" for money in MONEY[:count]]
    state = consume([card], [], *picks, action=action, hand=MONEY)
    assert ("pass" in options(state)) == (count < 2)
    assert gains(finish(state)) == (count, len(MONEY) - count)


def test_cards_from_a_sale_can_be_discarded_for_chips():
    state = consume(["Deficit Spending"], NOVELTY[:1], "use:", action="consume_trade", draws=MONEY)
    assert cards_offered(state, "discard") == set(MONEY[:2])


@pytest.mark.parametrize(
    ("top", "number", "kept"),
    [
        ("New Earth", 5, True),
        ("Rebel Outpost", 5, True),
        ("Drop Ships", 4, True),
        ("New Earth", 3, False),
        ("Refugee World", 1, False),
    ],
)
def test_gambling_keeps_the_top_card_if_its_cost_or_defense_was_named(top, number, kept):
    state = position({"tableau": ["Gambling World"], "actions": ["consume_2x"]}, supply=[top])
    assert options(state) == [f"number:{named}" for named in range(1, 8)]
    play(state, f"number:{number}")
    assert (state.hands[0], state.discard_size) == ((top,) * kept, int(not kept))


def test_gambling_world_also_consumes_a_good():
    state = consume(["Gambling World"], RARE[:1], "use:Gambling World:1 good")
    assert (state.players[0].chips, state.decision().kind) == (1, "number")
