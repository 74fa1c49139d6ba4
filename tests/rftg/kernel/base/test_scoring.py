"""Final scores and each 6-cost development's bonus."""

import pytest

from simkit.rftg import new_game, score_tableau

# What each card adds to the development's bonus. The development's own entry is for itself.
BONUSES = {
    "Alien Tech Institute": {
        "Alien Tech Institute": 2,
        "Alien Robotic Factory": 3,
        "Lost Alien Battle Fleet": 3,
        "Alien Robot Sentry": 2,
        "Deserted Alien Colony": 2,
        "Alien Rosetta Stone World": 2,
        "Research Labs": 0,
    },
    "Free Trade Association": {
        "Free Trade Association": 0,
        "Gem World": 2,
        "Refugee World": 1,
        "Consumer Markets": 2,
        "Expanding Colony": 2,
        "Comet Zone": 0,
    },
    "Galactic Federation": {
        "Galactic Federation": 2,
        "Merchant Guild": 2,
        "Public Works": 1,
        "Deserted Alien Library": 0,
    },
    "Galactic Imperium": {
        "Galactic Imperium": 0,
        "Rebel Base": 2,
        "Rebel Fuel Cache": 2,
        "New Sparta": 1,
        "Imperium Armaments World": 0,
    },
    "Galactic Renaissance": {
        "Galactic Renaissance": 0,
        "Research Labs": 3,
        "Galactic Trendsetters": 3,
        "Artist Colony": 3,
        "Gem World": 0,
    },
    "Galactic Survey: SETI": {
        "Galactic Survey: SETI": 1,
        "Expedition Force": 1,
        "Research Labs": 1,
        "Star Nomad Lair": 2,
        "Old Earth": 1,
        "Rebel Base": 1,
        "Public Works": 0,
    },
    "Merchant Guild": {"Merchant Guild": 0, "Gem World": 2, "Rebel Miners": 2, "Asteroid Belt": 0},
    "Mining League": {
        "Mining League": 0,
        "Comet Zone": 2,
        "Asteroid Belt": 1,
        "Mining Robots": 2,
        "Mining Conglomerate": 2,
        "Space Port": 0,
    },
    "New Economy": {
        "New Economy": 2,
        "Public Works": 2,
        "Deficit Spending": 2,
        "Old Earth": 1,
        "Gambling World": 1,
        "Black Market Trading World": 1,
        "Galactic Trade Emissaries": 1,
        "Export Duties": 0,
        "Spice World": 0,
    },
    "New Galactic Order": {
        "New Galactic Order": 2,
        "Drop Ships": 3,
        "New Sparta": 2,
        "Empath World": -1,
        "Contact Specialist": -1,
        "New Military Tactics": 0,
        "Alpha Centauri": 0,
        "Alien Rosetta Stone World": 0,
    },
    "Pan-Galactic League": {
        "Pan-Galactic League": 0,
        "Plague World": 2,
        "Empath World": 2,
        "Avian Uplift Race": 2,
        "Rebel Base": 1,
        "Contact Specialist": 3,
        "Genetics Lab": 0,
    },
    "Trade League": {
        "Trade League": 2,
        "Export Duties": 2,
        "Genetics Lab": 2,
        "Old Earth": 1,
        "Pirate World": 1,
        "Black Market Trading World": 0,
    },
}


def test_every_six_cost_development_is_listed():
    cards = new_game().cards.values()
    assert set(BONUSES) == {c.name for c in cards if c.type == "development" and c.cost == 6}


@pytest.mark.parametrize("edition", [1, 2])
@pytest.mark.parametrize("development", BONUSES)
def test_each_card_scores_for_one_condition(development, edition):
    def score(*cards):
        return score_tableau(cards, edition=edition)

    alone = score(development)
    added = {
        card: score(development, card) - alone - score(card)
        for card in BONUSES[development]
        if card != development and (edition == 2 or card != "Galactic Trade Emissaries")
    }
    expected = {card: BONUSES[development][card] for card in [*added, development]}
    assert added | {development: alone} == expected


def test_a_score_is_cards_plus_chips_plus_bonuses():
    assert score_tableau(["Old Earth", "Galactic Federation"], chips=5, edition=1) == 2 + 2 + 5


def test_a_card_can_score_for_several_developments():
    tableau = ["Mining League", "Merchant Guild", "Galactic Imperium", "Rebel Miners"]
    assert score_tableau(tableau) == 1 + 2 + 2 + 2


@pytest.mark.parametrize(("chips", "bonus"), [(2, 0), (3, 1), (11, 3), (12, 4)])
def test_galactic_renaissance_rounds_down(chips, bonus):
    assert score_tableau(["Galactic Renaissance"], chips=chips) == chips + bonus


@pytest.mark.parametrize(("edition", "for_goods"), [(1, 0), (2, 2)])
def test_merchant_guild_counts_goods_in_the_second_edition(edition, for_goods):
    worlds = ["Gem World", "Asteroid Belt"]
    score = score_tableau(["Merchant Guild", *worlds], goods=worlds, edition=edition)
    assert score == 1 + 1 + 2 + for_goods


def test_new_galactic_order_can_cost_points():
    tableau = ["New Galactic Order", "Empath World", "Refugee World", "Contact Specialist"]
    assert score_tableau(tableau) == 3 + (2 - 3)
