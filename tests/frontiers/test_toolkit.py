"""The board game through the commands and the Python API."""

import polars as pl
import pytest

import simkit
from tests.frontiers.table import position, seat

pytestmark = pytest.mark.mostly_python

NOTE = "stand-in set, not the published game"
TWO = {"game": "frontiers", "players": 2}
QUICK = {"jobs": 1, "quiet": True}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    out = tmp_path_factory.mktemp("frontiers") / "run"
    return simkit.run("frontiers", games=400, bots="heuristic", out=out, **QUICK)


@pytest.fixture(scope="module")
def report(run):
    return simkit.balance(run)


def test_the_report_opens_with_the_note_and_speaks_of_tiles(report):
    page = report.write().read_text("utf-8")
    assert NOTE in report.summary[0]
    for heading in ("Home colonies", "Tiles", "9-cost developments", "Goals", "Turn order"):
        assert f">{heading}</h" in page
    assert "tart world" not in page and "6-cost" not in page


def test_the_new_tables_agree_with_sql(run, report):
    queries = {
        "charted_goals": """SELECT goal, count(first_round) / 400 AS in_play,
            avg(vp) FILTER (first_round IS NOT NULL) AS keeper_points,
            avg(vp) FILTER (first_round IS NULL) AS other_points FROM goals GROUP BY ALL""",
        "priority": """SELECT priority::BIGINT AS priority, round::BIGINT AS round,
            avg(win) AS win_rate
            FROM rounds JOIN players USING (game_id, seat) WHERE round < 5 GROUP BY ALL""",
        "actions_by_priority": """SELECT priority::BIGINT AS priority, 'develop' AS action,
            avg(list_contains(actions, 'develop')::INT) AS chosen FROM rounds GROUP BY ALL""",
    }
    for table, query in queries.items():
        expected = run.sql(query)
        keys = [name for name, kind in expected.schema.items() if kind != pl.Float64]
        both = expected.join(report.tables[table], on=keys)
        assert len(both) == len(expected) >= 4
        for name in set(expected.columns) - set(keys):
            assert both[name].to_list() == pytest.approx(both[f"{name}_right"].to_list())


def test_the_log_of_tiles_adds_up_to_the_scores(run):
    gaps = run.sql("""
        SELECT sum(vp) - any_value(card_vp + bonus_vp) AS points,
            count_if(in_tableau) - any_value(tableau) AS tiles,
            count_if(in_opening_deal) - 2 AS homes
        FROM cards JOIN players USING (game_id, seat) GROUP BY game_id, seat""")
    assert set(gaps.rows()) == {(0, 0, 0)}
    drawn, explores = run.sql("""SELECT (SELECT sum(len(rounds_drawn)) FROM cards),
        (SELECT count(*) FROM decisions WHERE chosen = 'action:explore')""").row(0)
    assert 7 * explores < drawn < 10 * explores


def test_a_planted_world_and_home_colony_head_their_lists(tmp_path):
    tiles = {"Scrap Belt": {"vp": 25}, "Minstrel Fleet": {"vp": 20}}
    planted = simkit.run(
        TWO | {"cards": tiles}, games=2500, bots="heuristic", log="cards", out=tmp_path, **QUICK
    )
    tables = simkit.balance(planted).tables
    assert tables["cards"].select("card", "verdict").row(0) == ("Scrap Belt", "strong")
    assert tables["start_worlds"].select("start_world", "verdict").row(0) == (
        "Minstrel Fleet",
        "strong",
    )


def test_a_replay_tells_each_selection_and_the_stored_winner(run):
    story = run.replay(3)
    rounds = run.sql("SELECT rounds FROM games WHERE game_id = 3").item()
    winner = run.sql("SELECT seat FROM players WHERE game_id = 3 AND win > 0")["seat"][0]
    assert story.count(" selects ") == 4 * rounds
    assert f"Won by seat {winner}" in story
    assert (
        len(simkit.explain(run, 3, games=4, seat=0, bots="heuristic", **QUICK).chances) > 4 * rounds
    )


def test_a_run_extends_to_the_tables_of_an_unbroken_one(run, tmp_path):
    for games in (150, 400):
        again = simkit.run("frontiers", games=games, bots="heuristic", out=tmp_path, **QUICK)
    assert again.players.collect().equals(run.players.collect())


def test_analyze_finds_the_winning_selection():
    state = position(
        seat(chips=11, actions=["develop"]),
        seat(chips=12, actions=["retreat"]),
        round=9,
        scenario={"round_limit": 9},
    )
    state.apply("action:produce")
    found = simkit.analyze(state.to_json(), games=20, bots="heuristic", **QUICK)
    assert (found.options["win_rate"][0], found.decision.seat) == (1, 1)
    assert NOTE in found.notice


def test_compare_tune_and_tournament_carry_the_note(tmp_path):
    dearer = TWO | {"cards": {"Space Marines": {"cost": 9}}}
    change = simkit.compare(
        TWO, dearer, games=300, bots="heuristic", log="cards", out=tmp_path / "c", **QUICK
    )
    assert ("Space Marines", "placed_when_seen", "lower") in change.flagged.select(
        "subject", "measure", "verdict"
    ).rows()
    study = {
        "scenario": TWO,
        "target": {"measure": "rounds", "value": 5, "within": 1.5},
        "vary": {"house.chip_pool": [6]},
    }
    tuned = simkit.tune(
        study, games=80, bots="heuristic", second_bots="random", out=tmp_path / "s", **QUICK
    )
    assert tuned.changes == {("house", "chip_pool"): 6}
    match = simkit.tournament(TWO, bots="heuristic,random", games=100, out=tmp_path / "t", **QUICK)
    assert match.verdicts["stronger"].to_list() == ["heuristic"]
    assert all(NOTE in text for text in (change.summary[0], tuned.summary[0], match.notice))


def test_two_games_cannot_be_compared_and_weights_stay_with_their_game(tmp_path):
    with pytest.raises(simkit.InputError, match="no measures in common"):
        simkit.compare("base", "frontiers", out=tmp_path / "c")
    trained = simkit.train(TWO, games=100, out=tmp_path / "w", **QUICK)
    with pytest.raises(simkit.InputError, match="made for the game 'frontiers', not for 'rftg'"):
        simkit.run("base", bots=f"expert:weights={trained.weights}", out=tmp_path / "r")


def test_a_barred_bot_never_selects_or_places_what_is_barred(tmp_path):
    bot = "random:bar=envoys:bar=military_world"
    barred = simkit.run(TWO, games=200, bots=f"{bot},random", out=tmp_path, **QUICK)
    counts = barred.sql("""
        SELECT bot, count_if(chosen = 'action:envoys'), count_if(chosen LIKE 'conquer:%')
        FROM decisions JOIN players USING (game_id, seat) GROUP BY bot ORDER BY bot""").rows()
    assert min(counts[0][1:]) > 20
    assert counts[1][1:] == (0, 0)


def test_a_person_can_play(tmp_path, monkeypatch, capsys):
    answers = iter(["?", "?old erth", "what", *["1"] * 500])
    monkeypatch.setattr("builtins.input", lambda prompt: next(answers))
    simkit.run(TWO | {"goals": True}, games=1, bots="human,heuristic", out=tmp_path, **QUICK)
    said = capsys.readouterr().out
    for text in ("Choose a home colony", "Old Earth (world", "Select an action", "?tile", "Won by"):
        assert text in said
