import json
import os
import threading
import typing
from pathlib import Path

import pytest

import simkit
from simkit.runs.bots.class_code import class_hash
from simkit.runs.bots.parameters import read_parameters
from simkit.runs.bots.seating import _FILE_BOT, seat_bots
from tests.runs.support import SHORT, assert_same_tables, column, game_for, play, python, write_bot

TUNABLE = """
from __future__ import annotations
from dataclasses import dataclass
import simkit

@dataclass
class Tunable(simkit.Bot):
    budget: int = 1
    def __post_init__(self):
        if self.budget < 0:
            raise ValueError("no negative budgets")
    def choose(self, observation, decision):
        for _ in range(self.budget):
            self.rng.random()
        return decision.options[0]

class Lazy(simkit.Bot):
    pass

helper = 3
"""


class First(simkit.Bot):
    def choose(self, observation, decision):
        return decision.options[0]


@pytest.fixture
def tunable(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("t.py").write_text(TUNABLE)


def picked_places(run):
    return run.sql("SELECT DISTINCT list_position(options, chosen) FROM decisions").rows()


@pytest.mark.parametrize(
    ("bots", "players", "seats", "rotations"),
    [
        ("random", 4, "rrrr", 1),
        ("random,heuristic", 4, "rhrh", 2),
        ("random, Heuristic", 3, "rhr", 3),
        (["heuristic", "random", "random", "random"], 4, "hrrr", 4),
        (["random", "random"], 2, "rr", 1),
    ],
)
def test_bots_repeat_around_the_table(bots, players, seats, rotations):
    seating = seat_bots(bots, game_for(players), Path())
    assert "".join(name[0] for name in seating.names) == seats
    assert seating.rotations == rotations


def test_each_bot_plays_each_seat_of_each_deal(tmp_path):
    run = play(tmp_path, {"players": 3}, games=7, bots="heuristic,random,random")
    assert column(run.games, "deal_id") == [0, 0, 0, 1, 1, 1, 2]
    seats = run.sql("SELECT seat FROM players WHERE bot = 'heuristic' ORDER BY game_id")["seat"]
    assert sorted(seats[:3]) == sorted(seats[3:6]) == [0, 1, 2]
    worlds = """SELECT count(DISTINCT start_world) FROM players JOIN games USING (game_id)
        GROUP BY deal_id, seat"""
    assert set(run.sql(worlds).to_series()) == {1}


@pytest.mark.parametrize(
    ("bots", "message"),
    [
        ("rando", "unknown bot 'rando'; the nearest is 'random'"),
        ("rando,heuristik", "'random'.*\n.*'heuristic'"),
        ("random,,random", "name is missing"),
        (["random"] * 5, "5 bots cannot sit in 4 seats"),
        ("random:depth=2", "unknown parameter 'depth'"),
        ("t.py:Tunable:budgit=2", "unknown parameter 'budgit'; the nearest is 'budget'"),
        ("t.py:Tunable:budget=lots", "budget should be a whole number, not 'lots'"),
        ("t.py:Tunable:budget", "reads key=value"),
        ("t.py:Tunable:budget=1:budget=2", "given twice"),
        ("t.py:Tunable:budget=-1", r"ValueError: no negative budgets \(.*t.py, line 11\)"),
        ("t.py:Tunabel", "unknown class 'Tunabel'; the nearest is 'Tunable'"),
        ("t.py", "name a class after the file, as in :Tunable"),
        ("t.py:helper", "not a subclass of simkit.Bot"),
        ("t.py:Lazy", "abstract.*choose"),
        ("gone.py:Bot", "gone.py: No such file"),
        ([First()], "give the class First, not an instance"),
        ([int], "not a subclass of simkit.Bot"),
    ],
)
def test_a_bad_bot_is_refused_before_any_game(bots, message, tunable):
    with pytest.raises(simkit.InputError, match=message):
        play("out", bots=bots)
    assert not Path("out").exists()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("\ndef broken(:\n", r"SyntaxError.*bad.py, line 2"),
        ("import no_such_module", r"ModuleNotFoundError.*bad.py, line 1"),
        ("raise SystemExit(3)", "SystemExit"),
        ("", "defines no subclass"),
    ],
)
def test_a_file_that_does_not_load(source, message, tmp_path):
    (tmp_path / "bad.py").write_text(source)
    with pytest.raises(simkit.InputError, match=message):
        seat_bots("bad.py:Mine", game_for(2), tmp_path)


