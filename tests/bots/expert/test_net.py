"""The net's arithmetic, inputs and file."""

import itertools
import math
import os
import random
import subprocess
import sys

import numpy as np
import pytest

import simkit
from benchmarks import soak
from simkit.core.compiling.engine import slow_reason
from simkit.core.compiling.native import address_of
from simkit.core.compiling.vectors import aligned
from simkit.rftg import new_game
from simkit_bots.expert import weights as files
from simkit_bots.expert.kernel.backprop import STAGES, Deltas, backprop
from simkit_bots.expert.kernel.card_embeddings import backprop_cards
from simkit_bots.expert.kernel.layers import CARD_ROWS, Layer, pooled_rivals_row
from simkit_bots.expert.kernel.network import Activations, evaluate, exp
from simkit_bots.expert.kernel.subtotals import Subtotals
from simkit_bots.expert.nets import learned_weights, load_net, zero_gradients
from simkit_bots.expert.shape import Widths, random_weights
from simkit_bots.rftg.kernel.memos import Memos
from tests.bots.expert.plain_net import plain_outputs
from tests.bots.support import ARC, picks
from tests.paths import RELEASED_WEIGHTS, ROOT
from tests.rftg.kernel.test_hidden import decisions, each_option_set
from tests.runs.support import play

SHIPPED = ROOT / "data" / "expert.npz"
WIDEST = Widths(card=512, rival=256, trunk=512, item=256, top=512)
UNEVEN = Widths(card=64, rival=192, trunk=256, item=128, top=320)


def new_activations():
    activations = Activations()
    vars(activations)["kept_alive"] = memos = Memos()
    activations.memos = address_of(memos)
    return activations


def activations_at(state, weights):
    activations, net = new_activations(), load_net(weights, "rftg", state._ruleset.rules)
    evaluate(net, address_of(state._table), activations)
    return net, activations


def test_exp_is_the_c_librarys():
    for power in np.linspace(-30, 30, 61):
        assert exp(power) == pytest.approx(math.exp(power), rel=1e-6)


@pytest.fixture(
    scope="module", params=[Widths(), WIDEST, UNEVEN], ids=["usual", "widest", "uneven"]
)
def learning(request):
    """A net in a position, how much each of its first outputs counts, and the gradients."""
    state, rng = new_game(players=3, **ARC), random.Random(1)
    while state.round < 6 or state.decision().kind not in ("pay", "settle"):
        state.apply(rng.choice(state.decision().options))
    deltas, counts = Deltas(), [0.5, -1, 0.3, 0.2, -0.4, 1, -0.7]
    deltas.outputs.forecasts[:], deltas.outputs.logits[:2] = counts[:5], counts[5:]
    weights = random_weights("rftg", 0, request.param)
    (net, activations), gradients = activations_at(state, weights), zero_gradients(weights)
    for stage in range(STAGES):
        backprop(net, gradients, activations, deltas, stage)
    backprop_cards(net, gradients)
    yield weights, activations, counts, learned_weights(gradients)


@pytest.mark.parametrize("layer", Layer)
def test_the_gradients_match_finite_differences(layer, learning):
    weights, activations, counts, gradients = learning

    def aim(nudge):
        nudged = {**weights, layer: weights[layer] + nudge}
        return plain_outputs(nudged, activations, same_units=True)[: len(counts)] @ counts

    gradient = gradients[layer].astype(float)
    steepest = np.abs(gradient) >= np.sort(np.abs(gradient), axis=None)[-256]
    nudge = 1e-6 * np.sign(gradient) * steepest
    assert (aim(nudge) - aim(-nudge)) / 2 == pytest.approx(np.vdot(nudge, gradient), rel=0.05)


def test_rounding_moves_a_logit_by_far_less_than_a_point_of_win_rate():
    """One unit of logit stands for one point."""
    weights, errors = files.read_weights(RELEASED_WEIGHTS, "rftg").weights, []
    for state in itertools.islice(decisions({"players": 3, **ARC}, 1, 0.2), 30):
        _net, activations = activations_at(state, weights)
        win, *others = activations.forecasts
        logits = [choice.logit for choice in activations.choices[: activations.choice_count]]
        found = [math.log(win / (1 - win)), *others, *logits]
        errors += list(found - plain_outputs(weights, activations))
    assert 0 < np.abs(errors).mean() < 0.1


@each_option_set
def test_each_input_has_a_row_of_its_own_layer(settings):
    weights = random_weights("rftg", 0)
    for state in decisions(settings, 1, 0.2):
        net, activations = activations_at(state, weights)
        cards = range(CARD_ROWS + 1, CARD_ROWS + state._ruleset.catalog.size + 1)
        items, rivals = activations.items, activations.rivals[: activations.rival_count]
        for spans, learned in (
            ([activations.empire.inputs], pooled_rivals_row(net)),
            ([rival.inputs for rival in rivals], len(weights[Layer.RIVAL])),
            ([item.inputs for item in items[: activations.item_count]], len(weights[Layer.ITEM])),
        ):
            for span in spans:
                rows = activations.stream.rows[span.first : span.first + span.count]
                assert all(0 <= row < learned or row in cards for row in rows)
        assert 0 <= activations.forecasts[0] <= 1


