"""Weights of other widths, of fewer inputs and of the first version."""

import json
from pathlib import Path

import numpy as np
import pytest

import simkit
from simkit_bots.expert.kernel.blocks import first_rows
from simkit_bots.expert.kernel.layers import FORECASTS, Layer
from simkit_bots.expert.shape import Widths, blocks_of, moved, random_weights, widened
from simkit_bots.expert.weights import read_weights, write_weights
from tests.bots.expert.first_version import (
    SCENARIOS,
    answers,
    noise,
    picks_digest,
    write_first_version,
)
from tests.bots.expert.plain_net import plain_outputs
from tests.bots.expert.test_net import WIDEST
from tests.bots.support import picks

RELEASED_PICKS = json.loads((Path(__file__).parents[2] / "stored/weights_1_picks.json").read_text())
"""The `answers` of simkit 0.1.0, as places in the list of options. These never change."""


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_first_version_picks_as_it_did_unless_that_is_a_blunder(name, tmp_path):
    """But for rounding, to which these weights are far more sensitive than trained ones."""
    first = write_first_version(tmp_path / "first.npz", SCENARIOS[name][0])
    weights = read_weights(first, SCENARIOS[name][0]).weights

    def logits(searcher, _):
        found = plain_outputs(weights, searcher.activations)[FORECASTS:]
        return {
            c.option: logit for c, logit in zip(searcher.activations.choices, found, strict=False)
        }

    pairs = zip(answers(first, name, logits), RELEASED_PICKS[name], strict=True)
    gaps = [max(found.values()) - found[before] for found, before in pairs if before in found]
    assert max(gaps) < 1 / 512  # the step to which that version rounded
    assert len(gaps) > 0.9 * len(RELEASED_PICKS[name])


@pytest.mark.parametrize("name", ["arc", "frontiers"])
def test_wider_copies_play_the_same(name, tmp_path):
    game, scenario = SCENARIOS[name]
    first = write_first_version(tmp_path / "first.npz", game)
    digests = [picks_digest(first, scenario, tmp_path / "first", depth) for depth in (0, 1)]
    for place, widths in enumerate([Widths(rival=128, top=192), WIDEST]):
        path, out = tmp_path / f"{place}.npz", tmp_path / str(place)
        write_weights(widened(read_weights(first, game).weights, game, widths, 0), game, path)
        assert Widths.of(read_weights(path, game).weights) == widths
        assert [picks_digest(path, scenario, out, depth) for depth in (0, 1)] == digests


@pytest.mark.parametrize("game", ["rftg", "frontiers"])
def test_the_first_version_keeps_its_forecasts(game, tmp_path):
    weights = read_weights(write_first_version(tmp_path / "first.npz", game), game).weights
    assert np.array_equal(4096 * weights[Layer.FORECAST][:4], noise()["FORECAST"])


def test_rows_move_with_their_blocks():
    old, new = {"a": 1, "c": 2}, {"a": 2, "b": 1, "c": 3}
    weights = moved({Layer.TOP: np.array([[1], [2], [3]])}, {Layer.TOP: old}, {Layer.TOP: new})
    assert weights[Layer.TOP].ravel().tolist() == [1, 0, 0, 2, 3, 0]


def rewrite(path, change):
    """`change` is given the file's arrays and its blocks."""
    arrays = dict(np.load(path))
    blocks = json.loads(arrays["blocks"].tobytes())
    change(arrays, blocks)
    np.savez(path, **arrays | {"blocks": np.frombuffer(json.dumps(blocks).encode(), np.int8)})


@pytest.mark.parametrize("kept", [0, 40])
def test_a_block_that_is_missing_or_shorter_plays_as_zeros(kept, tmp_path):
    whole, older, zeroed = (tmp_path / f"{name}.npz" for name in ("whole", "older", "zeroed"))
    weights, sizes = random_weights("rftg", 0), blocks_of("rftg", Widths())[Layer.TRUNK]
    lacking = first_rows(sizes)["table"] + np.arange(kept, sizes["table"])

    def shorten(arrays, blocks):
        arrays["trunk"] = np.delete(arrays["trunk"], lacking, axis=0)
        blocks["trunk"]["table"] = kept
        if not kept:
            del blocks["trunk"]["table"]

    for path in (whole, older):
        write_weights(weights, "rftg", path)
    rewrite(older, shorten)
    weights[Layer.TRUNK][lacking] = 0
    write_weights(weights, "rftg", zeroed)
    played = [picks(f"expert:depth=0:weights={path}", 10) for path in (older, zeroed, whole)]
    assert played[0] == played[1] != played[2]


def _grow(name):
    def change(arrays, blocks):
        arrays["item"] = np.pad(arrays["item"], ((0, 1), (0, 0)))
        blocks["item"][name] = blocks["item"].get(name, 0) + 1

    return change


def _set_top(width):
    def change(arrays, blocks):
        for name in ("top", "pool", "forecast"):
            arrays[name] = np.zeros((len(arrays[name]), width), "<i2")

    return change


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (_grow("power"), "has inputs in 'power' that need a newer simkit"),
        (_grow("telepathy"), "has inputs in 'telepathy' that need a newer simkit"),
        (_set_top(576), "widths: top: should be a multiple of 64 up to 512, not 576"),
        (_set_top(100), "widths: top: should be a multiple of 64 up to 512, not 100"),
        (lambda arrays, blocks: arrays.update(pool=arrays["pool"][:, :64]), "not a weights file"),
        (lambda arrays, blocks: arrays.update(card=arrays["card"][1:]), "not a weights file"),
        (lambda arrays, blocks: blocks.update(card=[1]), "not a weights file"),
        (lambda arrays, blocks: blocks["card"].update(printed="many"), "not a weights file"),
        (lambda arrays, blocks: blocks.pop("pool"), "not a weights file"),
    ],
)
def test_a_shape_that_cannot_be_played_gets_one_message(change, message, tmp_path):
    write_weights(random_weights("rftg", 0), "rftg", tmp_path / "w.npz")
    rewrite(tmp_path / "w.npz", change)
    with pytest.raises(simkit.InputError, match=f"^[^\n]*w.npz: {message}[^\n]*$"):
        picks(f"expert:weights={tmp_path / 'w.npz'}", 1)


@pytest.mark.parametrize("kept", [None, "plan", "synergy"])
def test_skipping_the_inputs_that_a_net_does_not_read_changes_no_pick(kept, tmp_path, monkeypatch):
    weights = read_weights(write_first_version(tmp_path / "first.npz", "rftg"), "rftg").weights
    for layer, sizes in blocks_of("rftg", Widths()).items():
        if kept in sizes:
            weights[layer][first_rows(sizes)[kept] :][: sizes[kept]] = 0.5
    played = []
    for name in ("skipping", "whole"):
        write_weights(weights, "rftg", tmp_path / f"{name}.npz")
        played.append(picks(f"expert:depth=0:weights={tmp_path / f'{name}.npz'}", 8))
        monkeypatch.setattr("simkit_bots.expert.bots.skip_unread_inputs", lambda *_: None)
    assert played[0] == played[1]
