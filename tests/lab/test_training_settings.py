"""A training's settings: checked, saved, and enough to go on from."""

import json
import shutil

import numpy as np
import pytest

import simkit
from simkit_bots.expert.kernel.layers import Layer
from simkit_bots.expert.shape import Widths
from simkit_bots.expert.weights import read_weights
from tests.bots.expert.first_version import noise, write_first_version
from tests.bots.support import picks
from tests.cli.test_commands import simkit_says
from tests.lab.test_training import small_training, train  # noqa: F401


def saved(result):
    return read_weights(result.weights, "rftg")


def test_the_settings_are_saved_with_the_weights_and_in_the_folder(tmp_path):
    (tmp_path / "r.toml").write_text("sparring = 0.5\nlearning_rate.first = 0.001")
    words = ["--games", 10, "--seed", 7, "--bots", "expert,random", "--recipe", tmp_path / "r.toml"]
    simkit_says("train", "two_player_advanced", *words, "--out", tmp_path / "out")
    settings = json.loads((tmp_path / "out/settings.json").read_text())
    assert read_weights(tmp_path / "out/weights.npz", "rftg").training["settings"] == settings
    recipe = settings.pop("recipe")
    assert settings == {
        "scenario": "two_player_advanced",
        "bots": ["expert", "random"],
        "seed": 7,
        "games": 10,
        "afresh": False,
        "exploit": False,
    }
    assert (recipe["sparring"], recipe["edited_cards"]) == (0.5, 0.3)
    assert recipe["learning_rate"] == {"first": 0.001, "last": 3e-5}


@pytest.mark.parametrize(
    "recipe",
    [
        {"learning_rate": {"first": 0.001}},
        {"learning_rate": {"last": 0.001}},
        {"inverse_temperature": {"first": 0.5}},
        {"margin_value": {"first": 0.5}},
        {"minibatch": {"first": 1000}},
        {"minibatch": {"largest": 100}},
        {"distil_after": 1000},
        {"distillation": 3},
        {"forecast_lambda": 0.5},
        {"policy_lambda": 0.5},
        {"weight_decay": 1},
        {"averaged_steps": 1},
        {"sparring": 1},
        {"themed_openings": 1},
        {"edited_cards": 1},
    ],
    ids=str,
)
def test_each_setting_changes_what_is_learned(recipe, usual_folder, tmp_path):
    train(usual_folder)
    train(tmp_path, recipe=recipe)
    usual, changed = (np.load(at / "checkpoint.npz") for at in (usual_folder, tmp_path))
    assert not np.array_equal(usual["TOP.averaged"], changed["TOP.averaged"])


@pytest.fixture(scope="module")
def usual_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("usual")


@pytest.mark.parametrize(
    ("recipe", "message"),
    [
        ({"sparing": 1}, "recipe: unknown key 'sparing'; the nearest is 'sparring'"),
        ({"sparring": 10}, "recipe: sparring: should be less than or equal to 1, not 10"),
        ({"sparring": float("nan")}, "recipe: sparring: should be less than or equal to 1"),
        ({"learning_rate": 0.001}, "recipe: learning_rate: should be a table"),
        ({"widths": {"trunks": 256}}, "widths: unknown key 'trunks'; the nearest is 'trunk'"),
        ({"widths": {"item": 320}}, "widths.item: should be a multiple of 64 up to 256, not 320"),
        ({"widths": {"top": 64}}, r"widths.top: the net has \d+, and cannot shrink to 64"),
        ("nowhere.toml", "nowhere.toml: "),
        (3, "a recipe is a path or a dict"),
    ],
)
def test_a_bad_recipe_is_refused_before_anything_is_written(recipe, message, tmp_path):
    with pytest.raises(simkit.InputError, match=message):
        train(tmp_path / "out", recipe=recipe)
    assert not (tmp_path / "out").exists()


def test_a_folder_keeps_its_recipe(tmp_path):
    train(tmp_path, games=5, recipe={"sparring": 0.5})
    with pytest.raises(simkit.InputError, match=r"recipe\.sparring is 0\.5 there and 0\.2 here"):
        train(tmp_path, games=5, recipe={"sparring": 0.2})