def test_parameters_take_the_types_that_the_constructor_declares():
    class Knobs:
        def __init__(self, depth: int, label: str = "", weight=1, fast=False, path=None): ...

    text = r"depth=3:label=007:weight=0.5:fast=True:path=C:\bots\w.bin"
    expected = {"depth": 3, "label": "007", "weight": 0.5, "fast": True, "path": r"C:\bots\w.bin"}
    assert read_parameters(text, Knobs, Path()).own == expected
    with pytest.raises(simkit.InputError, match="needs a value for depth"):
        read_parameters("fast=false", Knobs, Path())


@pytest.mark.parametrize("quoted", [False, True])
@pytest.mark.parametrize(
    "form", ["{}", "Optional[{}]", "Union[None, {}]", "{} | None", "Annotated[{}, 1]"]
)
def test_an_optional_parameter_is_read_as_its_plain_type(form, quoted, tmp_path):
    hints = [
        repr(form.format(kind)) if quoted else form.format(kind) for kind in ("Path", "int", "str")
    ]
    namespace = {"Path": Path, **vars(typing)}
    exec("class Knobs:\n def __init__(self, a: {}, b: {}, c: {}): ...".format(*hints), namespace)
    (tmp_path / "w").touch()
    found = read_parameters("a=w:b=007:c=007", namespace["Knobs"], tmp_path)
    assert found.own == {"a": tmp_path / "w", "b": 7, "c": "007"}
    assert found.files() == [tmp_path / "w"]
    with pytest.raises(simkit.InputError, match="b should be a whole number, not 'abc'"):
        read_parameters("a=w:b=abc:c=x", namespace["Knobs"], tmp_path)


def test_a_windows_path_keeps_its_drive_letter():
    match = _FILE_BOT.fullmatch(r"C:\my bots\a.py:Mine:depth=2")
    assert match.group("path", "member", "rest") == (r"C:\my bots\a.py", "Mine", "depth=2")
    assert _FILE_BOT.fullmatch("search:script=a.py") is None


def test_a_file_is_beside_the_scenario_that_names_it_or_else_in_this_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_bot(tmp_path / "study" / "bot.py", "return decision.options[0]")
    write_bot(tmp_path / "bot.py", "return decision.options[1]")
    Path("study/s.toml").write_text("players = 2\nround_limit = 2\nbots = ['bot.py:Mine']")
    assert picked_places(
        play("a", "study/s.toml", bots=None, log="decisions", allow_code=True)
    ) == [(1,)]
    assert picked_places(play("b", "study/s.toml", bots="bot.py:Mine", log="decisions")) == [(2,)]


def test_an_edit_to_a_bot_or_its_helper_reaches_every_process(tmp_path, small_shards):
    body = "return decision.options[place_helper.PLACE + {}]"
    for number, (place, offset) in enumerate([(0, 0), (1, 0), (1, -1)]):
        (tmp_path / "place_helper.py").write_text(f"PLACE = {place}")
        bot = write_bot(tmp_path / "b.py", body.format(offset), "import place_helper")
        run = play(tmp_path / str(number), SHORT, games=14, bots=bot, jobs=2, log="decisions")
        assert picked_places(run) == [(place + offset + 1,)]


def test_a_class_from_the_main_script_plays_in_workers(tmp_path):
    script = """
        import os, simkit, simkit.runs.schedule
        simkit.runs.schedule.PROBE_SECONDS = 0
        class Mine(simkit.Bot):
            def choose(self, observation, decision):
                open(f"{os.getpid()}.pid", "w").close()
                return decision.options[0]
        scenario = {"players": 2, "round_limit": 2, "bots": [Mine, "random"]}
        run = simkit.run(scenario, games=12, jobs=2, out="out")
        print(run.sql("SELECT count(*) FROM players WHERE bot = 'Mine'").item())
    """
    assert python(script, tmp_path) == "12\n"
    assert len(list(tmp_path.glob("*.pid"))) > 1


def test_a_registered_bot_plays_in_workers(tmp_path, monkeypatch, small_shards):
    write_bot(tmp_path / "plugin_bot.py", "return decision.options[1]")
    info = tmp_path / "plugin_bot-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: plugin-bot\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(
        "[simkit.bots]\nsecond = plugin_bot:Mine\nbroken = no_such_module:Bot\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    run = play(tmp_path / "out", SHORT, games=12, bots="second", jobs=2, log="decisions")
    assert picked_places(run) == [(2,)]
    listed = {row["name"]: row["description"] for row in simkit.listing("bots")}
    assert "second" in listed
    assert listed["broken"].startswith("Broken")


