import copy
import json

import polars as pl
import pytest

import simkit
from tests.bots.expert.test_expert import LAST_ROUND
from tests.cli.test_commands import simkit_says
from tests.report.reading import Page, rendering
from tests.rftg.kernel.test_hidden import decisions, each_option_set
from tests.runs.support import play, write_bot


def analyze(position, **options):
    return simkit.analyze(position, **{"games": 50, "bots": "heuristic", "quiet": True} | options)


def test_a_sure_win_is_the_best_option_and_the_rest_are_clearly_behind():
    no_chips_left = LAST_ROUND | {"scenario": {"house": {"chip_pool": 22}}}
    best, *others = analyze(no_chips_left, games=400).options.to_dicts()
    assert (best["option"], best["win_rate"], best["gap"]) == ("action:consume_2x", 1, 0)
    assert best["win_rate_low"] == pytest.approx(0.9905, abs=1e-4)  # Wilson's, for 400 of 400
    assert len(others) == 6
    assert all(-1 <= row["gap_low"] <= row["gap"] < row["gap_high"] < 0 for row in others)


def test_another_seats_hand_makes_no_difference():
    tables = []
    for hand in (["Rebel Miners", "Space Marines"], ["Drop Ships", "Rebel Base"]):
        position = copy.deepcopy(LAST_ROUND)
        position["players"][1] |= {"hand": hand, "chips": 3}
        tables.append(analyze(position).options)
    assert tables[0].equals(tables[1])


def test_jobs_make_no_difference_and_the_seed_does():
    position = simkit.rftg.new_game(players=3).to_json()
    one, two, other = (
        analyze(position, **o).options for o in ({"jobs": 1}, {"jobs": 2}, {"seed": 1})
    )
    assert one.equals(two)
    assert not one.equals(other)


def test_an_earlier_seats_face_down_action_is_chosen_by_its_bot():
    """Seat 0 always doubles and wins, so seat 1 has no chance; against a random action it has."""
    assert (
        analyze(LAST_ROUND, seat=1, bots="mcts:iterations=40", games=10).options["win_rate"].max()
        == 0
    )
    assert analyze(LAST_ROUND, seat=1, bots="random").options["win_rate"].max() > 0


@each_option_set
def test_any_decision_can_be_analysed(settings):
    for state in decisions(settings, 1, 0.03):
        analysis = analyze(state.to_json(), games=2, bots="random")
        assert sorted(analysis.options["option"]) == sorted(map(str, state.decision().options))


def test_a_python_bot_can_finish_the_games(tmp_path):
    bot = write_bot(tmp_path / "last.py", "return decision.options[-1]")
    assert analyze(LAST_ROUND, bots=bot, games=3).options["option"][0] == "action:consume_2x"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seat": 2}, "seat: should be a whole number from 0 to 1"),
        ({"games": 10**7}, "games: should be"),
        ({"bots": "human"}, "a person cannot"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(simkit.InputError, match=message):
        analyze(LAST_ROUND, **options)


def test_the_command_writes_a_page_but_not_over_a_users_files(tmp_path):
    (tmp_path / "p.json").write_text(json.dumps(LAST_ROUND))
    arguments = "analyze", tmp_path / "p.json", "--games", 20, "--out"
    for _ in range(2):
        assert "action:consume_2x" in simkit_says(*arguments, tmp_path / "out").stdout
    assert pl.read_csv(tmp_path / "out/options.csv").height == 7
    assert "holds other files" in simkit_says(*arguments, tmp_path, status=2).stderr


def test_an_explained_game_follows_its_log(tmp_path):
    run = play(tmp_path, {"players": 2}, games=2, bots="heuristic,random", log="decisions")
    explained = simkit.explain(run, 0, games=20, bots="heuristic", every_decision=True, quiet=True)
    logged = run.decisions.filter(game_id=0).collect()
    taken = explained.options.filter("chosen")
    assert taken["option"].to_list() == logged["chosen"].to_list()
    assert taken["seat"].to_list() == logged["seat"].to_list()
    totals = explained.chances.group_by("round").agg(pl.col("win_rate").sum())
    assert totals["win_rate"].to_list() == pytest.approx([1] * totals.height)
    assert explained.chances.filter(seat=0)["win_rate"][-1] > 0.9


def test_replay_explains_on_request(tmp_path):
    play(tmp_path / "run", {"players": 2, "round_limit": 3}, games=1)
    arguments = "replay", tmp_path / "run", 0, "--games", 5, "--seat", 1
    with rendering():
        said = simkit_says(*arguments, "--explain", "--out", tmp_path / "page").stdout
    assert "Round 3: seat 0" in said
    assert "Seat 1, action" in said
    assert "Seat 0, action" not in said
    assert Page(tmp_path / "page/index.html").figures()
    assert "goes with --explain" in simkit_says(*arguments, status=2).stderr
