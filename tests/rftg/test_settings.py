"""A scenario's options: what they change, and the reason given for an impossible one."""

import pytest

from simkit.core.errors import InputError
from simkit.rftg import new_game
from simkit.rftg.settings import describe, read_settings
from tests.rftg.table import options, play, position

STORM, REBEL, BRINK = (
    {"set": name} for name in ("gathering_storm", "rebel_vs_imperium", "brink_of_war")
)
ALIEN, XENO = {"set": "alien_artifacts"}, {"set": "xeno_invasion"}
REBEL_ALONE = {"sets": ["base", "rebel_vs_imperium"]}
REFUSED = [
    ({"players": 5}, "players: the base game takes 2 to 4 players, or 1 alone, not 5"),
    ({"players": 0}, "or 1 alone, not 0"),
    (STORM | {"players": 6}, "The Gathering Storm takes 2 to 5 players, or 1 alone, not 6"),
    (REBEL_ALONE | {"players": 6}, "without The Gathering Storm takes 2 to 5 players"),
    (BRINK | {"players": 7}, "takes 2 to 6 players, or 1 alone, not 7"),
    ({"players": True}, "players: should be a valid integer, not True"),
    ({"edition": 3}, "edition: should be less than or equal to 2"),
    ({"round_limit": 0}, "round_limit: should be greater than or equal to 1"),
    ({"round_limit": 201}, "round_limit: should be less than or equal to 200"),
    ({"advanced": True}, "advanced: the game with two actions each is for 2 players, not 4"),
    ({"set": "brink"}, "set: unknown set 'brink'; the nearest is 'brink_of_war'"),
    ({"set": ""}, "set: unknown set ''"),
    ({"set": "base", "sets": ["base"]}, "give either 'set' or 'sets'"),
    ({"sets": ["gathering_storm"]}, "sets: every game needs 'base'"),
    ({"sets": ["base", "brink_of_war"]}, "needs both earlier expansions"),
    (ALIEN | {"players": 6}, "players: Alien Artifacts takes 2 to 5 players, not 6"),
    (XENO | {"players": 1}, "players: Xeno Invasion has no solitaire game"),
    (ALIEN | {"robot": {}}, "players: Alien Artifacts has no solitaire game"),
    (ALIEN | {"takeovers": True}, "takeovers: not part of Alien Artifacts"),
    (XENO | {"draft": True, "players": 5}, "draft: not part of Xeno Invasion"),
    (XENO | {"goals": True}, "goals: not part of Xeno Invasion; with this set, list goals by name"),
    (ALIEN | {"preset_hands": True, "start_world_choice": True}, "preset_hands: they fix the"),
    ({"sets": ["xeno_invasion"]}, "every game needs 'base'"),
    (
        {"sets": ["base", "alien_artifacts", "xeno_invasion"]},
        "sets: Xeno Invasion joins the base game alone, not with Alien Artifacts",
    ),
    (
        {"sets": ["alien_artifacts", "brink_of_war", "base", "gathering_storm"]},
        "Alien Artifacts joins the base game alone, not with The Gathering Storm or The Brink",
    ),
    ({"goals": True}, "goals: needs The Gathering Storm"),
    (REBEL_ALONE | {"goals": True}, "goals: needs The Gathering Storm"),
    (STORM | {"goals": [1]}, "goals[0]: should be a valid string"),
    (STORM | {"goals": ["Galactic Statu"]}, "the nearest is 'Galactic Status'"),
    ({"draft": True}, "draft: needs The Gathering Storm"),
    (STORM | {"draft": True, "players": 5}, "takes up to 4 players, not 5"),
    (REBEL | {"draft": True, "players": 6}, "takes up to 5 players, not 6"),
    (STORM | {"takeovers": True}, "takeovers: needs Rebel vs Imperium"),
    (REBEL | {"takeovers": True, "start_world_choice": False}, "with takeovers always has it"),
    (REBEL | {"edition": 1, "start_world_choice": False}, "start_world_choice: the first edition"),
    (REBEL_ALONE | {"start_world_choice": True}, "start_world_choice: not part of"),
    ({"edition": 1, "players": 3, "start_world_choice": True}, "but there are 2 and 3"),
    ({"preset_hands": True, "start_world_choice": True}, "they fix the start worlds"),
    (BRINK | {"preset_hands": True, "players": 6}, "there is no preset hand 6"),
    ({"card_file_only": True}, "card_file_only: needs a 'card_file'"),
    ({"position": "missing.json"}, "missing.json: No such file"),
    ({"playrs": 2}, "unknown key 'playrs'; the nearest is 'players'"),
    ({"bot": "random"}, "unknown key 'bot'; the nearest is 'bots'"),
    ({"house": {"hand_limt": 5}}, "house: unknown key 'hand_limt'; the nearest is 'hand_limit'"),
    ({"house": {"chip_pool": 0}}, "house.chip_pool: should be greater than or equal to 1"),
    ({"house": {"tableau_end": 25}}, "house.tableau_end: should be less than or equal to 24"),
    ({"house": 3}, "house: should be a table of keys and values, not 3"),
    ({"seats": {"4": {}}}, "seats.4: the players' seats are 0 to 3"),
    ({"seats": {"0": {"hnd": []}}}, "seats.0: unknown key 'hnd'; the nearest is 'hand'"),
    ({"seats": {"0": {"hand": ["Old Erth"]}}}, "seats.0: unknown card 'Old Erth'; the nearest"),
    ({"seats": {"0": {"hand": ["Gem World"] * 7}}}, "seats.0.hand: List should have at most 6"),
    ({"seats": {"0": {"start_world": "Gem World"}}}, "'Gem World' is not a start world"),
    ({"seats": {"0": {"tableau": ["Drop Ships"] * 2}}}, "holds only one 'Drop Ships'"),
    ({"seats": {s: {"start_world": "Old Earth"} for s in "01"}}, "seats.1: 'Old Earth' is used"),
    (
        {"seats": {"0": {"exact_hand": []}}, "preset_hands": True},
        "seats: cannot be combined with 'preset_hands'",
    ),
    (
        {"seats": {"0": {"exact_hand": []}}, "position": "start.json"},
        "seats: cannot be combined with 'position'",
    ),
]


