"""What each set adds, how it is set up, and its bonuses."""

import pytest

from simkit.rftg import new_game, score_tableau
from tests.rftg.kernel.arc1.helpers import play_until

ALIEN, XENO = "alien_artifacts", "xeno_invasion"
START_WORLDS = {
    ALIEN: [
        "Sentient Robots",
        "Alien Artifact Hunters",
        "Rebel Mutineers",
        "Uplift Researchers",
        "Frontier Capital",
    ],
    XENO: [
        "Alien First Contact Team",
        "Starry Rift Pioneers",
        "Rebel Cadre",
        "Terraforming Surveyors",
        "Anti-Xeno Defense Post",
    ],
}
FIFTH_HANDS = {
    ALIEN: {
        "Imperium Stealth Tactics",
        "Rebel Gem Smugglers",
        "Self-Repairing Alien Artillery",
        "Deep Space Symbionts, Ltd.",
    },
    XENO: {
        "Uplift Terraforming",
        "Rebel Black Market Gangs",
        "Alien Weapon Cache",
        "Terraforming Uplift Project",
    },
}


@pytest.mark.parametrize(("edition", "more"), [(1, 0), (2, 6)])
@pytest.mark.parametrize(("name", "size", "designs"), [(ALIEN, 160, 39), (XENO, 165, 44)])
def test_a_set_adds_its_cards_and_changes_none(name, size, designs, edition, more):
    base, cards = (dict(new_game(set=key, edition=edition).cards) for key in ("base", name))
    assert sum(card.copies for card in cards.values()) == size + more
    assert len(cards) == len(base) + designs
    assert {key: cards[key] for key in base} == base


@pytest.mark.parametrize("name", START_WORLDS)
def test_start_worlds_five_to_nine(name):
    cards = new_game(set=name).cards
    assert [cards[world].start_world for world in START_WORLDS[name]] == [5, 6, 7, 8, 9]


@pytest.mark.parametrize("name", START_WORLDS)
@pytest.mark.parametrize("players", [2, 5])
def test_each_player_discards_one_of_two_worlds_and_two_of_six_cards(name, players):
    state = new_game(set=name, edition=1, players=players)
    size = sum(card.copies for card in state.cards.values())
    numbers = [state.cards[world].start_world for world in state.observation().start_worlds]
    assert sorted(number % 2 for number in numbers) == [0, 1]
    assert (state.chip_pool, state.supply_size) == (12 * players, size - (2 + 6) * players)
    play_until(state, lambda state: state.round == 1)
    assert [len(hand) for hand in state.hands] == [4] * players
    assert state.discard_size == (1 + 2) * players


@pytest.mark.parametrize("name", START_WORLDS)
def test_the_fifth_preset_hand(name):
    state = new_game(set=name, players=5, preset_hands=True)
    pairs = zip(state.players, state.hands, strict=True)
    hands = {empire.tableau[0]: set(hand) for empire, hand in pairs}
    assert hands[START_WORLDS[name][0]] == FIFTH_HANDS[name]
    assert sorted(state.cards[world].start_world for world in hands) == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("name", START_WORLDS)
def test_two_actions_each_and_a_list_of_goals(name):
    state = new_game(set=name, players=2, advanced=True, goals=["Expansion Leader"])
    play_until(state, lambda state: state.round == 1 and state.phase != "select")
    assert [len(empire.actions) for empire in state.players] == [2, 2]
    assert state.goals == ("Expansion Leader",)


@pytest.mark.parametrize(
    ("name", "tableau", "printed", "bonus"),
    [
        (
            ALIEN,
            ["Alien Researchers", "Alien Rosetta Stone World", "Alien Sentinels"],
            12,
            1 + 3 + 1,
        ),
        (
            ALIEN,
            ["Galactic Expansionists", "Gem World", "Asteroid Belt", "Drop Ships"],
            4,
            1 + 1 + 1,
        ),
        (
            ALIEN,
            ["Imperium War Faction", "Imperium Fifth Column", "Blaster Gem Mines"],
            2,
            2 + 2 + 3,
        ),
        (ALIEN, ["Terraforming Unlimited", "Terraformed World", "Tranship Point"], 7, 2 + 3 + 1),
        (ALIEN, ["Uplift Alliance", "Avian Uplift Race", "Empath World"], 3, 2 + 2 + 2),
        # The ban on selling is a trade power.
        (ALIEN, ["Wormhole Prospectors", "Alien Fuel Refinery", "Pirate World"], 4, 1 + 2 + 1),
        (ALIEN, ["Rebel Resistance", "Rebel Base"], 6, 2 + 2),
        (ALIEN, ["Alien Uplift Chamber", "Uplift Researchers"], 1, 2 + 2),
        # Its explore power works only in the orb.
        (ALIEN, ["Galactic Survey: SETI", "Alien Survey Technology"], 1, 1),
        (XENO, ["Alien Historians", "Xeno-Infested Alien Outpost", "Alien Archives"], 9, 1 + 2 + 3),
        (XENO, ["Anti-Xeno League", "Anti-Xeno Embassy", "Xeno Colony"], 3, 1 + 2 + 1),
        (XENO, ["Anti-Xeno Rebel Force", "Xeno-Occupied Rebel World", "Xeno Colony"], 9, 1 + 2 + 1),
        (XENO, ["Imperium War Profiteers", "Imperium Armaments World", "Comet Zone"], 4, 2 + 3 + 1),
        (XENO, ["Terraforming Defenders", "Terraformed World", "Gem World"], 6, 2 + 3 + 1),
        (XENO, ["Uplift Bio-Engineers", "Avian Uplift Race", "Empath World"], 3, 2 + 2 + 1),
        (XENO, ["Uplift Coalition", "Corrosive Uplift World"], 0, 2 + 2),
        # Military against Xeno worlds is specialized.
        (XENO, ["New Galactic Order", "Anti-Xeno Assault Troops"], 2, 2 + 2),
    ],
)
def test_a_bonus(name, tableau, printed, bonus):
    assert score_tableau(tableau, set=name) == printed + bonus
