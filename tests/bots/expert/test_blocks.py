"""The net's inputs can only be added to, and each stays in its own block."""

import dataclasses
import random
import sys

import pytest

import simkit
from simkit.core.compiling.engine import EXPORTS
from simkit.core.compiling.native import address_of
from simkit_bots.expert.kernel import layers
from simkit_bots.expert.kernel.blocks import Inputs
from simkit_bots.expert.kernel.layers import CARD_ROWS
from simkit_bots.expert.kernel.network import Activations
from simkit_bots.expert.nets import load_net
from simkit_bots.expert.shape import Widths, blocks_of, random_weights
from simkit_bots.knowledge import knowledge_of
from simkit_bots.rftg.features import table_inputs
from tests.bots.expert.first_version import SCENARIOS

PINNED = {
    "rftg": Inputs(
        card={"printed": 593, "parts": 278, "bonus_parts": 24, "later_traits": 2, "scarcity": 11},
        empire={"empire": 115, "varying": 11},
        rival={"rival": 22},
        table={"table": 206, "plan": 23, "unseen": 5},
        item={"card": 48, "option": 78, "power": 76, "synergy": 18, "planned": 3, "plan_after": 23},
        steps=65,
    ),
    "frontiers": Inputs(
        card={"printed": 528},
        empire={"empire": 98},
        rival={},
        table={"table": 100},
        item={"item": 173},
        steps=24,
    ),
}
"""Weights files hold these. Raise a size or add a block at the end of its group; never the rest."""
GROUPS = ("card", "empire", "rival", "table", "item")
SELDOM_REACHED = {("frontiers", "printed"), ("frontiers", "item")}
"""These end in a bonus that no published tile has, and a stockpile of 12 credits."""
each_game = pytest.mark.parametrize("game", PINNED)


@each_game
def test_the_blocks_are_those_pinned(game):
    inputs, pinned = knowledge_of(game).inputs, PINNED[game]
    for group in GROUPS:
        assert list(getattr(inputs, group).items()) == list(getattr(pinned, group).items())
    assert inputs.steps == pinned.steps


@each_game
def test_each_block_has_its_own_name_and_room_in_the_widest_net(game):
    inputs, widest = knowledge_of(game).inputs, Widths(rival=256, top=512)
    names = [name for group in GROUPS for name in getattr(inputs, group)]
    assert len(set(names)) == len(names)
    assert all(sum(sizes.values()) <= CARD_ROWS for sizes in blocks_of(game, widest).values())


def test_a_block_follows_those_before_it_and_the_empires():
    inputs = Inputs({"a": 3, "b": 2}, {"c": 4, "d": 1}, {"e": 7}, {"f": 2, "g": 1}, {"h": 1}, 0)
    assert [inputs[name] for name in "abcdefgh"] == [0, 3, 0, 4, 5, 5, 7, 0]


class Watcher:
    """Runs a game's uncompiled features, and sees each row that they write, even with a 0."""

    def __init__(self, game, monkeypatch):
        self.game, self.inputs, self.reached = game, knowledge_of(game).inputs, {}
        package = f"simkit_bots.{game}.features"
        self.describe = {function.__name__: function for function in EXPORTS[package]}
        watched = {
            **dict.fromkeys(("put", "number", "flag", "one_of", "bits"), self.writing),
            "begin_block": self.beginning,
            "own_empire": lambda begin: self.beginning(begin, "empire"),
            "new_rival": lambda begin: self.beginning(begin, "empire"),
            "new_item": lambda begin: self.beginning(begin, "item"),
        }
        for module in [found for name, found in sys.modules.items() if name.startswith(package)]:
            for name in watched.keys() & vars(module).keys():
                monkeypatch.setattr(module, name, watched[name](getattr(module, name)))

    def first_of(self, group):
        return self.inputs[next(iter(getattr(self.inputs, group)))]

    def reach(self, first, end):
        block = self.block
        assert block <= first <= end <= block + block.size, f"outside {block.name!r}"
        self.reached[block.name] = max(self.reached.get(block.name, 0), end - block)

    def beginning(self, begin, group=None):
        def watched(owner, *arguments):
            if not group:
                self.reach(self.block, owner.row)
            self.block = self.first_of(group) if group else arguments[0]
            return begin(owner, *arguments)

        return watched

    def writing(self, write):
        def watched(stream, *arguments):
            first = stream.row
            write(stream, *arguments)
            end = stream.row
            if write is layers.put:
                first, end = arguments[0], arguments[0] + 1
                if first in self.card_rows:
                    return
            self.reach(first, end)

        return watched

    def play(self, scenario, deal):
        settings = {key: value for key, value in scenario.items() if key != "game"}
        state, rng = getattr(simkit, self.game).new_game(deal=deal, **settings), random.Random(deal)
        rules, activations = state._ruleset.rules, Activations()
        memos = knowledge_of(self.game).records["memos"]()
        activations.net = net = load_net(random_weights(self.game, 0), self.game, rules)
        activations.memos, stream = address_of(memos), activations.stream
        self.card_rows = range(0)
        for card in range(1, net.card_count + 1):
            self.block, stream.size, stream.row = self.first_of("card"), 0, 0
            self.describe["describe_printed"](address_of(rules), address_of(stream), card, 0)
        self.card_rows = range(CARD_ROWS + 1, CARD_ROWS + net.card_count + 1)
        while decision := state.decision():
            stream.size = activations.rival_count = activations.item_count = 0
            table = address_of(state._table)
            self.describe["describe_decision"](table, address_of(activations), 0, 0)
            assert activations.step < self.inputs.steps
            state.apply(rng.choice(decision.options))


@pytest.mark.mostly_python
@each_game
def test_every_input_is_in_its_block_and_no_block_ends_in_spare_rows(game, monkeypatch):
    """A spare row would hold noise in a trained net, which a later input there would meet."""
    watcher = Watcher(game, monkeypatch)
    for name, scenario in SCENARIOS.values():
        for deal in range(2 * (name == game)):
            watcher.play(scenario, deal)
    for group in GROUPS:
        for name, size in getattr(watcher.inputs, group).items():
            assert watcher.reached[name] == size or (game, name) in SELDOM_REACHED


def test_an_input_past_the_end_of_its_block_is_caught(monkeypatch):
    watcher, describe = Watcher("rftg", monkeypatch), table_inputs._describe_task

    def one_more(stream, *arguments):
        describe(stream, *arguments)
        stream.row = table_inputs.TABLE + table_inputs.TABLE.size
        table_inputs.flag(stream, False)

    monkeypatch.setattr(table_inputs, "_describe_task", one_more)
    with pytest.raises(AssertionError, match="outside 'table'"):
        watcher.play({"players": 2}, 0)


def test_an_input_in_the_next_block_is_caught(monkeypatch):
    watcher = Watcher("rftg", monkeypatch)
    watcher.inputs = dataclasses.replace(watcher.inputs, item={"card": 2, "option": 200})
    with pytest.raises(AssertionError, match="outside 'card'"):
        watcher.play({"players": 2}, 0)
