"""Changing cards and openings at random, so that training meets more than its own habits."""

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import Key, ref
from simkit.core.kernel.keys import below, derive
from simkit.rftg.kernel.parts import Effect, Power, Trait
from simkit.rftg.kernel.rules import NO_CARD, Rules, face

from ...expert.kernel.layers import Net

EDITED_PERCENT = 8
TRIES = 200
THEMES = 5
MOST_GIFTS = 4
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
    elif power.effect == Effect.GAIN and not power.price.asked:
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


def _suits(rules: Rules, net: Net, card: int, theme: int, held: bool) -> bool:
    """Military has two themes of five: it pays only when several cards come together."""
    printed = face(rules, card)
    if theme <= 1:
        prize = printed.traits & Trait.MILITARY != 0 and printed.cost > DEAREST_GIFT - 1
        return net.notes[card] > 0 or (held and prize)
    if theme == 2:
        return printed.traits & (Trait.PRODUCTION | Trait.CONSUME_POWER) != 0
    return theme != 3 or printed.traits & (Trait.DEVELOP_POWER | Trait.SIX_COST) != 0


def _is_given(rules: Rules, card: int) -> bool:
    for seat in range(rules.players):
        for place in range(MOST_GIFTS):
            if card in (rules.openings[seat].tableau[place], rules.openings[seat].hand[place]):
                return True
    return False


def _find_gift(rules: Rules, net: Net, theme: int, held: bool, key: Key) -> int:
    for attempt in range(TRIES):
        card = 1 + below(derive(key, attempt), rules.card_count)
        printed = face(rules, card)
        plain = printed.design == card and not printed.start_world and not printed.wild
        cheap = printed.cost <= DEAREST_GIFT or below(derive(key, TRIES + attempt), 4) == 0
        suits = _suits(rules, net, card, theme, held)
        if plain and (cheap or held) and suits and not _is_given(rules, card):
            return card
    return NO_CARD


def give_openings(rules: Rules, net: Net, wanted: bool, key: Key) -> None:
    """Take back any gifts; and if `wanted`, give each seat cards of a theme, placed and in hand."""
    for seat in range(rules.players):
        for place in range(MOST_GIFTS):
            rules.openings[seat].tableau[place] = rules.openings[seat].hand[place] = NO_CARD
    placed = below(key, 3)
    for seat in range(rules.choosers * wanted):
        dice, opening = derive(key, seat), ref(rules.openings[seat])
        theme = below(dice, THEMES)
        for place in range(placed):
            opening.tableau[place] = _find_gift(rules, net, theme, False, derive(dice, place))
        for place in range(MOST_GIFTS - placed):
            opening.hand[place] = _find_gift(rules, net, theme, True, derive(dice, 8 + place))
