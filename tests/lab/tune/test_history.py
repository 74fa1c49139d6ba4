"""Reading a person's games against the robot, and tuning to them."""

import itertools
import re
from functools import partial
from pathlib import Path
from statistics import NormalDist

import numpy as np
import pytest

import simkit
from simkit.lab.tune.opponent.choosing import choose
from simkit.lab.tune.opponent.history import History, read_history
from simkit.lab.tune.opponent.margins import MarginModel
from simkit.lab.tune.opponent.person import Habits, Person
from simkit.lab.tune.opponent.players import PRIORS, SKILLS, Manner, traits
from simkit.lab.tune.opponent.playing import Outcomes
from simkit.lab.tune.opponent.records import Record
from simkit.lab.tune.opponent.set_ups import SetUps
from simkit.lab.tune.opponent.survey import Survey
from simkit.lab.tune.opponent.tuning import trend
from simkit.lab.tune.study import load_study
from simkit.runs.scenario import load_scenario
from tests.cli.test_commands import simkit_says
from tests.report.reading import Page
from tests.runs.support import play

BASE = {"players": 1}
ROW = {"counters": 2, "counter_vp": 9, "credit": 1, "economy": 0, "cards": 4, "handicap": -3}
HEADER = "Level,Robot world,Result,My score,Robot score\n"


@pytest.fixture(scope="module")
def set_ups():
    return SetUps(load_study({"scenario": BASE, "target": {}}))


def read(set_ups, *sources):
    return read_history(sources, Path(), set_ups)


def sheet(tmp_path, text, name="games.csv"):
    (tmp_path / name).write_text(text, "utf-8")
    return tmp_path / name


@pytest.mark.parametrize(
    ("text", "record"),
    [
        ("won 6 of 20 on medium", Record(6, 20, "medium")),
        ("I won 6/20 at Medium.", Record(6, 20, "medium")),
        ("Won  6 out of 20 games on MEDIUM", Record(6, 20, "medium")),
        ("lost 14 of 20 on level 3 vs. old earth", Record(6, 20, "3", {}, "Old Earth")),
        (
            "lost 45\N{EN DASH}31 against New Sparta on hard",
            Record(0, 1, "hard", {}, "New Sparta", (31, 45)),
        ),
        ("won 41 to 38 on 2 9 1 0 4 -3", Record(1, 1, "easy", ROW, None, (41, 38))),
        ("tied on easy", Record(0.5, 1, "easy")),
    ],
)
def test_a_line_is_read(text, record, set_ups):
    assert read(set_ups, text).records == [record]


def test_lines_and_sheets_add_up_and_a_file_counts_once(set_ups, tmp_path):
    lines = sheet(tmp_path, "# March\nwon on easy\n\nlost 30-40 on hard # close\n", "games.txt")
    rows = "medium,Old Earth,L,38,47\n2 9 1 0 4 -3,?,,50,41\n4,,won 3 of 5,,\n"
    card = "\nResult,Counters,VP each,Economy,Date\nwon,3,6,2,1 May\n,,,,2 May\n"
    games = sheet(tmp_path, HEADER + rows + card)
    history = read(set_ups, "won 1 of 2 on easy, and won 0 of 1 on hard", lines, games, games)
    assert history.records == [
        Record(1, 2, "easy"),
        Record(0, 1, "hard"),
        Record(1, 1, "easy"),
        Record(0, 1, "hard", scores=(30, 40)),
        Record(0, 1, "medium", {}, "Old Earth", (38, 47)),
        Record(1, 1, "easy", ROW, None, (50, 41)),
        Record(3, 5, "4"),
        Record(1, 1, "easy", {"counters": 3, "counter_vp": 6, "economy": 2}),
    ]
    assert (history.games, history.scored) == (13, 3)
    assert history.records[-1].set_up(set_ups, "Alpha Centauri") == (3, 6, 2, 2, 4, 0)


def test_every_row_that_cannot_be_read_is_named_with_its_cause(set_ups, tmp_path):
    rows = {
        "medum,,won,,": "column level: unknown level 'medum'; the nearest is 'medium'",
        "easy,Old Erth,won,,": "column robot_world: unknown robot start world 'Old Erth'",
        "easy,,maybe,,": "column result: should be won, lost, tied",
        "easy,,3/4,,": "column result: should be won, lost, tied",
        "easy,,won,30,41": "column result: does not fit the scores, 30 for you and 41",
        "easy,,won 2 of 3,50,41": "column result: is of 3 games",
        "easy,,,30,": "column result: needs won, lost or tied",
        "easy,,won,3O,20": "column my_score: should be a whole number",
        ",Old Earth,won,,": "column level: needs a level",
        "2 6 1,,won,,": "column level: a set-up is the 6 numbers",
        "2 6 1 9 4 0,,won,,": "column level: economy: should be a whole number from 0 to 5",
    }
    with pytest.raises(simkit.InputError) as raised:
        read(set_ups, path := sheet(tmp_path, HEADER + "\n".join(rows)))
    said = str(raised.value).splitlines()
    for number, (line, cause) in enumerate(zip(said, rows.values(), strict=True), start=2):
        assert line.startswith(f"{path}, row {number}, {cause}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("won on easy\nwon 12-8 on easy", "line 2: 'won 12-8' is too low"),
        ("\nbeat it twice", "line 2: a record reads like"),
        (HEADER, "has no games yet"),
    ],
)
def test_a_file_that_cannot_be_read(text, cause, set_ups, tmp_path):
    with pytest.raises(simkit.InputError, match=cause):
        read(set_ups, sheet(tmp_path, text, "games.txt"))


