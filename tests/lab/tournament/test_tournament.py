import csv
import math

import pytest

import simkit
from simkit.report.tournament import figures
from simkit.report.tournament.answer import pairs_in_order, who_is_stronger
from simkit.report.tournament.page import write_tournament
from tests.cli.test_commands import simkit_says
from tests.report.reading import Page
from tests.runs.support import contents

LADDER = ["random", "heuristic", "heuristic:error=0.3"]


def hold(out, players=2, **options):
    defaults = {"bots": LADDER, "games": 600, "jobs": 1, "quiet": True}
    return simkit.tournament({"players": players}, out=out, **defaults | options)


@pytest.mark.parametrize("players", [2, 3])
def test_clear_results_stop_early_and_rank_the_bots(players, tmp_path):
    result = hold(tmp_path, players)
    assert result.ratings["bot"].to_list() == ["heuristic", "heuristic:error=0.3", "random"]
    assert result.verdicts["stronger"].to_list() == [
        "heuristic",
        "heuristic:error=0.3",
        "heuristic",
    ]
    assert result.head_to_head.height == 6
    assert result.head_to_head["win_rate_n"].max() < 600
    runs = simkit.open(tmp_path)
    worlds = """SELECT DISTINCT count(DISTINCT start_world)
        FROM players JOIN games USING (run, game_id) GROUP BY deal_id, seat"""
    assert runs.sql(worlds).item() == 1
    rate = "SELECT avg(win) FROM players WHERE run LIKE '1-3-%' AND bot = 'random'"
    row = result.head_to_head.filter(bot="random", field=LADDER[2]).row(0, named=True)
    assert row["win_rate"] == pytest.approx(runs.sql(rate).item())
    assert row["ratio"] == pytest.approx(players * row["win_rate"])


def test_equal_bots_play_every_game_and_get_no_verdict(tmp_path):
    result = hold(tmp_path, bots="heuristic,heuristic:style=balanced", games=301)
    (verdict,) = result.verdicts.to_dicts()
    assert (verdict["edge"], verdict["edge_n"], verdict["stronger"]) == (0, 151, None)
    assert verdict["edge_low"] < 0 < verdict["edge_high"]


def test_the_page_opens_with_who_is_stronger_and_its_figure_agrees(tmp_path):
    """The two that play alike are not told apart, and both beat the third."""
    bots = ["random", "heuristic", "heuristic:style=balanced"]
    result = hold(tmp_path, bots=bots, games=100)
    first, *wins, close = who_is_stronger(result)
    assert first in (f"The strongest is {a} or {b}." for a, b in (bots[1:], bots[:0:-1]))
    assert sorted(text.partition(": it wins")[0] for text in wins) == [
        f"{bot} is stronger than random" for bot in bots[1:]
    ]
    assert close.startswith("These games cannot tell heuristic") and "random" not in close
    page = Page(write_tournament(result))
    assert page.text.index(first) < page.text.index("Verdicts")
    (axes,) = figures.edges(pairs_in_order(result)).axes
    names = [label.get_text() for label in axes.get_yticklabels()]
    lines = [line for lines in axes.collections for line in lines.get_segments()]
    clear_of_zero = {names[int(place)]: low > 0 for (low, place), _ in lines}
    assert clear_of_zero == {name: name.endswith("random") for name in names}
    assert len(names) == 3


def test_an_extended_tournament_equals_an_unbroken_one(tmp_path):
    hold(tmp_path / "a", games=40, stop_early=False)
    one, other = (hold(tmp_path / name, games=120, stop_early=False) for name in "ab")
    assert one.ratings.equals(other.ratings)
    assert one.head_to_head["win_rate_n"].to_list() == [120] * 6


def test_another_tournaments_folder_is_refused_and_left_alone(tmp_path):
    hold(tmp_path, games=10)
    before = contents(tmp_path)
    with pytest.raises(simkit.InputError, match=r"another tournament \(seed is 0 there and 1"):
        hold(tmp_path, games=10, seed=1)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"bots": "random"}, "2 to 20 different bots, not 1"),
        ({"bots": "random,Random"}, "named twice"),
        ({"bots": "random,heuristik"}, "nearest is 'heuristic'"),
        ({"games": 0}, "games: should be"),
        ({"log": "all"}, "unknown log level"),
    ],
)
def test_bad_input_is_refused_before_any_game(options, message, tmp_path):
    with pytest.raises(simkit.InputError, match=message):
        hold(tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()


def test_the_command_prints_tables_and_writes_a_page_in_which_names_stay_text(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "=<b>.toml").write_text('based_on = "develop"')
    bots = "random,heuristic:style==<b>.toml"
    said = simkit_says("tournament", "two_player_advanced", "--bots", bots, "--out", "t")
    assert said.stdout.strip().startswith("heuristic:style==<b>.toml is stronger than random")
    assert "rating" in said.stdout
    page = (tmp_path / "t/report/index.html").read_text()
    assert "&lt;b&gt;.toml" in page
    assert "<b>.toml" not in page
    assert page.count("<img") == 2
    with (tmp_path / "t/report/ratings.csv").open() as file:
        assert [row["bot"] for row in csv.DictReader(file)] == bots.split(",")[::-1]


def test_a_winless_bot_gets_one_bound_and_changes_no_other_rating(tmp_path):
    rivals, winless = ["heuristic", "heuristic:error=0.1"], "heuristic:bar=card"
    options = {"games": 100, "stop_early": False}
    two = hold(tmp_path / "two", bots=rivals, **options).ratings
    three = hold(tmp_path / "three", bots=[winless, *rivals], **options).ratings
    assert three.drop("rating_n")[:2].equals(two.drop("rating_n"))
    assert three["rating_low"][2] == -math.inf < three["rating_high"][2] < two["rating_low"].min()


def test_a_sweep_is_shown_as_bounds(tmp_path):
    bots = "heuristic:bar=card,heuristic"
    said = simkit_says("tournament", "two_player_advanced", "--bots", bots, "--out", tmp_path)
    page = Page(tmp_path / "report/index.html")
    for text in (said.stdout, page.text):
        assert text.index("at least +223") < text.index("at most -223")
        assert "heuristic won every game against heuristic:bar=card" in text
    winner = page.csv("ratings")[0]
    assert (winner["rating"], winner["rating_low"][:3], winner["rating_high"]) == ("", "223", "")
