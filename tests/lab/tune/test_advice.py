"""A study keeps cards played, offers a shortlist, asks the styles, and says the time left."""

from pathlib import Path
from types import SimpleNamespace

import pytest

import simkit
from simkit.lab.tune.lineups import choose_lineups
from simkit.lab.tune.progress import StudyProgress
from simkit.lab.tune.shortlist import smallest_first
from simkit.lab.tune.study import load_study
from tests.runs.support import play

FAN_SET = {"players": 2, "card_file": str(Path(__file__).parents[1] / "fan_set.csv")}
QUICK = {"bots": "heuristic", "second_bots": "random", "jobs": 1, "quiet": True}
PLACED = """
    SELECT avg((round_placed IS NOT NULL)::INT) FROM cards
    WHERE card = 'Boom Town' AND round_seen IS NOT NULL
"""

pytestmark = pytest.mark.usefixtures("no_figures")


def to_par(card, out, **values):
    target = {"measure": "effect", "of": card, "within": 12}
    study = {"scenario": FAN_SET, "target": target, "vary": {"cards": {card: values}}}
    return simkit.tune(study, games=400, out=out, **QUICK)


def test_a_card_priced_out_of_play_is_not_balanced(tmp_path):
    found = to_par("Boom Town", tmp_path, cost=[30])
    assert (found.reached, found.changes) == (False, {})
    assert found.summary[0].startswith(
        "The target was met only by killing Boom Town. With [Boom Town: cost 1 -> 30], it is"
        " placed 0.0% of the times that it is seen. A dead card is not balanced"
    )


def test_a_card_that_is_dead_already_does_not_meet_its_target(tmp_path):
    found = to_par("Arms Dealer", tmp_path, cost=[12])
    assert not found.reached
    assert found.summary[0].startswith("The target is met only because nobody plays Arms Dealer")
    assert set(found.tables["confirmation"].filter(check="confirm")["status"]) == {"dead"}


def test_each_edit_of_the_shortlist_is_a_scenario_in_which_the_card_is_played(tmp_path):
    mine = {"type": "world", "cost": 1, "vp": 15, "kind": "Rare", "goods": "production"}
    study = {
        "scenario": {"players": 2, "cards": {"Boom Town": mine | {"produce": "produce here"}}},
        "target": {"measure": "effect", "of": "Boom Town", "within": 14},
        "vary": {"cards": {"Boom Town": {"cost": [1, 30], "vp": [1, 0]}}},
        "sweep": True,
    }
    found = simkit.tune(study, games=300, out=tmp_path / "out", **QUICK)
    assert found.reached and found.scenario == found.shortlist[0].scenario
    first, second = found.shortlist
    assert (first.scenario.name, second.scenario.name) == ("tuned.toml", "tuned-2.toml")
    assert {first.edit, second.edit} == {"Boom Town: VP 15 -> 1", "Boom Town: VP 15 -> 0"}
    assert f"[{second.edit}], in tuned-2.toml" in " ".join(found.summary)
    other = play(tmp_path / "run", second.scenario, games=100, bots="heuristic", log="cards")
    vp = other.sql("SELECT vp FROM card_info WHERE card = 'Boom Town'").item()
    assert second.changes == {("cards", "Boom Town", "vp"): vp}
    assert other.sql(PLACED).item() > 0.1


def lone_win_rate(found, row, bot):
    run = simkit.open(found.folder / row["run"])
    return run.sql(f"SELECT avg(win) FROM players WHERE bot = '{bot}'").item()


def test_skill_is_the_win_rate_of_one_seat_among_weaker_ones(tmp_path):
    study = {
        "scenario": {"players": 3, "house": {"tableau_end": 4}},
        "target": {"measure": "skill", "against": 0, "value": 100},
        "vary": {"house.tableau_end": [3]},
        "sweep": True,
    }
    found = simkit.tune(study, games=60, out=tmp_path, second_bots="random", jobs=1, quiet=True)
    row = found.tables["confirmation"].row(0, named=True)
    bots = simkit.open(tmp_path / row["run"])._parts[0].manifest.bots
    assert bots == ["expert:depth=0", *["expert:depth=0:skill=0"] * 2]
    assert row["value"] == pytest.approx(lone_win_rate(found, row, bots[0]))
    assert row["value_low"] > 1 / 3
    assert "the stronger player's win rate" in found.summary[1]
    assert set(found.tables["confirmation"]["check"]) == {"confirm"}


def test_strategies_are_even_when_each_wins_as_often_as_their_average(tmp_path):
    study = {
        "scenario": {"players": 2},
        "target": {"measure": "strategy", "within": 50},
        "vary": {"house.chip_pool": [12]},
    }
    found = simkit.tune(study, games=100, out=tmp_path, **QUICK)
    rows = found.tables["confirmation"].filter(edited=False)
    query = "SELECT bot, avg(win) FROM players WHERE run LIKE 'confirm%' GROUP BY bot"
    rates = dict(simkit.open(tmp_path).sql(query).rows())
    styles = [rates[f"heuristic:style={style}"] for style in rows["subject"]]
    assert rows["subject"].to_list() == ["military", "consume", "develop"]
    assert rows["value"].to_list() == pytest.approx(styles)
    assert rows["miss"].to_list() == pytest.approx([rate - sum(styles) / 3 for rate in styles])


@pytest.mark.parametrize("known", [True, False])
def test_the_second_opinion_is_that_of_the_styles_wherever_the_net_knows_them(known, monkeypatch):
    monkeypatch.setattr(
        "simkit_bots.expert.bots.knows_style", lambda _, __, style: known or not style
    )
    lineups = choose_lineups(load_study({"target": {}}), None, None, 0)
    styles = [f"expert:depth=0:style={style}" for style in ("military", "consume", "develop")]
    assert [lineup.bots for lineup in lineups.second] == (styles if known else ["heuristic"])


def test_the_time_left_follows_the_games_that_are_really_played():
    now, said = [0.0], []
    progress = StudyProgress(lambda share, text, news: said.append(text), lambda: now[0])
    progress.expect({"Searching": 3000, "Checking": 1000})
    with progress.trial("kept from before", 1000, 1):
        pass
    assert said[-1] == "Searching: 25% of the study done"
    with progress.trial("new", 1000, 2) as advance:
        now[0] += 10
        advance(1000)
        assert said[-1] == "Searching: 38% of the study done, about 50 s left"
        now[0] += 10
        advance(1000)
    with progress.trial("new", 500, 2):
        pass
    progress.begin("Checking")
    assert said[-1] == "Checking: 67% of the study done, about 20 s left"


def test_a_study_says_its_stages_and_not_its_trials(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("simkit.runs.progress.LINE_SECONDS", 1e9)
    study = {"scenario": {"players": 2}, "vary": {"house.chip_pool": [6, 8, 10, 12]}}
    simkit.tune(study, games=10, out=tmp_path, **QUICK | {"quiet": False})
    _, *lines = capsys.readouterr().err.splitlines()
    assert [line.split()[0] for line in lines] == ["Sweeping:", "The"]


def test_a_smaller_edit_that_fresh_games_make_sure_leads_the_shortlist():
    fresh = [SimpleNamespace(edit=name) for name in ("winner", "small", "smallest", "equal")]
    steps = {"winner": 3, "small": 2, "smallest": 1, "equal": 3}
    assert smallest_first(fresh, steps, ["small", "equal"]) == [fresh[1], fresh[0], *fresh[2:]]
    assert smallest_first(fresh, steps, ["equal"]) == fresh