def test_games_at_the_terminal_give_picks_and_under_the_same_rules_results(
    set_ups, tmp_path, monkeypatch
):
    monkeypatch.setattr("simkit.lab.player_skill.PERSON", "heuristic")
    own = play(tmp_path / "a", {"robot": ROW}, games=1, bots="heuristic")
    play(tmp_path / "b", {"robot": {"double_vp": 3}}, games=1, bots="heuristic")
    history = read(set_ups, tmp_path, tmp_path / "a")
    (_, score, win), (world, robot, _) = own.sql(
        "SELECT start_world, score, win FROM players ORDER BY seat"
    ).rows()
    assert history.records == [Record(win, 1, "easy", ROW, world, (score, robot))]
    assert (history.games, len(history.judged), history.left_out) == (2, 2, 1)


def margin(skill, world, set_up):
    """A planted game, whose margins are normal with a standard deviation of 16."""
    counters, side, credit, economy, _, handicap = set_up
    robot = counters * side / 3 + credit + 5 * economy + handicap + 8 * (world == "Old Earth")
    return 3 * skill - 5 - robot


def chance(skill, world, set_up):
    return NormalDist(0, 16).cdf(margin(skill, world, set_up))


def planted(lots, skill, world, set_up, games):
    own = lots.normal(50 + margin(skill, world, set_up) + set_up[-1], 16 / 2**0.5, games)
    return own, lots.normal(50 + set_up[-1], 16 / 2**0.5, games)


def planted_survey(set_ups, newcomer):
    """The careless outsider plays as skill 5 does."""
    players = [(n, Manner(1), partial(planted, skill=n)) for n in SKILLS]
    players += [(0, Manner(1, outsiders=(1, 0)), newcomer)]
    players += [(0, Manner(1, outsiders=(0, 1)), partial(planted, skill=5))]
    lots, outcomes = np.random.default_rng(0), []
    for (skill, manner, bot), world, _ in itertools.product(players, set_ups.worlds, range(12)):
        set_up = set_ups.at_random(world, lots)
        own, robot = bot(lots, world=world, set_up=set_up, games=2000)
        known = tuple(traits([skill], [manner])[0])
        outcomes.append(Outcomes(known, world, set_up, own - robot, 1.0 * (own > robot), robot))
    return Survey(set_ups, MarginModel(set_ups, outcomes, PRIORS), ["plain"])


@pytest.fixture(scope="module")
def survey(set_ups):
    return planted_survey(set_ups, partial(planted, skill=5))


def games_of(set_ups, skill, games, seed, level="medium"):
    lots = np.random.default_rng(seed)
    for world in lots.choice(set_ups.worlds, games):
        (own,), (robot,) = planted(lots, skill, world, set_ups.at_level(level, world), 1)
        yield Record(float(own > robot), 1, level, {}, world, (own, robot))


@pytest.mark.parametrize("skill", [-4, 2, 8, 13])
def test_a_planted_player_gets_even_games_even_off_the_scale(skill, set_ups, survey):
    level = "easy" if skill < 5 else "8"
    person = Person(survey, History(list(games_of(set_ups, skill, 1000, 1, level))))
    assert person.skill()[1] - 0.5 < skill < person.skill()[2] + 0.5
    for world in "Old Earth", "New Sparta":
        found = choose(set_ups, world, 0.5, 0.03, partial(person.forecast, world)).set_up
        _, low, high = person.win_rate(world, found)
        assert low < chance(skill, world, found) < high
        assert chance(skill, world, found) == pytest.approx(0.5, abs=0.08)
        assert (found[-1] < 0) == (skill < 0) or (world, skill) == ("Old Earth", 2)


