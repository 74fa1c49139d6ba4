"""Bots that leave decisions to a delegate, and bots that choose for many games in one call."""

import shutil
from pathlib import Path

import pytest

import simkit
from simkit.core.base.delegation import Delegating
from simkit.core.game import Batch
from simkit.core.kernel.transcript import TRANSCRIPT_LENGTH
from simkit.runs.bots.seating import seat_bots
from simkit.runs.cluster.worker_bundle import _unpack, pack
from simkit.runs.scenario import load_scenario
from tests.paths import ROOT
from tests.runs.support import KEYS, SHORT, assert_same_tables, column, play

SCENARIOS = {
    "rftg": {"set": "gathering_storm", "players": 3, "goals": True},
    "robot": {"set": "gathering_storm", "players": 1},
    "frontiers": {"game": "frontiers", "players": 3, "goals": True},
}
BOTS = """
import simkit

class One(simkit.Bot):
    def choose(self, observation, decision):
        place = int(observation.array().sum()) + self.rng.randrange(99)
        return decision.options[place % len(decision.options)]

class Many(simkit.BatchBot):
    batch_size = 4

    def choose_many(self, observations, decisions, rngs):
        places = [int(o.array().sum()) + rng.randrange(99) for o, rng in zip(observations, rngs)]
        return [str(d.options[n % len(d.options)]) for d, n in zip(decisions, places)]

class OneCall(One, simkit.PartialBot):
    decides, delegate = ["action"], "heuristic"

class ManyCalls(Many, simkit.PartialBot):
    decides, delegate = ["action"], "heuristic"
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "mine.py").write_text(BOTS)
    return tmp_path / "mine.py"


def tables(scenario, bots, games=6, level=0):
    """As a run logs them, but for the bots' names."""
    game = load_scenario(scenario).game
    seating = seat_bots(bots[: game.players], game, Path())
    played = game.play(Batch(7, 3, games, seating.entrants, seating.rotations, level))
    return {
        name: table.drop_columns(["bot"] * (name == "players")).to_pylist()
        for name, table in played.items()
    }


def leaving_to(name, kinds=("action", "settle")):
    class Silent(simkit.PartialBot):
        decides, delegate = kinds, name

        def choose(self, observation, decision):
            assert decision.kind in kinds

    return Silent


@pytest.mark.parametrize("delegate", ["heuristic:error=0.2", "expert:depth=0", "random"])
@pytest.mark.parametrize("name", SCENARIOS)
def test_a_bot_that_leaves_every_decision_plays_as_its_delegate(name, delegate):
    scenario, rivals = SCENARIOS[name], ["heuristic:style=military"] * 2
    alone = tables(scenario, [delegate, *rivals], 3)
    assert tables(scenario, [leaving_to(delegate), *rivals], 3) == alone


@pytest.mark.parametrize("handicap", ["", ":error=0.2:bar=settle"])
@pytest.mark.parametrize("name", ["rftg", "frontiers"])
def test_python_is_asked_only_about_the_kinds_that_a_bot_keeps(name, handicap, file, monkeypatch):
    asked, choose = set(), Delegating.choose

    def noting(self, observation, decision):
        asked.add(decision.kind)
        return choose(self, observation, decision)

    monkeypatch.setattr(Delegating, "choose", noting)
    bots = [f"{file}:OneCall{handicap}", "heuristic"]
    fast = tables(SCENARIOS[name], bots, 3)
    assert asked == {"action"}
    monkeypatch.setattr(Delegating, "_link", lambda *_: None)
    assert tables(SCENARIOS[name], bots, 3) == fast
    assert len(asked) > 4


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("One", "Many"),
        ("OneCall", "ManyCalls"),
        ("OneCall:error=0.2:bar=settle", "ManyCalls:error=0.2:bar=settle"),
    ],
)
@pytest.mark.parametrize("name", SCENARIOS)
def test_choosing_for_many_gives_the_games_of_choosing_for_one(name, one, many, file):
    rivals = ["heuristic", f"{file}:OneCall:error=0.1"]
    alone = tables(SCENARIOS[name], [f"{file}:{one}", *rivals], level=3)
    assert tables(SCENARIOS[name], [f"{file}:{many}", *rivals], level=3) == alone
    assert set(alone) == set(KEYS)


