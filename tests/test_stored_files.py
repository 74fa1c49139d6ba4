"""Files that earlier versions wrote still open. Never change one in `stored`: add another."""

import json
import shutil
from pathlib import Path

import pytest

import simkit
from simkit.runs.scenario import load_scenario
from simkit.runs.storage.saved_games import SAVED_FORMAT
from simkit.runs.storage.store import FIRST_FORMAT, RUN_FORMAT
from simkit_bots.expert.weights import INPUTS_VERSION

STORED = Path(__file__).with_name("stored")
RUNS = sorted(STORED.glob("run_*"))


def test_each_format_has_a_file():
    formats = {json.loads((run / "manifest.json").read_text())["format"] for run in RUNS}
    assert formats == set(range(FIRST_FORMAT, RUN_FORMAT + 1))
    assert all((STORED / f"weights_{n}.npz").exists() for n in range(1, INPUTS_VERSION + 1))


@pytest.mark.parametrize("folder", RUNS, ids=lambda folder: folder.name)
def test_a_run_opens_whole_replays_and_reports(folder, tmp_path):
    run = simkit.open(shutil.copytree(folder, tmp_path / "run"))
    assert not run.partial
    assert run.sql("SELECT sum(win) FROM players").item() == pytest.approx(2)
    assert run.decisions.collect().height == sum(map(len, run.games.collect()["picks"]))
    assert all("Won by" in run.replay(game) for game in range(2))
    assert {"start_worlds", "cards", "actions"} <= set(simkit.balance(run).tables)


@pytest.mark.parametrize("version", range(1, SAVED_FORMAT + 1))
def test_a_saved_game_goes_on(version, tmp_path, monkeypatch, capsys):
    """It was left in round 1, with a development to pay for."""
    arguments = {"bots": "human", "games": 1, "seed": 7, "out": tmp_path, "quiet": True}
    monkeypatch.setattr("builtins.input", lambda prompt: "q")
    with pytest.raises(KeyboardInterrupt):
        simkit.run("solitaire", **arguments)
    shutil.copy(STORED / f"saved_game_{version}.json", tmp_path / "saved/game-0.json")
    with pytest.raises(KeyboardInterrupt):
        simkit.run("solitaire", **arguments)
    resumed = capsys.readouterr().out.partition("Resuming where you left off, in round 1.")[2]
    assert "to pay with, for Imperium Troops" in resumed


@pytest.mark.parametrize("name", ["rftg", "frontiers"])
def test_a_scenario_with_its_card_file(name):
    game = load_scenario(STORED / f"scenario_1_{name}.toml").game
    rows = {row["name"]: row for row in game.listing("cards")}
    assert (game.players, rows["Old Earth"]["vp"], rows["Toll Moon"]["cost"]) == (3, 1, 2)
    assert rows["Toll Moon"]["settle"] == "military +1"


@pytest.mark.parametrize("name", ["rftg", "frontiers"])
def test_a_position_plays_on(name):
    state = getattr(simkit, name).load_position(STORED / f"position_1_{name}.json")
    saved = json.loads((STORED / f"position_1_{name}.json").read_text())
    assert state.round == saved["round"] == 3
    assert [e.chips for e in state.players] == [seat.get("chips", 0) for seat in saved["players"]]
    while decision := state.decision():
        state.apply(decision.options[0])
        state.check()


@pytest.mark.parametrize("version", range(1, INPUTS_VERSION + 1))
def test_weights_play(version, tmp_path):
    """Its weights are all 0, so it likes every option alike and takes the first."""
    bot = f"expert:depth=0:weights={STORED / f'weights_{version}.npz'}"
    run = simkit.run({"players": 2, "round_limit": 3}, games=2, bots=bot, out=tmp_path, quiet=True)
    assert run.sql("SELECT bool_and(chosen = options[1]) FROM decisions").item()


@pytest.mark.parametrize(
    ("game", "edited", "erased", "added"),
    [
        ("rftg", "Old Earth", ["consume", "start_world"], "Toll Moon"),
        ("frontiers", "Contact Specialist", ["settle"], "Toll Gate"),
    ],
)
def test_a_tuned_scenario_means_what_it_did(game, edited, erased, added):
    """In the sheets of these studies a blank erased a value, and a hidden row counted."""
    rows = simkit.listing("cards", STORED / f"study_1_{game}" / "tuned.toml")
    cards = {row["name"]: row for row in rows}
    assert cards[edited]["vp"] == 3 and cards[edited]["cost"] > 0 and added in cards
    assert all(cards[edited][column] in (None, "") for column in erased)


def test_a_manifest_with_no_checksum_must_agree_with_itself(tmp_path):
    path = shutil.copytree(STORED / "run_2_edited", tmp_path / "run") / "manifest.json"
    path.write_text(path.read_text().replace('"rotations": 1', '"rotations": 3'))
    with pytest.raises(simkit.InputError, match=r"damaged: .*manifest\.json: rotations"):
        simkit.open(path.parent)