def test_a_net_is_widened_as_it_starts_and_its_new_units_learn(tmp_path):
    widths = {"card": 448, "rival": 256, "trunk": 448, "item": 256, "top": 448}
    still = {"widths": widths, "learning_rate": {"first": 0, "last": 0}}
    same = train(tmp_path / "still", games=5, recipe=still)
    assert Widths.of(saved(same).weights).model_dump() == widths
    assert picks(f"expert:weights={same.weights}", 2) == picks("expert", 2)
    wide = train(tmp_path / "wide", recipe={"widths": widths, "learning_rate": {"first": 0.01}})
    before, after = saved(same).weights, saved(wide).weights
    assert all((before[layer] != after[layer])[:, -64:].any() for layer in Layer)


def test_a_training_goes_on_from_its_weights_alone(tmp_path):
    recipe = {"sparring": 0.5, "widths": {"trunk": 64}}
    first = train(
        tmp_path / "a", games=30, seed=3, afresh=True, bots="expert,random", recipe=recipe
    )
    before, kept = saved(first), shutil.copy(first.weights, tmp_path / "kept.npz")
    shutil.rmtree(tmp_path / "a")
    played = before.training["games_played"]
    more = train(tmp_path / "b", games=played + 1, bots=f"expert:weights={kept}", resume=True)
    after = saved(more)
    assert more.curve["games"][0] == played < after.training["games_played"]
    assert after.training["minibatches"] > before.training["minibatches"]
    settings = after.training["settings"]
    assert (settings["seed"], settings["bots"][1:]) == (3, ["random"])
    assert settings["recipe"] == before.training["settings"]["recipe"]
    assert np.abs(after.weights[Layer.TOP] - before.weights[Layer.TOP]).max() < 0.01
    with pytest.raises(simkit.InputError, match=r"training was on .*, not 'base'"):
        train(tmp_path / "c", "base", bots=f"expert:weights={kept}", resume=True)


def test_only_a_recorded_training_can_resume(tmp_path):
    bot = f"expert:weights={write_first_version(tmp_path / 'w.npz', 'rftg')}"
    with pytest.raises(simkit.InputError, match=r"w\.npz: records no training to resume"):
        train(tmp_path / "out", bots=bot, resume=True)
    with pytest.raises(simkit.InputError, match="cannot both resume and start afresh"):
        train(tmp_path / "out", resume=True, afresh=True)


def test_a_folder_of_the_first_version_goes_on_in_its_own_files(tmp_path):
    train(tmp_path, games=5)
    for path in [*tmp_path.glob(".simkit-*"), tmp_path / "settings.json"]:
        path.unlink()
    old = read_weights(write_first_version(tmp_path / "weights.npz", "rftg"), "rftg").weights
    layers = {
        f"{layer}.{name}": (matrix / 4096).astype(np.float32)
        for layer, matrix in noise().items()
        for name in ("weights", "averaged")
    }
    curve = [[0, 1, 1, 1, 60]]
    np.savez(tmp_path / "checkpoint.npz", counts=[1000, 50, 200], curve=curve, **layers)
    more = train(tmp_path, games=1040)
    assert more.weights == tmp_path / "weights.npz"
    assert 1040 <= more.curve["games"][-1] < 1100
    assert all(np.abs(saved(more).weights[layer] - old[layer]).max() < 0.01 for layer in Layer)


def learned(folder, **options):
    return np.load(train(folder, **options).folder / "checkpoint.npz")["TOP.averaged"]


def test_a_league_of_frozen_nets_teaches_the_same_on_any_number_of_jobs(tmp_path):
    frozen = f"expert:depth=0:weights={write_first_version(tmp_path / 'w.npz', 'rftg')}"
    options = {"games": 100, "recipe": {"sparring": 1, "edited_cards": 0.5}}
    one, three, without = (
        learned(tmp_path / str(jobs), jobs=jobs, bots=["expert", *league], **options)
        for jobs, league in [
            (1, ["expert:depth=0", frozen]),
            (3, ["expert:depth=0", frozen]),
            (2, ["expert:depth=0"]),
        ]
    )
    assert np.array_equal(one, three)
    assert not np.array_equal(one, without)


def test_partners_sit_out_the_games_with_edited_cards(tmp_path):
    always, never = (
        learned(tmp_path / str(share), recipe={"sparring": share, "edited_cards": 1})
        for share in (1, 0)
    )
    assert np.array_equal(always, never)
