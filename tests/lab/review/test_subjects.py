"""What a review takes up, what it is set against, and which edits it tries."""

import pytest

from simkit.lab.review.likeness import most_alike
from simkit.lab.review.subjects import new_or_changed, pieces_of, with_edits
from simkit.runs.scenario import load_scenario
from tests.lab.review.support import MINE, edits_of

WARLORD = {"Warlord": {"type": "first", "condition": "3+ military worlds"}}


def under_review(keys):
    game = load_scenario(keys).game
    return {piece.name: piece.role.value for piece in new_or_changed(game, game.as_published())}


@pytest.mark.parametrize(
    ("keys", "roles"),
    [
        (
            {"cards": {"Mine": MINE, "Old Earth": {"vp": 3}}},
            {"Old Earth": "start", "Mine": "drawn"},
        ),
        ({"cards": {"Gem World": {"copies": 0}}, "house": {"chip_pool": 30}}, {}),
        (
            {"set": "gathering_storm", "draft": True, "players": 3, "cards": {"Mine": MINE}},
            {"Mine": "chosen"},
        ),
        ({"set": "gathering_storm", "goal_tiles": WARLORD}, {"Warlord": "goal"}),
        ({"goals": ["Warlord", "Production Leader"], "goal_tiles": WARLORD}, {"Warlord": "goal"}),
        (
            {
                "cards": {"Mine": MINE | {"start_world": 30}},
                "seats": {"0": {"start_world": "Mine"}},
            },
            {"Mine": "start"},
        ),
        (
            {"game": "frontiers", "cards": {"Space Marines": {"cost": 1}}},
            {"Space Marines": "chosen"},
        ),
        (
            {
                "game": "frontiers",
                "goals": True,
                "goal_tiles": {"Tax on Trade": {"counts": [1, 2, 3]}},
            },
            {"Tax on Trade": "goal"},
        ),
    ],
)
def test_only_what_is_new_or_changed_is_reviewed(keys, roles):
    assert under_review(keys) == roles


@pytest.mark.parametrize("name", ["base", "takeover_scenario", "solitaire", "draft", "frontiers"])
def test_a_published_scenario_is_its_own_yardstick(name):
    game = load_scenario(name).game
    assert game.as_published().resolved() == game.resolved()


def test_a_set_with_no_goals_borrows_those_that_it_can_meet():
    game = load_scenario({"goal_tiles": WARLORD}).game
    assert game.as_published().resolved()["goals"] == []
    names = [goal["name"] for goal in game.as_published(every_goal=True).resolved()["goals"]]
    assert "Greatest Military" in names
    assert not {"Warlord", "Galactic Prestige"} & set(names)


def test_a_copy_is_most_like_its_original():
    game = load_scenario("base").game
    published = pieces_of(game)
    for name in ("Gem World", "Drop Ships", "Galactic Federation", "Old Earth"):
        (piece,) = (piece for piece in published if piece.name == name)
        copy = type(piece)("Copy", piece.role, piece.row)
        assert most_alike(copy, published)[0] == name
        assert name not in most_alike(piece, published)


def test_edits_are_told_and_sized_as_a_designer_would():
    edits = edits_of({"cards": {"Mine": MINE}})
    dearer, removals = edits.setting("cost", 6), edits.removals()
    assert edits.setting("cost", 7) is None
    both = tuple(map(sum, zip(dearer, edits.setting("vp", 1), strict=True)))
    assert edits.words(both) == "raise its cost from 1 to 6, and lower its VP from 2 to 1"
    assert edits.words(removals["Trade: draw 1 more"]) == "remove 'Trade: draw 1 more'"
    order = [
        edits.setting("cost", 2),
        edits.setting("vp", 1),
        edits.setting("cost", 3),
        *removals.values(),
    ]
    assert sorted(order, key=edits.size) == order


def test_an_overpriced_card_is_sooner_made_cheaper_than_given_many_points():
    edits = edits_of({"cards": {"Mine": MINE | {"cost": 20}}})
    assert edits.size(edits.setting("cost", 3)) < edits.size(edits.setting("vp", 9))


@pytest.mark.parametrize(
    "keys",
    [
        {"cards": {"Mine": MINE | {"type": "military world"}}},
        {"cards": {"Old Earth": {"vp": 0}}},
        {"goal_tiles": WARLORD},
        {"game": "frontiers", "cards": {"Old Earth": {"vp": 9}}},
        {"game": "frontiers", "goals": True, "goal_tiles": {"Tax on Trade": {"counts": [1, 2, 3]}}},
    ],
)
def test_the_end_of_each_way_is_the_same_in_a_scenario_file(keys):
    scenario, edits = load_scenario(keys), edits_of(keys)
    assert edits.ways
    for way, values in enumerate(edits.ways):
        changes = edits.changes(edits.along(way, len(values)))
        played, written = (
            with_edits(scenario.game, {edits.piece: changes}),
            scenario.edited(changes).game,
        )
        assert played.resolved() != scenario.game.resolved()
        assert new_or_changed(played, written) == []
