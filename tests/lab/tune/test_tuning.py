import tomllib

import pytest

import simkit
from simkit.runs.scenario import load_scenario
from tests.cli.test_commands import simkit_says
from tests.report.reading import Page
from tests.runs.support import contents, play

QUICK = {"bots": "heuristic", "jobs": 1, "quiet": True}
HANDICAP = {
    "scenario": {"players": 2, "cards": {"Old Earth": {"vp": 5}}},
    "keep": ["vp"],
    "shortlist": 1,
    "second_bots": "heuristic:style=consume",
    "target": {"of": "old earth", "like": {"players": 2}, "within": 4},
}


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    return simkit.tune(HANDICAP, games=6000, out=tmp_path_factory.mktemp("tune"), **QUICK)


def earths_win_rate(folder, scenario):
    run = play(folder, scenario, games=16_000, seed=77, bots="heuristic")
    return run.sql("SELECT avg(win) FROM players WHERE start_world = 'Old Earth'").item()


def test_a_world_given_points_is_brought_back_without_touching_them(result, tmp_path):
    assert result.reached and result.changes
    assert tomllib.loads(result.scenario.read_text())["cards"]["Old Earth"]["vp"] == 5
    old = earths_win_rate(tmp_path / "old", {"players": 2})
    assert earths_win_rate(tmp_path / "tuned", result.scenario) == pytest.approx(old, abs=0.04)
    assert earths_win_rate(tmp_path / "given", HANDICAP["scenario"]) > old + 0.08


def test_poor_candidates_stop_early_and_the_winner_meets_fresh_deals(result):
    candidates, confirmation = result.tables["candidates"], result.tables["confirmation"]
    assert candidates["games"].min() == 750 and candidates["chosen"][0]
    seeds = {
        name.split("-")[0]: simkit.open(result.folder / name)._parts[0].manifest.seed
        for name in [*candidates["run"], *confirmation["run"]]
    }
    assert seeds["search"] == 0 != seeds["confirm"] == seeds["second"]
    assert confirmation["bots"].n_unique() == 2
    assert set(Page(result.page).tables) == set(result.tables) <= set(result.figures)


def test_the_same_call_again_plays_nothing(result):
    before = contents(result.folder)
    again = simkit.tune(HANDICAP, games=6000, out=result.folder, **QUICK)
    assert again.summary == result.summary
    assert contents(result.folder) == before
    with pytest.raises(simkit.InputError, match="holds another study"):
        simkit.tune(HANDICAP | {"keep": []}, out=result.folder, **QUICK)


def test_a_length_is_reached_and_a_second_bot_that_disagrees_is_a_warning(tmp_path, no_figures):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/cards.csv").write_text("name,vp\nNew Sparta,3\n")
    (tmp_path / "in/mine.toml").write_text('card_file = "cards.csv"')
    study = (
        'scenario = "mine.toml"\nsecond_bots = "random"\nshortlist = 1\n'
        '[target]\nmeasure = "rounds"\nvalue = 9'
    )
    (tmp_path / "in/short.toml").write_text(study)
    options = "--games", 600, "--bots", "heuristic", "--jobs", 1, "--out", tmp_path / "out"
    said = simkit_says("tune", tmp_path / "in/short.toml", *options)
    assert "Warning: the bots disagree" in said.stdout
    run = play(tmp_path / "check", tmp_path / "out/tuned.toml", games=1500, bots="heuristic")
    assert run.sql("SELECT avg(rounds) FROM games").item() == pytest.approx(9, abs=0.3)
    assert run.sql("SELECT vp FROM card_info WHERE card = 'New Sparta'").item() == 3


def test_a_target_out_of_reach_says_so(tmp_path, no_figures):
    study = {"target": {"measure": "rounds", "value": 3}, "vary": {"house.tableau_end": [11]}}
    found = simkit.tune(study, games=80, out=tmp_path, second_bots="random", **QUICK)
    assert not found.reached
    nearest = "The nearest: tableau size that ends the game 12 -> 11."
    assert found.summary[0] == f"No edit was shown to reach the target. {nearest}"