def test_a_bot_that_is_held_to_a_plan_still_chooses_for_many(file):
    scenario = SHORT | {"seats": {0: {"actions": {1: "produce"}}}}
    game = load_scenario(scenario).game
    held = game.held_to_plan(seat_bots(f"{file}:ManyCalls", game, Path()).entrants)
    assert held[0].batch_size == 4
    played = tables(scenario, [f"{file}:ManyCalls", "random"], 4, level=3)
    assert played == tables(scenario, [f"{file}:OneCall", "random"], 4, level=3)
    first = [row["actions"] for row in played["rounds"] if (row["seat"], row["round"]) == (0, 1)]
    assert first == [["produce"]] * 4


def test_a_run_fills_the_calls_however_slow_they_are(tmp_path, monkeypatch):
    monkeypatch.setattr("simkit.runs.schedule.SHARD_SECONDS", 0)
    calls = []

    class Counting(simkit.BatchBot):
        batch_size = 8

        def choose_many(self, observations, decisions, rngs):
            calls.append((decisions[0].round, decisions[0].kind, len(decisions)))
            return [decision.options[0] for decision in decisions]

    run = play(tmp_path, SHORT, bots=[Counting, "random"], games=24)
    assert max(size for *_, size in calls) == 8
    assert {size for number, _, size in calls if number == 0} == {8}
    assert sorted(set(column(run.players, "bot"))) == ["Counting", "random"]


def test_more_compiled_picks_in_a_row_than_the_transcript_holds():
    explorer = "random:bar=develop:bar=settle:bar=consume:bar=produce"

    class Absent(simkit.BatchBot, simkit.PartialBot):
        decides, delegate = ["takeover"], explorer

        def choose_many(self, observations, decisions, rngs):
            raise AssertionError

    scenario = {"set": "rebel_vs_imperium", "players": 6, "round_limit": 200}
    alone = tables(scenario, [explorer], 1)
    assert len(alone["games"][0]["picks"]) > TRANSCRIPT_LENGTH
    assert tables(scenario, [Absent], 1) == alone


def test_a_resumed_run_gives_the_same_games(file, tmp_path, small_shards):
    bots = [f"{file}:ManyCalls", "random"]
    play(tmp_path / "a", SHORT, bots=bots, games=2)
    resumed = play(tmp_path / "a", SHORT, bots=bots, games=16)
    assert_same_tables(resumed, play(tmp_path / "b", SHORT, bots=bots, games=16))


def test_a_delegates_file_counts_as_part_of_the_bot_and_travels_with_it(tmp_path):
    style, game = tmp_path / "style.toml", load_scenario(SHORT).game
    shutil.copy(ROOT / "data" / "styles" / "military.toml", style)
    kind = leaving_to(f"heuristic:style={style}")
    before = seat_bots(kind, game, Path())
    bundle, expected = pack([game], before.specs), game.play(Batch(1, 0, 9, before.entrants))
    shutil.copy(ROOT / "data" / "styles" / "consume.toml", style)
    assert seat_bots(kind, game, Path()).specs[0].code != before.specs[0].code
    style.unlink()
    assert game.play(Batch(1, 0, 9, _unpack(bundle).entrants(game))) == expected


def batch_bot(answer, size=4):
    methods = {"batch_size": size, "choose_many": lambda _, views, asked, rngs: answer(asked)}
    return type("Mine", (simkit.BatchBot,), methods)


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (leaving_to("heuristic", ["actions"]), "decides: unknown kind .* nearest is 'action'"),
        (leaving_to("heuristic", ()), "decides: should list kinds of decision"),
        (leaving_to("heurstic"), "delegate: unknown bot 'heurstic'"),
        (leaving_to("human"), "delegate: should name a compiled bot"),
        (leaving_to("other.py:Bot"), "delegate: should name a compiled bot"),
        (leaving_to("expert:depth=99"), "delegate: .*depth should be"),
        (batch_bot(list, 0), "batch_size: should be a whole number from 1"),
    ],
)
def test_a_bad_setting_is_refused_before_any_game(bot, message, tmp_path):
    with pytest.raises(simkit.InputError, match=message):
        play(tmp_path / "run", SHORT, bots=bot)
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda asked: [], "game 0, .*should return a list of 4 picks, not 0"),
        (lambda asked: None, "should return a list of 4 picks, not None"),
        (lambda asked: 1 / 0, r"ZeroDivisionError.*\(one of 4 decisions in that call\)"),
        (lambda asked: [d.options[0] for d in asked[:3]] + ["x"], "game 3, .*picked 'x', not one"),
    ],
)
def test_a_failure_names_the_bot_and_a_game(answer, message, tmp_path):
    with pytest.raises(simkit.BotError, match=f"bot 'Mine'.*{message}"):
        play(tmp_path, SHORT, bots=batch_bot(answer))
