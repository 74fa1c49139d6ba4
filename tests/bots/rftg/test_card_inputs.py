"""What the net is shown of a new card."""

from pathlib import Path

import pytest

from simkit.core.compiling.engine import EXPORTS
from simkit.core.compiling.native import address_of
from simkit.core.compiling.vectors import INPUT_ONE
from simkit.rftg.game import RaceForTheGalaxy
from simkit_bots.expert.kernel.layers import Stream
from simkit_bots.rftg.features import card_inputs

pytestmark = pytest.mark.mostly_python

(DESCRIBE,) = (f for f in EXPORTS[card_inputs.__package__] if f.__name__ == "describe_printed")


def inputs(card_set="base", **cells):
    """By row."""
    settings = {"set": card_set, "players": 2, "cards": {"New": {"type": "world", **cells}}}
    variant, stream, rows = RaceForTheGalaxy.from_settings(settings, Path()).variant, Stream(), {}
    DESCRIBE(address_of(variant.rules), address_of(stream), variant.catalog.copies("New")[0], 0)
    for row, value in zip(stream.rows[: stream.size], stream.values, strict=False):
        rows[row] = rows.get(row, 0) + value / INPUT_ONE
    return rows


def test_prestige_is_worth_nothing_in_a_game_without_it():
    plain, more = ({"consume": f"1 good for 1 VP{extra}"} for extra in ("", " + 2 prestige"))
    assert inputs("rebel_vs_imperium", **more) == inputs("rebel_vs_imperium", **plain)
    assert inputs("brink_of_war", **more) != inputs("brink_of_war", **plain)


def test_a_power_whose_price_can_never_be_paid_is_not_shown():
    one, other = ({"consume": f"may spend 1 prestige for {vp} VP"} for vp in (2, 9))
    assert inputs(**one) == inputs(**other)
    assert inputs("brink_of_war", **one) != inputs("brink_of_war", **other)