def test_the_robots_scores_show_a_player_who_races_and_so_what_its_economy_costs_them(set_ups):
    """A planted racer holds the robot to 8 fewer points, but loses 4 more to each economy."""

    def racing(lots, world, set_up, games):
        own, robot = planted(lots, 7, world, set_up, games)
        return own - 8 - 4 * set_up[3], robot - 8

    lots, survey = np.random.default_rng(1), planted_survey(set_ups, racing)
    world, rich = "New Sparta", (2, 6, 1, 2, 4, 0)
    scores = zip(*racing(lots, world, set_ups.at_level("medium", world), 600), strict=True)
    records = [Record(float(a > b), 1, "medium", {}, world, (a, b)) for a, b in scores]
    wanted = NormalDist(0, 16).cdf(margin(7, world, rich) - 8)
    assert chance(7, world, rich) > wanted + 0.15
    said, *_ = Person(survey, History(records)).win_rate(world, rich)
    assert said == pytest.approx(wanted, abs=0.06)


def test_a_handicap_does_less_to_a_player_whose_margins_swing_widely(set_ups, survey):
    lots, world = np.random.default_rng(3), "New Sparta"
    records = [
        Record(float(lead > 0), 1, "medium", {}, world, (50 + lead / 2, 50 - lead / 2))
        for lead in lots.normal(0, 32, 1000)
    ]
    set_up = set_ups.changed(set_ups.at_level("medium", world), {"handicap": 16})
    said, *_ = Person(survey, History(records)).win_rate(world, set_up)
    assert said == pytest.approx(NormalDist(0, 32).cdf(-16), abs=0.05)


def test_a_bare_record_gives_about_wilsons_interval(set_ups, survey):
    """That of 60 wins in 200 games is 24.1% to 36.7%."""
    record = Record(60, 200, "medium", world="New Sparta")
    person = Person(survey, History([record]), Habits(unseen=0))
    said = person.win_rate("New Sparta", set_ups.at_level("medium", "New Sparta"))
    assert said == pytest.approx((0.3, 0.241, 0.367), abs=0.01)


def test_scores_and_more_games_narrow_the_range_and_it_holds(set_ups, survey):
    set_up, widths = set_ups.at_level("medium", "New Sparta"), np.zeros(3)
    held = 0
    for seed in range(20):
        games = list(games_of(set_ups, 3, 80, seed))
        bare = [Record(game.wins, 1, game.level) for game in games[:20]]
        people = (Person(survey, History(some)) for some in (bare, games[:20], games))
        _, lows, highs = np.array([each.win_rate("New Sparta", set_up) for each in people]).T
        widths += highs - lows
        held += lows[1] < chance(3, "New Sparta", set_up) < highs[1]
    assert held >= 18 and widths[0] > 1.1 * widths[1] > 1.3 * widths[2]


def test_picks_alone_place_a_player(survey, monkeypatch):
    picks = {"plain": -((np.arange(11) - 7) ** 2) / 2}
    monkeypatch.setattr(History, "picks_likelihood", lambda self: picks)
    assert Person(survey, History([])).skill()[0] == pytest.approx(7, abs=0.5)


def test_one_mistyped_score_does_little_and_a_change_of_skill_is_noticed(set_ups, survey):
    games = list(games_of(set_ups, 3, 40, 2))
    usual = Person(survey, History(games))
    mistyped = Person(survey, History([*games, Record(1, 1, "medium", {}, None, (450, 40))]))
    assert mistyped.skill()[0] == pytest.approx(usual.skill()[0], abs=0.7)
    better = History([*games, *games_of(set_ups, 9, 40, 3)])
    assert (trend(History(games), usual), trend(better, Person(survey, better))) == (0, 1)


def test_a_longer_history_moves_the_card_with_no_new_games(tmp_path, no_figures):
    study = sheet(tmp_path, 'scenario.players = 1\n[target]\nof = "New Sparta"', "me.toml")
    options = "--games", 200, "--jobs", 2, "--out", tmp_path / "out"
    said = simkit_says("tune", study, "--bots", "won 6 of 20 on medium", *options)
    assert "Going by your 20 games" in said.stdout and "Very likely" in said.stdout
    runs = sorted((tmp_path / "out").glob("*/shards/*"))
    first = load_scenario(tmp_path / "out" / "tuned.toml").game.opponent().values("New Sparta")
    sheet(tmp_path, HEADER + "hard,New Sparta,won,75,45\n" * 30)
    study.write_text(f'history = ["games.csv", "won 6 of 20 on medium"]\n{study.read_text()}')
    found = simkit.tune(study, games=200, out=tmp_path / "out", quiet=True)
    assert runs and runs == sorted((tmp_path / "out").glob("*/shards/*"))
    assert found.tables["set_ups"]["economy"].item() > first["economy"]
    card = Page(found.page.with_name("set_up.html")).text
    assert "your 50 games (30 with scores)" in card
    example = re.search(r"won 41-38 on .* against New Sparta", card)[0]
    (record,) = read(SetUps(load_study(study)), example).records
    assert record.values == {path[-1]: value for path, value in found.changes.items()}
