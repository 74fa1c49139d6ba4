"""The rulebook's tables of how the second edition's cards are distributed."""

from collections import Counter

import pytest

from simkit.rftg import new_game
from simkit.rftg.kernel.parts import Effect

TAKES_GOODS = (Effect.CONSUME_EXACTLY, Effect.CONSUME_UP_TO, Effect.CONSUME_ALL, Effect.SELL)


def deck(edition=2):
    cards = new_game(players=2, edition=edition).cards.values()
    return [card for card in cards for _ in range(card.copies)]


def having(*effects):
    return [(c, p) for c in deck() for p in c.powers if p.effect in effects]


def types(cards):
    """How many are developments, non-military worlds and military worlds."""
    counts = Counter(card.type for card in cards)
    return counts["development"], counts["world"], counts["military world"]


@pytest.mark.parametrize(("edition", "size", "start_worlds"), [(1, 114, 5), (2, 120, 11)])
def test_deck_size(edition, size, start_worlds):
    assert len(deck(edition)) == size
    assert sum(card.start_world is not None for card in deck(edition)) == start_worlds


def test_types():
    assert types(card for card in deck() if card.start_world is not None) == (0, 8, 3)
    assert types(card for card in deck() if card.start_world is None) == (12 + 38, 37, 22)


def test_six_cost_developments_are_unique_and_the_others_come_in_pairs():
    developments = [card for card in deck() if card.type == "development"]
    assert Counter((c.cost == 6, c.copies) for c in developments) == {(True, 1): 12, (False, 2): 38}


@pytest.mark.parametrize(
    ("card_type", "counts"),
    [
        ("development", [0, 12, 12, 4, 8, 2, 12, 0]),
        ("world", [2, 6, 17, 9, 4, 5, 2, 0]),
        ("military world", [0, 6, 9, 3, 2, 2, 2, 1]),
    ],
)
def test_cards_at_each_cost_or_defense(card_type, counts):
    costs = Counter(card.cost for card in deck() if card.type == card_type)
    assert [costs[cost] for cost in range(8)] == counts


@pytest.mark.parametrize(
    ("keyword", "defenses"), [("Rebel", [1, 2, 3, 3, 5, 6, 7]), ("Alien", [2, 4, 5, 6])]
)
def test_defenses_of_rebel_and_alien_worlds(keyword, defenses):
    worlds = [c for c in deck() if c.type == "military world" and keyword in c.keywords]
    assert sorted(card.cost for card in worlds) == defenses


@pytest.mark.parametrize(
    ("goods", "kind", "peaceful", "military"),
    [
        ("windfall", "Novelty", 3, 3),
        ("windfall", "Rare", 5, 2),
        ("windfall", "Genes", 2, 5),
        ("windfall", "Alien", 3, 3),
        ("production", "Novelty", 8, 1),
        ("production", "Rare", 5, 2),
        ("production", "Genes", 3, 1),
        ("production", "Alien", 1, 1),
    ],
)
def test_worlds_of_each_kind(goods, kind, peaceful, military):
    worlds = [card for card in deck() if (card.goods, card.kind) == (goods, kind)]
    assert types(worlds) == (0, peaceful, military)


def test_cards_that_provide_military():
    military = [(card, power.fields["amount"]) for card, power in having(Effect.MILITARY)]
    assert Counter((c.start_world is not None, c.type, n) for c, n in military if n > 0) == {
        (False, "development", 1): 2,
        (False, "development", 2): 3,
        (False, "development", 3): 2,
        (False, "military world", 1): 5,
        (False, "military world", 2): 1,
        (False, "military world", 3): 1,
        (False, "world", 1): 2,
        (True, "world", 1): 1,
        (True, "military world", 1): 2,
        (True, "military world", 2): 1,
    }
    assert [amount for _, amount in military if amount < 0] == [-1] * 5
    assert [power.fields["amount"] for _, power in having(Effect.TEMPORARY_MILITARY)] == [3, 3]


def test_cards_that_produce_on_windfall_worlds():
    powers = having(Effect.PRODUCE_ON)
    assert types(card for card, power in powers if "a windfall" in power.text) == (0, 2, 0)
    assert types(card for card, power in powers if "a windfall" not in power.text) == (6, 2, 0)


def test_cards_that_consume():
    consumers = [card for card, _ in having(*TAKES_GOODS)]
    assert types(consumers) == (15, 17, 2)
    assert sum(card.start_world is not None for card in consumers) == 4
    assert len(having(Effect.DISCARD_UP_TO)) == 3
