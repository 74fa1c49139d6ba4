"""A game says what its designer changed."""

import pytest

from simkit.runs.scenario import bundled_scenarios, load_scenario


def changes(**keys):
    return load_scenario(keys).game.changes()


@pytest.mark.parametrize("name", sorted(set(bundled_scenarios()) - {"fan_set"}))
def test_a_bundled_scenario_changes_nothing(name):
    assert load_scenario(name).game.changes() == []


@pytest.mark.parametrize(
    ("name", "cells", "words"),
    [
        ("Gem World", {"vp": 4}, "VP 1 -> 4"),
        ("Gem World", {"copies": 0}, "removed"),
        ("Drop Ships", {"cost": 2, "copies": 3}, "copies 2 -> 3; cost 4 -> 2"),
        ("New Sparta", {"cost": 3}, "defense 2 -> 3"),
        ("New Sparta", {"settle": "military +3"}, "settle power 'military +2' -> 'military +3'"),
        ("New Sparta", {"explore": "see 1 more"}, "gains the explore power 'see 1 more'"),
        ("New Sparta", {"settle": "none"}, "loses the settle power 'military +2'"),
        ("New Sparta", {"start_world": "none"}, "is no longer a start world"),
        (
            "Toll Moon",
            {"type": "world", "cost": 2, "settle": "military +1"},
            "a new card: world, cost 2, 0 VP, 1 copy. Settle: military +1",
        ),
    ],
)
def test_each_change_to_a_card_is_put_in_words(name, cells, words):
    assert changes(cards={name: cells}) == [f"{name}: {words}."]


def test_a_sheet_and_a_table_give_one_sentence_that_a_stored_run_gives_too(tmp_path):
    (tmp_path / "mine.csv").write_text("name,vp\nGem World,4\nSpice World,1\n")
    keys = {"card_file": str(tmp_path / "mine.csv"), "cards": {"gem world": {"cost": 1}}}
    game = load_scenario(keys).game
    assert game.changes() == ["Gem World: cost 2 -> 1; VP 1 -> 4."]
    assert game.from_resolved(game.resolved()).changes() == game.changes()


def test_many_changes_are_counted_first_and_equal_ones_share_a_line():
    cards = {f"Moon {letter}": {"type": "world"} for letter in "ABCDEFGHI"}
    summary, changed, added = changes(cards=cards | {"Gem World": {"vp": 4}})
    assert (summary, changed) == ("Cards: 1 changed, 9 added.", "Gem World: VP 1 -> 4.")
    assert all(name in added for name in cards)


def test_tiles_and_goals_are_told_too():
    keys = {"game": "frontiers", "goals": True}
    goal = load_scenario(keys).game.listing("goals")[0]
    tile_line, goal_line = changes(
        cards={"Rebel Smelter": {"colonists": 2}},
        goal_tiles={goal["name"]: {"counts": [1, 2], "points": [3, 4]}},
        **keys,
    )
    assert tile_line == "Rebel Smelter: colonists 1 -> 2."
    assert goal_line.startswith(f"{goal['name']}: ")
    assert goal_line.endswith(f" -> 3, 4 VP for 1, 2 {goal['measure']}.")


def test_a_row_that_is_for_another_set_is_not_skipped_in_silence(tmp_path):
    (tmp_path / "mine.csv").write_text("name,set,type\nToll Moon,brink_of_war,world\n")
    (remark,) = load_scenario({"card_file": str(tmp_path / "mine.csv")}).game.remarks()
    assert remark.endswith("not used, being for another set or edition: Toll Moon")
