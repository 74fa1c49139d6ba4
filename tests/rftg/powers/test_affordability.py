"""Several prices at once, against brute force: every assignment of every good to every use."""

import random
from collections import Counter
from itertools import permutations, product

import pytest

from tests.rftg.powers.designs import ballast, designed, development, fort, placeable, world
from tests.rftg.powers.plain_game import Price
from tests.rftg.powers.random_parts import goods_text, price_text

GOODS = {"Rare": "Rare", "Rare 2": "Rare", "Genes": "Genes", "Genes 2": "Genes", "Wild": "any"}
ORDER = ["Rare", "Genes", None]


def fills(wanted, worlds):
    return any(
        all(
            kind is None or GOODS[world] in (kind, "any")
            for kind, world in zip(wanted, some, strict=True)
        )
        for some in permutations(worlds, len(wanted))
    )


def random_basket(rng, size):
    return tuple(sorted(rng.choices(ORDER, k=size), key=ORDER.index))


def random_offer(rng):
    """A price, what it buys, and how often."""
    price = Price()
    things = ["goods", rng.choice(["goods", "cards"]), "chips", "prestige", "this_card", "cards"]
    for thing in rng.choices(things, [4, 2, 1, 1, 1, 1], k=rng.choice([1, 1, 2])):
        size = 1 if thing == "this_card" else rng.choice([1, 1, 2])
        setattr(price, thing, random_basket(rng, size) if thing == "goods" else size)
    return price, rng.randint(1, 4), rng.choice([1, 1, 2])


def best_total(offers, player, spare_cards, by_force):
    """The most Military, or the highest cost, that any combination of uses comes to."""
    best = 0
    for uses in product(*(range(most + 1) for *_, most in offers.values())):
        used = [name for name, count in zip(offers, uses, strict=True) for _ in range(count)]
        prices = [offers[name][0] for name in used]
        cards = spare_cards - sum(price.cards for price in prices)
        discarded = Counter(name[0] for name in used if offers[name][0].this_card)
        if (
            cards >= 0
            and all(count == 1 for count in discarded.values())
            and sum(price.chips for price in prices) <= player["chips"]
            and sum(price.prestige for price in prices) <= player["prestige"]
            and fills([kind for price in prices for kind in price.goods], player["goods"])
        ):
            best = max(best, sum(offers[name][1] for name in used) + (0 if by_force else cards))
    return best


def endings(state, seen, picks=(), power=None):
    """Every state in which some order of picks stops paying for the revealed card."""
    decision, empire = state.decision(), state.players[0]
    if decision is None or empire.placing is None or decision.kind == "pay":
        yield state
        return
    for option in decision.options:
        # The same picks in another order, with the same power under way, lead to the same state.
        key = tuple(sorted([*picks, str(option)])), option if option.kind == "use" else power
        if key not in seen:
            seen.add(key)
            after = state.copy()
            after.apply(option)
            yield from endings(after, seen, *key)


@pytest.mark.parametrize(
    ("phase", "effect", "make"),
    [
        ("develop", "cost -", development),
        ("settle", "cost -", world),
        ("settle", "military +", None),
    ],
)
def test_a_card_is_offered_exactly_when_some_uses_can_place_it_and_no_picks_dead_end(
    phase, effect, make
):
    rng, bought = random.Random(phase + effect), 0
    targets = {f"Aim {cost}": make(cost=cost) if make else fort(cost) for cost in range(31)}
    for _ in range(12):
        # Two powers on each card, so that "this card" can pay for only one of them.
        offers = {(card, number): random_offer(rng) for card in "ABCDEF" for number in (0, 1)}
        texts = {
            name: f"may {price_text(price)} for {effect}{amount}"
            + f", up to {most} times" * (most > 1)
            for name, (price, amount, most) in offers.items()
        }
        cards = {
            card: development(**{phase: f"{texts[card, 0]}; {texts[card, 1]}"}) for card in "ABCDEF"
        }
        for _ in range(10):
            held, goods = rng.sample("ABCDEF", 2), rng.sample(list(GOODS), rng.randint(1, 4))
            player = {"tableau": [*held, *GOODS], "goods": goods}
            player |= {"chips": rng.randint(0, 2), "prestige": rng.randint(0, 2)}
            own = {name: offer for name, offer in offers.items() if name[0] in held}
            spare = rng.randint(1, 3)
            best = best_total(own, player, spare, by_force=make is None)
            bought += best > spare + 2
            player["hand"] = [f"Aim {best}", f"Aim {best + 1}", *ballast(spare - 1)]
            state = designed(cards | targets, player, {"actions": [phase]})
            story = [texts[name] for name in own], player
            assert placeable(state) == {f"Aim {best}"}, story
            state.apply(f"place:Aim {best}")
            for end in endings(state, set()):
                end.check()
                paying = end.decision() and end.decision().kind == "pay"
                assert paying or f"Aim {best}" in end.players[0].tableau, story
    assert bought > 60


def test_goods_of_mixed_kinds_are_consumed_exactly_when_they_can_be_matched():
    rng, results = random.Random(1), Counter()
    baskets = {f"Arena {n}": random_basket(rng, rng.randint(2, 4)) for n in range(40)}
    baskets = {name: kinds for name, kinds in baskets.items() if len(set(kinds)) > 1}
    cards = {
        name: development(consume=f"{goods_text(kinds)} for 1 VP")
        for name, kinds in baskets.items()
    }
    for name, kinds in list(baskets.items()) * 8:
        goods = rng.sample(list(GOODS), rng.randint(2, 4))
        state = designed(
            cards, {"tableau": [name, *GOODS], "goods": goods, "actions": ["consume_2x"]}
        )
        may_pass = False
        while decision := state.decision():
            may_pass |= any(option.kind == "pass" for option in decision.options)
            state.apply(
                rng.choice([option for option in decision.options if option.kind != "pass"])
            )
        state.check()
        taken = [world for world in goods if world not in state.players[0].goods]
        possible = fills(kinds, goods)
        assert state.players[0].chips == 2 * possible
        assert len(taken) == len(kinds) * possible and (not possible or fills(kinds, taken))
        # A wild good need not be of a kind that the power names.
        named = [kind for kind in kinds if kind]
        assert may_pass == (possible and not fills(named, [w for w in goods if w != "Wild"]))
        results[possible, may_pass] += 1
    assert len(results) == 3 and min(results.values()) > 10
