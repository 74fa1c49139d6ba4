"""Goals that a designer edits, adds and removes."""

import csv
import io
import json
import re
import tomllib

import openpyxl
import pytest

import simkit
from simkit.core.errors import InputError
from simkit.core.pieces.editing import MAX_TABLES
from simkit.core.pieces.language import MAX_POWER_LENGTH
from simkit.lab.tune.tuning import write_scenario
from simkit.rftg import load_position
from simkit.rftg.game import RaceForTheGalaxy
from simkit.rftg.kernel.parts import MAX_CLAUSES
from simkit.rftg.kernel.rules import MAX_GOALS
from simkit.runs.scenario import load_scenario
from tests.cli.test_commands import simkit_says
from tests.paths import ROOT
from tests.report.reading import Page, rendering
from tests.rftg.kernel.base.helpers import finish
from tests.rftg.table import position
from tests.runs.support import assert_same_tables, play

PAGE = (ROOT / "docs" / "goals.md").read_text(encoding="utf-8")
STORM = {"set": "gathering_storm"}
WARLORD = {"type": "first", "condition": "3+ military worlds"}
EDITS = {
    "Warlord": WARLORD | {"vp": 4},
    "greatest MILITARY": {"condition": "5+ military"},
    "Budget Surplus": {"copies": 0},
    "Uplift Knowledge": {},
}