def test_a_sweep_plays_every_combination(tmp_path):
    vary = {"players": [2, 4], "cards": {"public works": {"cost": {"from": 1, "to": 5, "step": 4}}}}
    found = simkit.tune({"vary": vary}, games=200, out=tmp_path, **QUICK)
    rates = found.tables["candidates"].filter(measure="placed_when_seen")
    assert rates["edit"].to_list() == [
        "unchanged",
        "number of players 4 -> 2",
        "number of players 4 -> 2, Public Works: cost 1 -> 5",
        "Public Works: cost 1 -> 5",
    ]
    assert rates["change"][0] == 0 and rates["change_high"][3] < -0.3
    assert found.scenario is None and "candidates" in found.figures
    assert found.summary[0].startswith("Public Works' play rate falls most with [")
    assert "enough to matter" in found.summary[0]
    assert "_" not in Page(found.page).text.replace(".csv", "")


def test_a_sweep_with_a_target_names_a_winner(tmp_path, no_figures):
    target = {"measure": "placed_when_seen", "of": "Public Works", "value": 0, "within": 1}
    study = {
        "sweep": True,
        "target": target,
        "vary": {"cards": {"Public Works": {"cost": [3, 30]}}},
    }
    found = simkit.tune(study, games=200, out=tmp_path, second_bots="random", **QUICK)
    assert found.changes == {("cards", "Public Works", "cost"): 30}


def test_every_suggested_edit_of_every_start_world_can_be_played():
    scenario = load_scenario("brink_of_war")
    worlds = [
        card["name"] for card in scenario.game.listing("cards") if card["start_world"] is not None
    ]
    for tunable in (tunable for name in [*worlds, ""] for tunable in scenario.game.tunables(name)):
        assert tunable.now not in [value for way in tunable.ways for value in way]
        if not tunable.shares_key:
            furthest = tunable.ways[0][-1]
            assert scenario.edited({tunable.path: furthest}).game.value_at(tunable.path) == furthest


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('scenario = "base"', "needs a [target]"),
        ('scenario = "bse"\n[target]', "scenario: unknown scenario 'bse'"),
        ("[targt]", "unknown key 'targt'; the nearest is 'target'"),
        ('[target]\nof = "Old Erth"', "target.of: unknown start world 'Old Erth'"),
        ('[target]\nmeasure = "round"', "target.measure: unknown measure 'round'"),
        ('[target]\nmeasure = "rounds"', "target.value: 'rounds' needs a number"),
        ('[target]\nmeasure = "effect"', "target.of: name the cards"),
        ('[target]\nmeasure = "claimed"\nvalue = 50', "the scenario has no goals"),
        ("[target]\nvalue = 0.25", "should be a percentage"),
        ('[target]\nmeasure = "skill"', "target.value: 'skill' needs a number"),
        ("[target]\nagainst = 3", "target.against: is only for the measure 'skill'"),
        ('[target]\nmeasure = "strategy"\nof = "militry"', "unknown style 'militry'"),
        ('bots = "random"\n[target]\nmeasure = "strategy"', "'strategy': bot 'random:style="),
        ('bots = "random,heuristic"\n[target]\nmeasure = "strategy"', "needs one bot"),
        ("shortlist = 0\n[target]", "shortlist: should be"),
        ("[target]\nwithin = 0", "within: should be greater than 0"),
        ('[target]\nvalue = 25\nlike = "base"', "not both"),
        ('keep = "pv"\n[target]', "keep: unknown field 'pv'"),
        ("games = 0\n[target]", "games: should be a whole number"),
        ('bots = "human"\n[target]', "a person cannot play"),
        ('second_bots = "expret"\n[target]', "second_bots: unknown bot"),
        ("[vary]\nplayers = 3", "vary.players: should be a list of values"),
        ("[vary]\nplayers = [2, 9]", "vary: players: the base game takes 2 to 4"),
        ("[vary]\nplayers = { from = 2 }", "'to' is missing"),
        ("[vary]\nplayers = { from = 2, to = 9999999999 }", "at most 200 values"),
        ('[vary]\nbots = ["random"]', "cannot be varied"),
        ('[vary.cards."Old Erth"]\nvp = [1]', "the nearest is 'Old Earth'"),
        (
            "[vary]\nround_limit = {from = 1, to = 99}\nhouse.hand_limit = {from = 1, to = 9}",
            "at most 500 comb",
        ),
    ],
)
def test_a_bad_study_is_refused_before_any_game(text, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "study.toml").write_text(text)
    said = simkit_says("tune", "study.toml", status=2).stderr
    assert message in said and "study.toml: " in said
    assert not (tmp_path / "runs").exists()
