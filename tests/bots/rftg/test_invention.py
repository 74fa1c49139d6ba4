"""The invented cards of training."""

import pytest

from simkit.core.pieces.language import Power
from simkit.rftg.cards.card import read_card
from simkit.rftg.kernel.parts import Effect, Trigger, Who
from simkit.runs.scenario import load_scenario
from simkit_bots.rftg.invention import OWN_KEYWORD, with_invented_cards

pytestmark = pytest.mark.mostly_python


def inventions(scenario, key):
    variant = load_scenario(scenario).game.variant
    cards = with_invented_cards(variant, key).catalog.cards
    return [card for name, card in cards.items() if name not in variant.catalog.cards]


@pytest.mark.parametrize("scenario", ["base", "brink_of_war", "xeno_invasion", "solitaire"])
def test_each_is_a_card_that_a_designer_could_write(scenario):
    for card in inventions(scenario, 3):
        assert read_card(card.row()).text == card.text


def test_a_key_settles_them():
    assert inventions("base", 1) == inventions("base", 1) != inventions("base", 2)


def test_they_use_the_parts_of_the_language():
    cards = [card for key in range(25) for card in inventions("brink_of_war", key)]
    powers: list[Power] = [power for card in cards for power in card.powers]
    triggers = {power.fields.get("trigger", 0) for power in powers}
    assert triggers >= set(Trigger) - {Trigger.SETUP}
    assert len({power.effect for power in powers}) >= len(Effect) - 6
    assert any(power.fields.get("targets") == Who.RIVALS for power in powers)


def test_some_card_has_the_keyword_that_their_powers_may_name():
    for key in range(40):
        assert any(OWN_KEYWORD in card.keywords for card in inventions("base", key))
