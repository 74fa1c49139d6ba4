"""Changing cards and openings at random, so that training meets more than its own habits."""

from simkit.core.compiled import exported
from simkit.core.kernel.keys import below, derive
from simkit.core.native import Key, ref
from simkit.rftg.kernel.rules import (
    MAX_PLAYERS,
    NO_CARD,
    OPENING_CARDS,
    Effect,
    Power,
    Rules,
    Trait,
    face,
)

from .layers import Net

EDITED_PERCENT = 8
TRIES = 200
THEMES = 4
DEAREST_GIFT = 4


def _edit_power(power: Power, more: int) -> None:
    if power.effect in (
        Effect.SEE_MORE,
        Effect.DISCOUNT,
        Effect.MILITARY,
        Effect.MILITARY_AGAINST,
        Effect.TRADE_MORE,
        Effect.CONSUME_UP_TO,
    ):
        power.amount += more
    elif power.effect in (Effect.GAIN, Effect.GAIN_AFTER, Effect.GAIN_AFTER_PRODUCING):
        power.cards += more
    elif power.effect in (Effect.CONSUME_EXACTLY, Effect.SCORE_PER_CARD):
        power.vp += more


@exported
def edit_cards(rules: Rules, key: Key) -> None:
    """Change the cost, the points or a power of a few designs, as a designer might."""
    for card in range(1, rules.card_count + 1):
        printed = face(rules, card)
        dice = derive(key, printed.design)
        if below(dice, 100) >= EDITED_PERCENT:
            continue
        change, powers = below(derive(dice, 0), 4), printed.end_bonus - printed.first_power
        if change in (0, 3) and not printed.traits & Trait.SIX_COST:
            printed.cost = max(0, printed.cost + below(derive(dice, 1), 6) - 3)
        if change in (1, 3):
            printed.vp = max(0, printed.vp + below(derive(dice, 2), 7) - 2)
        if change == 2 and powers > 0 and printed.design == card:
            power = ref(rules.powers[printed.first_power + below(derive(dice, 3), powers)])
            _edit_power(power, 1 + (below(derive(dice, 4), 4) == 0))


def _suits(rules: Rules, net: Net, card: int, theme: int) -> bool:
    traits = face(rules, card).traits
    if theme == 0:
        return net.military[card] > 0
    if theme == 1:
        return traits & (Trait.PRODUCTION | Trait.CONSUME_POWER) != 0
    return theme != 2 or traits & Trait.DEVELOP_POWER != 0


def _is_given(rules: Rules, card: int) -> bool:
    for seat in range(MAX_PLAYERS):
        for given in rules.openings[seat].tableau[:OPENING_CARDS]:
            if given == card:
                return True
    return False


def give_openings(rules: Rules, net: Net, cards: int, key: Key) -> None:
    """Start each seat with so many cards of one theme in its tableau, in place of any before."""
    for seat in range(rules.players):
        for place in range(OPENING_CARDS):
            rules.openings[seat].tableau[place] = NO_CARD
    for seat in range(rules.players):
        dice, given = derive(key, seat), 0
        for attempt in range(TRIES):
            if given == cards:
                break
            card = 1 + below(derive(dice, attempt), rules.card_count)
            printed = face(rules, card)
            plain = printed.design == card and not printed.start_world and not printed.wild
            cheap = printed.cost <= DEAREST_GIFT or below(derive(dice, TRIES + attempt), 4) == 0
            suits = _suits(rules, net, card, below(dice, THEMES))
            if plain and cheap and suits and not _is_given(rules, card):
                rules.openings[seat].tableau[given] = card
                given += 1
