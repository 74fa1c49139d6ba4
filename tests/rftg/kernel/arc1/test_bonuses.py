"""The end-of-game bonuses that the expansions add."""

import pytest

from simkit.rftg import new_game, score_tableau
from tests.rftg.kernel.arc1.helpers import OORT

KINDS = ["Gem World", "Asteroid Belt", "Hive World", "Alien Robot Sentry"]


def bonus(*tableau, prestige=0, **keys):
    cards = new_game(set="brink_of_war").cards
    score = score_tableau(tableau, set="brink_of_war", prestige=prestige, **keys)
    return score - prestige - sum(cards[card].vp for card in tableau)


@pytest.mark.parametrize(
    ("card", "alone", "others"),
    [
        (
            "Galactic Genome Project",
            0,
            {"Hive World": 2, "Empath World": 2, "Genetics Lab": 3, "Gem World": 0},
        ),
        (
            "Imperium Lords",
            2,
            {"Imperium Troops": 2, "Imperium Fuel Depot": 2, "New Sparta": 1, "Old Earth": 0},
        ),
        (
            "Terraforming Guild",
            2,
            {"Pirate World": 2, "Terraforming Robots": 2, "Terraformed World": 0},
        ),
        (
            "Galactic Bankers",
            1,
            {
                "Interstellar Bank": 2,
                "Investment Credits": 2,
                "Gambling World": 2,
                "Drop Ships": 1,
                "Old Earth": 0,
            },
        ),
        (
            "Prospecting Guild",
            0,
            {
                "Comet Zone": 2,
                "Old Earth": 1,
                "Terraforming Colonists": 1,
                "Terraforming Robots": 1,
                "Mining Robots": 0,
            },
        ),
        (
            "Imperium Seat",
            2,
            {"Imperium Warlord": 2, "Rebel Base": 2, "Rebel Cantina": 0, "New Sparta": 0},
        ),
        (
            "Rebel Alliance",
            2,
            {"Rebel Pact": 2, "Rebel Cantina": 2, "Rebel Base": 2, "New Sparta": 1},
        ),
        ("Uplift Code", 2, {"Avian Uplift Race": 3, "Alien Uplift Center": 2, "Hive World": 0}),
        (
            "Alien Cornucopia",
            2,
            {
                "Alien Burial Site": 2,
                "Alien Robotic Factory": 2,
                "Hive World": 1,
                "Empath World": 0,
            },
        ),
        (
            "Golden Age of Terraforming",
            2,
            {
                "Terraforming Engineers": 2,
                "Pan-Galactic Research": 1,
                "Imperium Planet Buster": 0,
                "Alien Robotic Factory": 1,
                "Empath World": 0,
            },
        ),
        (
            "Pan-Galactic Hologrid",
            0,
            {"Gem World": 2, "Expanding Colony": 2, "Hive World": 1, "Drop Ships": 0},
        ),
        (
            "Pan-Galactic Affluence",
            0,
            {"Export Duties": 2, "Galactic Renaissance": 2, "Terraformed World": 2, "Old Earth": 0},
        ),
        (
            "Universal Peace Institute",
            2,
            {"Hive World": 1, "Pan-Galactic Mediator": 2 + 1, "Empath World": 1},
        ),
        ("Galactic Federation", 2, {"Pan-Galactic Research": 2, "Imperium Planet Buster": 1}),
        ("Trade League", 2, {OORT: 1}),
        (
            "New Galactic Order",
            2,
            {
                "Hidden Fortress": 1,
                "Space Mercenaries": 1,
                "Imperium Troops": 1,
                "Alien Booby Trap": 0,
            },
        ),
    ],
)
def test_what_each_card_adds_to_a_bonus(card, alone, others):
    assert bonus(card) == alone
    assert {other: bonus(card, other) - alone for other in others} == others


@pytest.mark.parametrize(("kinds", "points"), [(0, 0), (1, 1), (2, 3), (3, 6), (4, 10)])
def test_galactic_exchange_counts_kinds(kinds, points):
    assert bonus("Galactic Exchange", "Old Earth", *KINDS[:kinds]) == points


def test_galactic_exchange_with_diversified_economy_and_three_kinds_scores_nine():
    assert bonus("Galactic Exchange", "Diversified Economy", "Spice World", *KINDS[:3]) == 9


@pytest.mark.parametrize(
    ("card", "points"),
    [("Federation Capital", 6), ("Pan-Galactic Affluence", 6), ("Galactic Renaissance", 0)],
)
def test_bonuses_for_six_prestige(card, points):
    assert bonus(card, prestige=6) == points


@pytest.mark.parametrize(
    ("others", "points"),
    [
        (["New Sparta", "Drop Ships"], 1),
        (["New Sparta"], 1),
        (["Expedition Force"], 1),
        (["Drop Ships"], 0),
    ],
)
def test_positive_military_costs_the_peace_institute_nothing(others, points):
    assert bonus("Universal Peace Institute", *others) == points


def test_negative_military_does_cost_new_galactic_order():
    assert bonus("New Galactic Order", "Empath World", "Refugee World", "Contact Specialist") == -1


@pytest.mark.parametrize(
    ("others", "points"),
    [
        (["Galactic Genome Project"], 2),
        (["Galactic Genome Project", "Mining League"], 2),
        (["Galactic Genome Project", "Pan-Galactic League", "Prospecting Guild"], 2 + 2 + 1),
        (["Galactic Exchange", *KINDS[:3]], 10),
        (["Galactic Exchange", "Galactic Genome Project", "Hive World"], 3 + 2),
    ],
)
def test_the_refinery_is_scored_as_the_one_kind_that_gives_most(others, points):
    assert bonus(OORT, *others) == points