@pytest.mark.parametrize(("keys", "reason"), REFUSED, ids=[reason for _, reason in REFUSED])
def test_an_impossible_option_gets_its_reason_in_one_line(keys, reason):
    with pytest.raises(InputError) as caught:
        new_game(**keys)
    assert reason in str(caught.value)
    assert len(str(caught.value).splitlines()) == 1


def test_all_conflicts_come_at_once():
    with pytest.raises(InputError) as caught:
        read_settings({"advanced": True, "goals": True, "takeovers": True})
    places = [line.partition(":")[0] for line in str(caught.value).splitlines()]
    assert places == ["advanced", "goals", "takeovers"]


def test_the_defaults():
    assert describe(read_settings({})).endswith("the base game, 2nd edition, 4 players")


@pytest.mark.parametrize(
    ("keys", "choice"),
    [
        (BRINK, False),
        (STORM | {"edition": 1}, False),
        (REBEL | {"edition": 1}, True),
        (REBEL | {"takeovers": True}, True),
        (STORM | {"draft": True}, True),
        (REBEL_ALONE | {"takeovers": True}, False),
        (ALIEN, True),
        (XENO | {"edition": 1}, True),
        (XENO | {"preset_hands": True}, False),
        (ALIEN | {"start_world_choice": False}, False),
    ],
)
def test_start_world_choice_is_on_only_where_the_rules_require_it(keys, choice):
    assert read_settings(keys).start_world_choice is choice


def test_a_set_brings_those_before_it_in_any_letter_case():
    sets = ["base", "gathering_storm", "rebel_vs_imperium"]
    assert read_settings({"set": "Rebel_vs_Imperium"}).sets == sets
    assert read_settings({"sets": sets[::-1]}).sets == sets


@pytest.mark.parametrize("name", ["alien_artifacts", "xeno_invasion"])
def test_a_later_arc_brings_only_the_base_game(name):
    assert read_settings({"set": name}).sets == ["base", name]
    assert read_settings({"sets": [name.upper(), "base"]}) == read_settings({"set": name})


@pytest.mark.parametrize(
    ("keys", "chips"), [({}, 48), (BRINK, 48 + 5), (BRINK | {"house": {"chip_pool": 7}}, 7)]
)
def test_the_chip_pool(keys, chips):
    assert new_game(**keys).chip_pool == chips


@pytest.mark.parametrize(("limit", "kept"), [(0, 0), (3, 3), (20, 12)])
def test_a_house_hand_limit(limit, kept):
    state = position({"hand": 12}, phase="round_end", scenario={"house": {"hand_limit": limit}})
    while options(state):
        play(state, options(state)[0])
    assert len(state.hands[0]) == kept


@pytest.mark.parametrize(
    ("house", "phase"),
    [({"tableau_end": 2}, "over"), ({"tableau_end": 3}, "select"), ({"chip_pool": 5}, "over")],
)
def test_a_house_ending(house, phase):
    player = {"tableau": ["Old Earth", "Gem World"], "chips": 5}
    state = position(player, phase="round_end", scenario={"house": house}, pause=False)
    assert state.phase == phase


@pytest.mark.parametrize("keys", [{}, {"start_world_choice": True}, STORM | {"draft": True}])
@pytest.mark.parametrize("seat", ["1", 1])
def test_a_seat_gets_what_the_scenario_fixes(keys, seat):
    fixed = {
        "start_world": "New Sparta",
        "hand": ["Gem World"],
        "extra_cards": ["New Earth"],
        "tableau": ["Asteroid Belt"],
    }
    state = new_game(players=2, seats={seat: fixed}, **keys)
    while state.round == 0:
        state.apply(next(text for text in options(state) if text != "discard:Gem World"))
    state.check()
    empire, hand = state.players[1], state.hands[1]
    assert (empire.tableau, empire.goods) == (("New Sparta", "Asteroid Belt"), ("Asteroid Belt",))
    assert (len(hand), hand[0], hand[-1]) == (4 + 1, "Gem World", "New Earth")
