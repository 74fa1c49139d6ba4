"""Search and its nine categories."""

import pytest

from simkit.rftg import new_game
from tests.rftg.kernel.arc1.helpers import OORT, arc, offered, play_until, seat, war
from tests.rftg.table import options, play

MATCHES = {
    "military_development": """
        Expedition Force; Space Marines; New Galactic Order; Space Mercenaries; Imperium Troops;
        Mercenary Fleet; Rebel Troops""",
    "military_windfall": """
        Rebel Fuel Cache; Runaway Robots; Star Nomad Lair; The Last of the Uplift Gnarssh;
        Alien Robot Sentry; Aquatic Uplift Race; Avian Uplift Race; Former Penal Colony;
        Reptilian Uplift Race; Rebel Sympathizers; Smuggling Lair; Primitive Rebel World;
        Insect Uplift Race; Rebel Convict Mines""",
    "cheap_windfall": """
        Gateway Station; Alpha Centauri; Destroyed World; Empath World; Asteroid Belt;
        Pre-Sentient Race; Radioactive World; Ancient Race; Galactic Scavengers;
        Ravaged Uplift World""",
    "chromosome_world": """
        The Last of the Uplift Gnarssh; Aquatic Uplift Race; Avian Uplift Race;
        Reptilian Uplift Race; Clandestine Uplift Lab; Devolved Uplift Race; Insect Uplift Race;
        Uplift Mercenary Force; Uplift Revolt World; Ravaged Uplift World;
        Mining Mole Uplift Race""",
    "alien_world": """
        Alien Robot Sentry; Alien Robot Scout Ship; Lost Alien Warship; Lost Alien Battle Fleet;
        Deserted Alien Outpost; Deserted Alien Colony; Deserted Alien Library;
        Alien Robotic Factory; Damaged Alien Factory; Alien Toy Shop; Alien Uplift Center;
        Alien Monolith; Alien Data Repository; Alien Guardian; Alien Departure Point;
        Alien Oort Cloud Refinery""",
    "consumes_two_goods": """
        Gateway Station; Old Earth; Mining Conglomerate; Diversified Economy; Consumer Markets;
        Free Trade Association; Mining League; Pilgrimage World; Tourist World;
        Galactic Genome Project; Galactic Exchange; Gene Designers; Galactic Markets;
        Pan-Galactic Affluence; Universal Peace Institute; Imperium Capital""",
    "defense_5_plus": """
        Lost Alien Warship; Rebel Outpost; Lost Alien Battle Fleet; Rebel Base; Rebel Homeworld;
        Alien Uplift Center; Hidden Fortress; Alien Monolith; Rebel Stronghold; Rebel Council;
        Alien Guardian""",
    "six_cost_development": """
        Alien Tech Institute; Free Trade Association; Galactic Federation; Galactic Imperium;
        Galactic Renaissance; Galactic Survey: SETI; Merchant Guild; Mining League; New Economy;
        New Galactic Order; Pan-Galactic League; Trade League; Galactic Genome Project;
        Imperium Lords; Terraforming Guild; Galactic Bankers; Galactic Exchange; Imperium Seat;
        Pan-Galactic Research; Prospecting Guild; Rebel Alliance; Uplift Code; Alien Cornucopia;
        Golden Age of Terraforming; Pan-Galactic Affluence; Pan-Galactic Hologrid;
        Universal Peace Institute""",
    "takeover_power": """
        Imperium Cloaking Technology; Rebel Pact; Imperium Seat; Rebel Alliance; Rebel Sneak Attack;
        Interstellar Casus Belli; Imperium Planet Buster; Pan-Galactic Security Council""",
}
SEARCHER, RIVAL = "Galactic Engineers", "Space Port"


def matches(category):
    return [name.strip() for name in MATCHES[category].split(";")]


def search(category, supply, **keys):
    state = war(seat("search", SEARCHER), seat(None, RIVAL), supply=supply, **keys)
    return play(state, f"search:{category}")


@pytest.mark.parametrize("category", MATCHES)
def test_each_listed_card_matches(category):
    for card in matches(category):
        assert options(search(category, [card])) == [f"keep:{card}", "pass"]


@pytest.mark.parametrize("category", MATCHES)
def test_no_other_card_matches(category):
    wanted = matches(category)
    others = sorted(set(new_game(set="brink_of_war").cards) - {*wanted, SEARCHER, RIVAL})
    state = play(search(category, [*others, wanted[0]]), f"keep:{wanted[0]}")
    assert state.hands[0] == (wanted[0],)
    assert state.discard_size == len(others)


def test_the_takeover_category_needs_takeovers():
    assert offered(war(seat("search", SEARCHER)), "search") == set(MATCHES)
    assert offered(arc(seat("search", SEARCHER)), "search") == set(MATCHES) - {"takeover_power"}


def test_the_second_match_must_be_taken():
    state = play(search("defense_5_plus", ["Rebel Base", "Gem World", "Alien Monolith"]), "pass")
    assert state.hands[0] == ("Alien Monolith",)
    assert state.discard_size == 2
    assert state.players[0].prestige_card_used
    assert state.players[0].prestige == 0


def test_the_searcher_decides_whether_the_refinery_is_an_alien_world():
    state = search("alien_world", [OORT, "Alien Toy Shop", "Alien Monolith"])
    assert options(play(state, "pass")) == ["keep:Alien Toy Shop", "pass"]
    state = play(search("alien_world", ["Alien Toy Shop", OORT, "Alien Monolith"]), "pass")
    assert options(state) == [f"keep:{OORT}", "pass"]
    assert play(state, "pass").hands[0] == ("Alien Monolith",)


def test_a_search_goes_on_into_the_reshuffled_discards():
    *held, last = matches("defense_5_plus")
    state = arc(seat("search", SEARCHER), seat(None, RIVAL, hand=held), discards=[last])
    assert play(state, "search:defense_5_plus", f"keep:{last}").hands[0] == (last,)


def test_a_failed_search_takes_nothing_and_keeps_the_search_card():
    state = arc(seat("search", SEARCHER), seat(None, RIVAL, hand=matches("defense_5_plus")[1:]))
    play(state, "search:defense_5_plus", "pass")
    assert state.hands[0] == ()
    assert not state.players[0].prestige_card_used


def test_searches_come_before_any_phase_from_the_lowest_start_world():
    players = seat(None, "New Sparta"), seat(None, "Old Earth"), seat(None, "Epsilon Eridani")
    state = arc(*players, first_seat=None, pause=False)
    play(state, "action:search", "action:explore_+5", "action:search")
    assert (state.phase, state.decision().seat) == ("search", 1)
    play_until(state, lambda state: state.decision().seat != 1)
    assert (state.phase, state.decision().seat) == ("search", 0)
    play_until(state, lambda state: state.phase == "explore")
    assert [len(hand) for hand in state.hands] == [1, 1, 0]
