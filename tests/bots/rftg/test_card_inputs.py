"""What the net is shown of a new card."""

from pathlib import Path

import pytest

import simkit
from simkit.core.compiling.engine import EXPORTS
from simkit.core.compiling.native import address_of
from simkit.core.compiling.vectors import INPUT_ONE
from simkit.rftg.game import RaceForTheGalaxy
from simkit_bots.expert.kernel.layers import Stream
from simkit_bots.expert.kernel.network import Activations
from simkit_bots.expert.nets import load_net
from simkit_bots.expert.shape import random_weights
from simkit_bots.rftg.features import card_inputs, decision_inputs
from simkit_bots.rftg.features.blocks import INCOME, JACKPOTS
from simkit_bots.rftg.features.income_inputs import RAMPS
from simkit_bots.rftg.kernel.memos import Memos

pytestmark = pytest.mark.mostly_python

TOTALS = "steady", "points", "once", "bonus"
PLAIN = {function.__name__: function for function in EXPORTS[card_inputs.__package__]}
DESCRIBE = PLAIN["describe_printed"]


def inputs(card_set="base", **cells):
    """By row."""
    settings = {"set": card_set, "players": 2, "cards": {"New": {"type": "world", **cells}}}
    variant, stream, rows = RaceForTheGalaxy.from_settings(settings, Path()).variant, Stream(), {}
    DESCRIBE(address_of(variant.rules), address_of(stream), variant.catalog.copies("New")[0], 0)
    for row, value in zip(stream.rows[: stream.size], stream.values, strict=False):
        rows[row] = rows.get(row, 0) + value / INPUT_ONE
    return rows


def total(name, **cells):
    """A number that rises with one total of the card's income."""
    first = INCOME + INCOME.size - (len(TOTALS) - TOTALS.index(name)) * (RAMPS + 1)
    return sum(value for row, value in inputs(**cells).items() if 0 <= row - first <= RAMPS)


@pytest.mark.parametrize(
    ("name", "column", "worse", "better"),
    [
        ("steady", "develop", "cost +1", "cost -1"),
        ("steady", "produce", "each player gains 2 cards", "gain 1 card"),
        ("steady", "produce", "gain 1 card if you chose this phase", "gain 1 card"),
        ("steady", "consume", "may spend 2 goods for 3 VP", "may spend 1 good for 3 VP"),
        ("points", "consume", "1 good for 2 VP", "up to 3 goods for 2 VP each"),
        ("points", "consume", "1 Genes good + 1 Rare good for 4 VP", "2 goods for 4 VP"),
        ("points", "consume", "gain 3 VP", "gain 3 VP per world"),
        ("once", "settle", "gain 3 cards", "gain 1 card after placing this card"),
        ("bonus", "bonus", "plus 1 per world", "plus 1 per world in all tableaus"),
    ],
)
def test_a_better_power_has_more_income(name, column, worse, better):
    assert total(name, **{column: worse}) < total(name, **{column: better})


def test_a_card_counts_itself():
    power = {"produce": "gain 1 card per Uplift world"}
    assert total("steady", **power) + 0.8 < total("steady", keywords="Uplift", **power)


def test_an_optional_power_that_does_not_pay_is_no_loss():
    assert total("steady", consume="may discard 3 cards for 1 VP") == 0


def test_prestige_is_worth_nothing_in_a_game_without_it():
    plain, more = ({"consume": f"1 good for 1 VP{extra}"} for extra in ("", " + 2 prestige"))
    assert inputs("rebel_vs_imperium", **more) == inputs("rebel_vs_imperium", **plain)
    assert inputs("brink_of_war", **more) != inputs("brink_of_war", **plain)


def test_a_power_whose_price_can_never_be_paid_is_not_shown():
    one, other = ({"consume": f"may spend 1 prestige for {vp} VP"} for vp in (2, 9))
    assert inputs(**one) == inputs(**other)
    assert inputs("brink_of_war", **one) != inputs("brink_of_war", **other)


def jackpots(monkeypatch, holder):
    """The inputs of seat 0, with a development worth 40 VP where that seat's settings put it."""
    shown, describe = {}, decision_inputs.describe_jackpots

    def watched(stream, *arguments):
        first = stream.size
        describe(stream, *arguments)
        shown.update(zip(stream.rows[first : stream.size], stream.values[first:], strict=False))

    cards = {"Prize": {"type": "development", "cost": 1, "vp": 40}}
    seats = {"0": {"exact_hand": ["Gem World", "Spice World"]}, "1": {"hand": ["Rebel Base"]}}
    seats[holder[0]][holder[1]] = [*seats[holder[0]].get(holder[1], []), "Prize"]
    state = simkit.rftg.new_game(players=2, cards=cards, seats=seats)
    while state.decision().seat != 0:
        state.apply(state.decision().options[0])
    activations, memos = Activations(), Memos()
    net = load_net(random_weights("rftg", 0), "rftg", state._ruleset.rules)
    activations.net, activations.memos = net, address_of(memos)
    with monkeypatch.context() as patch:
        patch.setattr(decision_inputs, "describe_jackpots", watched)
        PLAIN["describe_decision"](address_of(state._table), address_of(activations), 0, 0)
    return {row - JACKPOTS for row in shown}


@pytest.mark.parametrize(
    ("holder", "rows"),
    [(("1", "hand"), {0, 3}), (("1", "tableau"), {3}), (("0", "exact_hand"), {3})],
)
def test_a_jackpot_is_worth_looking_for_until_the_seat_has_seen_it(monkeypatch, holder, rows):
    assert jackpots(monkeypatch, holder) == rows