@each_option_set
def test_kept_sums_and_memos_change_no_output(settings):
    """Each position is judged with all that the earlier ones left, and with nothing."""
    weights, used, net = random_weights("rftg", 0), new_activations(), None
    used.subtotals = subtotals = aligned(Subtotals)
    for state in decisions(settings, 2, 1):
        net = net or load_net(weights, "rftg", state._ruleset.rules)
        fresh = new_activations()
        for activations in (used, fresh):
            evaluate(net, address_of(state._table), activations)
        assert used.forecasts[:] == fresh.forecasts[:]
        assert all(
            used.choices[n].logit == fresh.choices[n].logit for n in range(used.choice_count)
        )
    assert any(subtotal.key for subtotal in subtotals.as_rival)


def test_a_card_under_another_name_is_the_same_card_to_the_net():
    row = next(row for row in simkit.listing("cards") if row["name"] == "Space Marines")
    twin = {
        key: value for key, value in row.items() if value and key not in ("name", "preset_hand")
    }
    cards = {"Twin": twin, "Costlier": twin | {"cost": twin["cost"] + 1}}
    weights = random_weights("rftg", 0)

    def outputs(card):
        """One at a time: of two alike in a hand, the plan builds only the first."""
        hand = [card, "Gem World", "Spice World", "Comet Zone"]
        players = [
            {"tableau": ["Old Earth"], "hand": hand, "actions": ["develop"]},
            {"tableau": ["New Sparta"]},
        ]
        position = {"scenario": {"cards": cards}, "phase": "develop", "players": players}
        _, activations = activations_at(simkit.rftg.load_position(position), weights)
        return [*activations.forecasts, *(choice.logit for choice in activations.choices[:2])]

    assert outputs("Space Marines") == outputs("Twin") != outputs("Costlier")


@pytest.mark.parametrize("seed", range(12))
def test_random_cards_at_every_limit_are_played_to_the_end(seed):
    bots = ("expert:depth=0", "mcts:iterations=4")[: 1 + (seed < 3)]
    assert soak.play(soak.SoakCase(seed, 2, bots, random_cards=True)).fault is None


UNCOMPILED = """
from tests.bots.expert.test_net import first_outputs
print(first_outputs())
"""


def first_outputs():
    state, seen = new_game(players=2, **ARC), []
    weights = files.read_weights(SHIPPED, "rftg").weights
    net, activations = activations_at(state, weights)
    for _ in range(40):
        evaluate(net, address_of(state._table), activations)
        seen += [*activations.forecasts, activations.choices[0].logit]
        state.apply(state.decision().options[len(seen) % len(state.decision().options)])
    return seen, picks("mcts:iterations=6", 1, {"players": 2, "round_limit": 1})


@pytest.mark.mostly_python
def test_the_uncompiled_net_gives_the_same_bits():
    if slow_reason():
        pytest.skip(f"no compiled engine to compare with: {slow_reason()}")
    printed = subprocess.run(
        [sys.executable, "-c", UNCOMPILED],
        cwd=ROOT,
        env=os.environ | {"SIMKIT_ENGINE": "python"},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout
    assert printed == f"{first_outputs()}\n"


def test_weights_read_back_to_within_their_step(tmp_path):
    weights = random_weights("rftg", 3, UNEVEN)
    files.write_weights(weights, "rftg", tmp_path / "w.npz")
    for layer, matrix in files.read_weights(tmp_path / "w.npz", "rftg").weights.items():
        assert np.abs(matrix - weights[layer]).max() <= files.QUANTUM / 2


def test_the_shipped_weights_are_small_and_hold_no_pickle():
    paths = list((ROOT / "data").glob("*.npz"))
    assert 0 < sum(path.stat().st_size for path in paths) < 5_000_000
    for path in paths:
        with np.load(path, allow_pickle=False) as file:
            assert {file[name].dtype.kind for name in file} == {"i"}


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda path: None, "No such file"),
        (lambda path: path.write_text("weights"), "not a weights file"),
        (lambda path: np.savez(path, inputs_version=99), "version 99 of the net's inputs"),
        (
            lambda path: files.write_weights(random_weights("frontiers", 0), "frontiers", path),
            "made for the game 'frontiers'",
        ),
        (lambda path: np.savez(path, inputs_version=1), "not a weights file"),
        (lambda path: np.savez(path, inputs_version=np.array([print])), "not a weights file"),
        (
            lambda path: np.savez(path, inputs_version=1, **{p.name.lower(): [1] for p in Layer}),
            "not a weights file",
        ),
    ],
)
def test_a_bad_weights_file_is_refused(write, message, tmp_path):
    write(tmp_path / "w.npz")
    with pytest.raises(simkit.InputError, match=f"w.npz: .*{message}"):
        play(tmp_path / "out", bots=f"expert:weights={tmp_path / 'w.npz'}")
