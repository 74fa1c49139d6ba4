"""Each power of each published card changes some game, shown by playing without it."""

from dataclasses import replace

import pytest

from simkit.core.bot import Entrant
from simkit.core.game import Batch
from simkit.rftg.cards.card import read_card
from simkit.rftg.cards.deck import printed_cards
from simkit.rftg.game import RaceForTheGalaxy
from simkit.rftg.kernel.parts import Effect, Trigger
from simkit.rftg.powers.descriptions import Selection
from simkit.rftg.ruleset import Ruleset
from simkit.rftg.settings import SETS, read_settings, sets_with
from simkit_bots.random_bot import RandomBot

BOTS = [Entrant("random", RandomBot)] * 2
# A power that needs another card to do anything has it from the start.
COMPANIONS = {Trigger.PAYING: "Contact Specialist"}
RIVALS = {Effect.DEFENSE: "Imperium Seat", Effect.STOP_TAKEOVER: "Imperium Planet Buster"}


def published():
    """Each different card, with the first sets and edition that have it."""
    found = {}
    for name in SETS:
        for edition in (2, 1):
            sets = tuple(sets_with(name))
            for card in printed_cards(sets, edition):
                found.setdefault(replace(card, copies=1), (card, sets, edition))
    return list(found.values())


def settings_for(card, power, sets, edition):
    """The card is in seat 0's tableau from the start, or in its hand if it acts on being placed."""
    trigger = power.fields.get("trigger")
    own = {"tableau": [card.name]} if card.start_world is None else {"start_world": card.name}
    named = [v.name for v in power.fields.values() if isinstance(v, Selection) and v.name]
    if trigger == Trigger.ARRIVAL:
        own = {"extra_cards": [card.name]}
    if trigger in COMPANIONS:
        named.append(COMPANIONS[trigger])
    seats = {"0": own | {"tableau": own.get("tableau", []) + named}}
    if power.effect in RIVALS:
        seats["0"]["tableau"].append("Rebel Warrior Race")
        seats["1"] = {"start_world": "New Sparta", "tableau": [RIVALS[power.effect], "Drop Ships"]}
    takeovers = "rebel_vs_imperium" in sets
    keys = {"sets": list(sets), "edition": edition, "players": 2, "takeovers": takeovers}
    return read_settings(keys | {"seats": seats})


def without(ruleset, card, index):
    """The card loses one power, but still counts as having it wherever powers are counted."""
    power, left = card.powers[index], ()
    if power.effect == Effect.SCORE_PER_CARD:
        # It stays, worth nothing, or a later term might score the same for the same cards.
        left = (replace(power, fields={**power.fields, "vp": 0}),)
    weaker = replace(card, powers=card.powers[:index] + left + card.powers[index + 1 :])
    cards = [weaker if other == card else other for other in ruleset.catalog.cards.values()]
    mutant = Ruleset(ruleset.settings, cards, ())
    for number in ruleset.catalog.copies(card.name):
        mutant.rules.cards[number].traits = ruleset.rules.cards[number].traits
        mutant.rules.cards[number].categories = ruleset.rules.cards[number].categories
    return mutant


def results(ruleset, games):
    tables = RaceForTheGalaxy(ruleset).play(Batch(1, 0, games, BOTS))
    return tables["games"]["picks"], tables["players"]["score"]


def fires(card, index, sets, edition):
    settings = settings_for(card, card.powers[index], sets, edition)
    others = [other for other in printed_cards(sets, edition) if other.name != card.name]
    ruleset = Ruleset(settings, [card, *others], ())
    mutant = without(ruleset, card, index)
    return any(results(ruleset, games) != results(mutant, games) for games in (10, 100, 1000))


@pytest.mark.parametrize(
    ("card", "sets", "edition"),
    [pytest.param(*entry, id=entry[0].name) for entry in published() if entry[0].powers],
)
def test_each_power_changes_the_options_or_the_scores(card, sets, edition):
    indexed = enumerate(card.powers)
    assert [power for index, power in indexed if not fires(card, index, sets, edition)] == []


@pytest.mark.parametrize(("name", "designs"), [("alien_artifacts", 39), ("xeno_invasion", 44)])
def test_the_later_arcs_are_among_them(name, designs):
    assert sum(sets[-1] == name for _, sets, _ in published()) == designs


def test_a_power_that_never_applies_is_not_seen_to_fire():
    """The bonus counts the card's own explore power, so the trait alone must not pass for it."""
    row = {"name": "Idle", "type": "world", "explore": "may spend 1 prestige for 1 card"}
    card = read_card(row | {"bonus": "5 per world with an explore power"})
    assert not fires(card, 0, ("base",), 2)
    assert fires(card, 1, ("base",), 2)