def blocks(kind):
    return re.findall(rf"```{kind}\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture
def load(tmp_path):
    def load(data=None, **keys):
        if data is not None:
            (tmp_path / "goals.csv").write_bytes(data.encode() if isinstance(data, str) else data)
            keys["goal_file"] = "goals.csv"
        return RaceForTheGalaxy.from_settings(keys, tmp_path)

    return load


@pytest.fixture
def mistakes(load, tmp_path):
    def mistakes(data=None, **keys):
        with pytest.raises(InputError) as caught:
            load(data, **keys)
        return str(caught.value).replace(str(tmp_path / "goals.csv"), "goals.csv").splitlines()

    return mistakes


def pool(game):
    return {row["name"]: row for row in game.listing("goals")}


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, text in sheets.items():
        sheet = book.create_sheet(title)
        for row in csv.reader(io.StringIO(text)):
            sheet.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(data := io.BytesIO())
    return data.getvalue()


def test_tables_edit_add_and_remove(load):
    goals = pool(load(**STORM, goal_tiles=EDITS))
    assert len(goals) == 14 + 2 - 1
    assert goals["Warlord"] == {"name": "Warlord", **WARLORD, "vp": 4}
    assert goals["Greatest Military"] == {
        "name": "Greatest Military",
        "type": "most",
        "condition": "5+ military",
        "vp": None,
    }
    assert "Budget Surplus" not in goals
    assert goals["Uplift Knowledge"]["condition"] == "3+ Uplift cards"


def test_four_and_two_are_drawn_from_the_edited_pool(load):
    game = load(**STORM, goal_tiles=EDITS)
    goals, deals = pool(game), [game.new_state(0, deal).goals for deal in range(60)]
    for drawn in deals:
        assert sorted(goals[name]["type"] for name in drawn) == ["first"] * 4 + ["most"] * 2
    assert {name for drawn in deals for name in drawn} == set(goals)


@pytest.mark.parametrize("goals", [{}, {"goals": True}, {"goals": ["warlord"]}])
def test_a_set_without_goals_plays_with_the_designers(load, goals):
    game = load(goal_tiles={"Warlord": WARLORD}, **goals)
    assert game.new_state().goals == ("Warlord",)
    assert game.remarks() == []
    assert game.describe().endswith("4 players, goals, 1 goal changed")


def test_goals_that_cannot_come_into_play_are_named(load):
    off = load(goals=False, goal_tiles=EDITS)
    assert off.resolved() == load().resolved()
    idle = "Warlord, Greatest Military, Uplift Knowledge"
    assert off.remarks() == [f"Goals not used, since goals are off: {idle}"]
    listed = load(goals=["Warlord", "Uplift Knowledge"], goal_tiles=EDITS)
    assert listed.remarks() == ["Goals not used, not being in the list of goals: Greatest Military"]


def test_goals_that_need_prestige_are_named_where_there_is_none(load):
    tiles = {"Either": {"type": "first", "condition": "1+ prestige or 9+ chips"}}
    keys = {"goals": ["Galactic Standing", "Either"], "goal_tiles": tiles}
    (remark,) = load(**keys).remarks()
    assert remark.endswith("since prestige needs The Brink of War: Galactic Standing")
    assert load(set="brink_of_war", **keys).remarks() == []


def scores(goal, *tableaus, **keys):
    """Each seat's points from the goal, once a phase has ended."""
    players = [{"tableau": tableau, "actions": ["develop"]} for tableau in tableaus]
    scenario = {"goal_tiles": {"Mine": goal}, **keys}
    return [
        with_goal - without
        for with_goal, without in zip(
            finish(position(*players, scenario=scenario)).scores,
            finish(position(*players)).scores,
            strict=True,
        )
    ]


THREE = ["New Sparta", "Rebel Base", "Pirate World"]
TWO = ["Rebel Outpost", "Rebel Miners", "Old Earth"]
OTHER_THREE = ["Rebel Outpost", "Rebel Miners", "Runaway Robots"]


@pytest.mark.parametrize(
    ("goal", "rival", "points"),
    [
        (WARLORD, TWO, [3, 0]),
        (WARLORD | {"vp": 7}, OTHER_THREE, [7, 7]),
        (WARLORD | {"vp": 0}, TWO, [0, 0]),
        ({"type": "most", "condition": "2+ military worlds"}, TWO, [5, 0]),
        ({"type": "most", "condition": "2+ military worlds", "vp": 9}, TWO, [9, 0]),
        ({"type": "most", "condition": "2+ military worlds", "vp": 9}, OTHER_THREE, [3, 3]),
        ({"type": "most", "condition": "2+ military worlds", "vp": 2}, OTHER_THREE, [2, 2]),
    ],
)
def test_a_new_goal_scores(goal, rival, points):
    assert scores(goal, THREE, rival) == points


@pytest.mark.parametrize(
    ("condition", "points"),
    [
        ("3 or more worlds and no non-military worlds", [3, 0]),
        ("2 or fewer military worlds", [0, 3]),
        ('a "Old Earth" or 2+ worlds costing 6 or more', [0, 3]),
        ("a world worth 6 VP or more", [3, 0]),
        ("no cards in hand", [3, 3]),
    ],
)
def test_a_condition_of_the_designers_own(condition, points):
    assert scores({"type": "first", "condition": condition}, THREE, TWO) == points


def test_a_goal_counts_a_keyword_of_the_designers_own():
    goal = {"type": "most", "condition": "1+ Pirate cards"}
    assert scores(goal, THREE, TWO, cards={"Pirate World": {"keywords": "Pirate"}}) == [5, 0]


def test_a_goal_without_vp_follows_the_house_rule():
    assert scores(WARLORD, THREE, TWO, house={"first_goal_vp": 8}) == [8, 0]


def test_changes_are_told(load):
    more = {"Galactic Status": {"type": "most", "vp": 6}, "Galactic Riches": {"vp": 3}}
    game = load(**STORM, goal_tiles=EDITS | more, cards={"Old Earth": {"vp": 3}})
    assert game.changes() == [
        "Old Earth: VP 2 -> 3.",
        "Galactic Status: the goal's type first -> most; VP 3 -> 6.",
        "Galactic Riches: the goal's VP is fixed at 3.",
        'Uplift Knowledge: a "first" goal of another set, for 3 VP: 3+ Uplift cards.',
        "Greatest Military: the goal's condition '6+ military' -> '5+ military'.",
        'Warlord: a new "first" goal, for 4 VP: 3+ military worlds.',
        "Goals removed: Budget Surplus.",
    ]
    assert game.describe().endswith("goals, 1 card changed, 6 goals changed")


def test_an_edit_that_changes_nothing_is_the_published_game(load):
    same = load(**STORM, goal_tiles={"greatest military": {"condition": "6 or more  MILITARY"}})
    assert (same.resolved(), same.changes()) == (load(**STORM, goals=True).resolved(), [])
    assert all(list(row) == ["name", "type", "condition"] for row in same.resolved()["goals"])


@pytest.mark.parametrize(
    "keys", [STORM, {}, {"goals": ["Warlord", "Research Leader", "Greatest Military"]}]
)
def test_goals_survive_being_stored(load, keys):
    game = load(goal_tiles=EDITS, **keys)
    again = RaceForTheGalaxy.from_resolved(json.loads(json.dumps(game.resolved())))
    assert (again.resolved(), again.changes()) == (game.resolved(), game.changes())
    assert load(**game.variant.scenario()).resolved() == game.resolved()
    state = game.new_state(3)
    for _ in range(40):
        state.apply(state.decision().options[0])
    loaded = load_position(state.to_json())
    assert (loaded.to_json(), loaded._ruleset.goals) == (state.to_json(), game.variant.goals)


@pytest.mark.parametrize("only", [False, True])
@pytest.mark.parametrize("save", [str, lambda text: workbook(Goals=text)])
def test_the_listing_reads_back(load, tmp_path, save, only):
    printed = simkit_says("list", "goals", "--format", "csv").stdout
    game = load(save(printed), set="brink_of_war", goal_file_only=only)
    assert game.resolved() == load_scenario("brink_of_war").game.resolved()
    (tmp_path / "mine.toml").write_text(blocks("toml")[1] + "vp = 4")
    mine = simkit_says("list", "goals", tmp_path / "mine.toml", "--format", "csv").stdout
    assert load(save(mine)).listing("goals") == simkit.listing("goals", tmp_path / "mine.toml")


def test_the_file_can_be_the_whole_pool(load):
    game = load("name\nGreatest Military\nBudget Surplus\n", **STORM, goal_file_only=True)
    assert list(pool(game)) == ["Budget Surplus", "Greatest Military"]
    assert load(**game.variant.scenario()).resolved() == game.resolved()


def test_tables_apply_after_the_file(load):
    data = "name,type,condition,vp\nWarlord,first,3+ military worlds,4\nHoarder,most,2+ goods,6\n"
    tables = {"WARLORD": {"vp": "none"}, "Hoarder": {"condition": "3+ goods", "type": "same"}}
    goals = pool(load(data, goal_tiles=tables))
    assert [list(row.values()) for row in goals.values()] == [
        ["Warlord", "first", "3+ military worlds", None],
        ["Hoarder", "most", "3+ goods", 6],
    ]


def test_one_workbook_holds_both_cards_and_goals(load):
    data = workbook(Cards="name,type,cost\nOld Earth,world,1\n", Goals=blocks("csv")[0])
    game = load(data, card_file="goals.csv", **STORM)
    assert game.changes() == ["Old Earth: cost 3 -> 1.", *blocks("text")[0].splitlines()]


def test_every_mistake_in_a_sheet_has_its_row_and_column(mistakes):
    rows = [
        "name,type,condition,vp,points",
        "Warlord,frist,3+ military worlds,,",
        "Hoarder,most,,51,",
        "Greatest Militery,,5+ military,,",
        "warlord,first,3+ goods,,",
        ",first,3+ goods,,",
        "Miser,first,same,,",
        "Budget Surplus,,many things,,",
    ]
    found = mistakes("\n".join(rows))
    assert [line.partition(": ")[0].removeprefix("goals.csv, ") for line in found] == [
        "row 1, column E",
        "row 5, column name",
        "row 2, column type",
        "row 3, column condition",
        "row 3, column vp",
        "row 4, column name",
        "row 6, column name",
        "row 7, column condition",
        "row 8, column condition",
    ]
    assert "is in row 2 too" in found[1]
    assert "the nearest is 'Greatest Military'" in found[5]


MANY = {f"Goal {number}": WARLORD for number in range(MAX_GOALS + 1)}
REFUSED = [
    ({"goal_tiles": {"Warlord": {"type": "first"}}}, '"Warlord".condition: a goal needs a cond'),
    ({"goal_tiles": {"Warlord": WARLORD | {"points": 1}}}, '"Warlord".points: unknown field'),
    ({"goal_tiles": {"Budget Surplus": {"name": "Thrift"}}}, "a goal cannot be renamed"),
    ({"goal_tiles": {"Budget Surplus": {"copies": 2}}}, "copies: should be a whole number from 0"),
    ({"goal_tiles": {"Budget Surplus": {"condition": "none"}}}, "a goal needs a condition"),
    ({"goal_tiles": {"x" * 81: WARLORD}}, "a name is at most 80 characters"),
    ({"goal_tiles": {"Warlord": 3}}, "goal_tiles.Warlord: should be a valid dictionary"),
    ({"goal_tiles": {"Budget Surplus": {"copies": 0}}}, "goals: the pool has no goal to draw"),
    ({"goals": ["Budget Surplus"], "goal_tiles": EDITS}, "is listed here, but has copies = 0"),
    ({"goals": ["Warlord", "warlord"], "goal_tiles": EDITS}, "goals: 'Warlord' is listed twice"),
    ({"goals": ["Warlrd"], "goal_tiles": EDITS}, "goals: unknown goal 'Warlrd'; the nearest is 'W"),
    ({"goal_tiles": MANY}, f"goals: the pool holds at most {MAX_GOALS} goals, not {MAX_GOALS + 1}"),
    ({"goal_tiles": MANY, "goals": list(MANY)}, f"goals: a list has at most {MAX_GOALS} goals"),
    ({"goal_tiles": {str(n): {} for n in range(MAX_TABLES + 1)}}, "goal_tiles: at most 2000"),
    ({"goal_tiles": EDITS, "players": 1}, "goal_tiles: not part of the solitaire game"),
    ({"goal_tiles": {"Military Influence": {"type": "most"}}}, "condition: a 'most' goal has one"),
    (
        {"goal_tiles": {"Raider": WARLORD | {"condition": "2+ Pirate cards"}}},
        "goal 'Raider': no card has the keyword 'Pirate'",
    ),
    ({"goal_file_only": True}, "goal_file_only: needs a 'goal_file'"),
    ({"goal_file": "absent.csv"}, "absent.csv"),
]


@pytest.mark.parametrize(("keys", "reason"), REFUSED, ids=[reason for _, reason in REFUSED])
def test_a_mistake_gets_one_line(mistakes, keys, reason):
    (line,) = mistakes(**keys)
    assert reason in line


def test_the_largest_list_is_all_in_play_and_plays(tmp_path):
    run = play(tmp_path, {"goal_tiles": MANY, "goals": list(MANY)[1:]}, bots="heuristic", games=4)
    assert run.sql("SELECT count(DISTINCT goal) FROM goals").item() == MAX_GOALS


@pytest.mark.mostly_python
def test_a_run_keeps_its_goals_when_the_file_changes(tmp_path):
    name, sheet = "=<b>War's end</b> $x$", tmp_path / "goals.csv"
    sheet.write_text(f"name,type,condition,vp\n{name},first,2+ cards,4\nBudget Surplus,,,\n")
    scenario = {"players": 2, "goal_file": str(sheet)}
    play(tmp_path / "run", scenario, games=4)
    run = play(tmp_path / "run", scenario, games=40, jobs=2)
    assert_same_tables(run, play(tmp_path / "whole", scenario, games=40), ("games", "goals"))
    sheet.write_text(sheet.read_text().replace("2+ cards", "3+ cards"))
    with pytest.raises(InputError, match=r'condition is "2\+ cards" there and "3\+ cards" here'):
        play(tmp_path / "run", scenario, games=44)
    assert f"the goal {name}" in run.replay(0)
    assert run.sql("SELECT max(vp) FROM goals WHERE goal <> 'Budget Surplus'").item() == 4
    with rendering():
        page = Page(simkit.write_report(run))
    assert name in [row[0] for row in page.tables["goals"][0]]
    assert any(name in texts for texts in page.figures())
    assert {row["goal"]: row["vp"] for row in page.csv("goals")} == {
        f"'{name}": "4",
        "Budget Surplus": "",
    }


@pytest.mark.mostly_python
def test_a_comparison_names_the_edit(tmp_path):
    a = {"players": 2, "goal_tiles": {"Warlord": WARLORD}}
    b = {"players": 2, "goal_tiles": {"Warlord": WARLORD | {"vp": 9}}}
    found = simkit.compare(a, b, games=40, bots="random", jobs=1, out=tmp_path, quiet=True)
    assert "Warlord's VP is none in A and 9 in B" in Page(found.page).text


def test_a_study_varies_a_goal_and_its_scenario_takes_the_file_along(tmp_path):
    (tmp_path / "goals.csv").write_text(blocks("csv")[0])
    (tmp_path / "mine.toml").write_text(blocks("toml")[2])
    scenario, path = load_scenario(tmp_path / "mine.toml"), ("goal_tiles", "warlord", "vp")
    assert scenario.game.value_at(path) == 4
    (tmp_path / "out").mkdir()
    written = write_scenario(scenario.edited({path: 6}), "Tuned", tmp_path / "out" / "tuned.toml")
    (tmp_path / "goals.csv").unlink()
    assert pool(load_scenario(written).game)["Warlord"] == {"name": "Warlord", **WARLORD, "vp": 6}


def test_the_manuals_examples_do_what_it_says(load, mistakes):
    inline, listed, filed = (tomllib.loads(text) for text in blocks("toml"))
    assert load(**inline).changes() == blocks("text")[0].splitlines()
    assert load(blocks("csv")[0], **filed).resolved() == load(**inline).resolved()
    assert sorted(load(**listed).new_state().goals) == sorted(listed["goals"])
    wrong = {"Greatest Militery": {"vp": 2}}
    found = mistakes("name,type,condition\nWarlord,frist,3+ goods\n", goal_tiles=wrong)
    assert found == blocks("text")[1].splitlines()
    for line in blocks("conditions")[0].splitlines():
        goal = dict(zip(("type", "condition"), line.split(": "), strict=True))
        cards = {"Pirate World": {"keywords": "Pirate"}}
        game = load(goal_tiles={"Mine": goal}, cards=cards)
        assert pool(game)["Mine"]["condition"] == goal["condition"]
    assert f"or in a list | {MAX_GOALS} |" in PAGE
    assert f"tables | {MAX_TABLES} |" in PAGE
    assert f"| {MAX_CLAUSES} clauses and {MAX_POWER_LENGTH} characters |" in PAGE