def _class(source):
    namespace = {"__name__": "notebook", "simkit": simkit}
    exec(source, namespace)
    return namespace["Mine"]


def test_a_class_without_a_file_is_known_by_its_code():
    source = (
        "LIMIT = 1\ndef worth(option): return len(option.kind) > LIMIT\n"
        "class Mine(simkit.Bot):\n  SIGN = 2\n"
        "  def choose(self, o, d): return max(d.options, key=lambda x: worth(x) * 3)"
    )
    assert class_hash(_class(source)) == class_hash(_class("\n\n" + source))
    for old, new in [("= 1", "= 5"), ("= 2", "= 5"), ("* 3", "* 5"), (">", "<"), ("max", "min")]:
        assert class_hash(_class(source)) != class_hash(_class(source.replace(old, new)))


def test_two_classes_of_one_name_are_told_apart():
    source = "class Mine(simkit.Bot):\n  def choose(self, o, d): return d.options[0]"
    assert seat_bots([_class(source), _class(source)], game_for(2), Path()).names == [
        "Mine",
        "Mine #2",
    ]


def test_a_class_that_cannot_be_sent_to_workers(tmp_path, small_shards):
    class Holder(First):
        lock = threading.Lock()

    with pytest.raises(simkit.InputError, match="cannot be sent to a worker"):
        play(tmp_path, SHORT, bots=Holder, jobs=2)


def test_one_bots_budget_changes_neither_the_deal_nor_the_other_seats(tunable):
    small, large = (
        play(f"out{budget}", SHORT, bots=[f"t.py:Tunable:budget={budget}", "random"])
        for budget in (1, 40)
    )
    assert_same_tables(small, large, ["games"])
    assert column(small.players, "start_world") == column(large.players, "start_world")
    assert column(small.players, "bot") != column(large.players, "bot")


def test_a_bot_keeps_nothing_from_one_game_to_the_next(tmp_path):
    made = []

    class Counter(simkit.Bot):
        def choose(self, observation, decision):
            if not hasattr(self, "first_round"):
                self.first_round = decision.round
                made.append(self)
            assert decision.round >= getattr(self, "last_round", 0)
            self.last_round = decision.round
            return decision.options[0]

    play(tmp_path, SHORT, games=5, bots=Counter)
    assert len(made) >= 10
    assert {bot.first_round for bot in made} == {0}


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("fault", "message"),
    [("1 / 0", r"raised ZeroDivisionError.*b.py, line 6"), ("return 'fly'", "picked 'fly'")],
)
def test_a_failing_bot_stops_the_run_which_starts_again_once_it_is_mended(
    fault, message, jobs, tmp_path, small_shards
):
    whole = play(tmp_path / "whole", SHORT, games=20, bots=write_bot(tmp_path / "b.py"))
    hand = simkit.rftg.new_game(deal=17, **SHORT).hands[0]
    body = f"if observation.hand == {hand}:\n    {fault}\nreturn decision.options[0]"
    bot, out = write_bot(tmp_path / "b.py", body), tmp_path / "out"
    with pytest.raises(simkit.BotError, match=message) as caught:
        play(out, SHORT, games=20, bots=bot, jobs=jobs)

    saved = out / "failed-game-17.json"
    assert (caught.value.bot, caught.value.game_id) == (bot, 17)
    assert str(saved) in str(caught.value)
    assert simkit.rftg.load_position(saved).hands[0] == hand
    assert json.loads(saved.read_text()) == json.loads(caught.value.position)
    kept = column(simkit.open(out).games, "game_id")
    assert len(kept) >= 7
    assert 17 not in kept

    assert_same_tables(play(out, SHORT, games=20, bots=write_bot(tmp_path / "b.py")), whole)
    assert not saved.exists()
    assert column(simkit.open(out / "before-mending").games, "game_id") == kept


def test_a_worker_that_dies_gives_one_message(tmp_path, small_shards):
    body = f"if os.getpid() != {os.getpid()}:\n    os._exit(1)\nreturn decision.options[0]"
    bot = write_bot(tmp_path / "b.py", body, "import os")
    with pytest.raises(simkit.SimkitError, match="a worker process died"):
        play(tmp_path / "out", SHORT, bots=bot, jobs=2)
    assert column(simkit.open(tmp_path / "out").games, "game_id") == [0, 1]
