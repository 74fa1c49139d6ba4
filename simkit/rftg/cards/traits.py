"""What follows from a card's fields and powers: its trait bits and its search categories."""

from simkit.core.pieces.language import Power
from simkit.rftg.cards.card import GOODS, KINDS, TYPES, Card
from simkit.rftg.kernel.parts import Effect, Flag, Timing, Trait
from simkit.rftg.kernel.rules import Category
from simkit.rftg.powers.keywords import KEYWORDS

_TAKEOVER_EFFECTS = (Effect.TAKEOVER, Effect.DEFENSE, Effect.STOP_TAKEOVER)


def powers_in_play(card: Card, takeovers: bool) -> list[Power]:
    """With takeovers off, their powers are ignored for every purpose."""
    return [power for power in card.powers if takeovers or power.effect not in _TAKEOVER_EFFECTS]


def traits_of(card: Card, powers: list[Power]) -> int:
    """The bits that descriptions of cards test."""
    traits = TYPES[card.type] | KINDS.get(card.kind or "", 0) | GOODS.get(card.goods or "", 0)
    for keyword in card.keywords:
        traits |= KEYWORDS.get(keyword, 0)
    if card.cost == 6:
        traits |= Trait.SIX_COST
    for power in powers:
        if power.timing == Timing.BONUS:
            traits |= Trait.VARIABLE_VP
        elif power.timing != Timing.OTHER:
            traits |= Trait.EXPLORE_POWER << power.timing
        if power.effect == Effect.TAKEOVER:
            traits |= Trait.TAKEOVER_POWER
    return traits


def _consumes_two(power: Power) -> bool:
    counted = power.effect in (Effect.CONSUME_EXACTLY, Effect.CONSUME_UP_TO)
    return power.effect == Effect.CONSUME_ALL or (counted and power.fields["amount"] >= 2)


def categories_of(card: Card, powers: list[Power]) -> int:
    """A bit for each search category that the card matches."""
    development, military = card.type == "development", card.type == "military world"
    cheap_windfall = card.goods == "windfall" and card.cost in (1, 2)
    fixed = [power for power in powers if not power.fields["flags"] & (Flag.SCALED | Flag.IMPOSED)]
    strength = sum(power.fields["amount"] for power in fixed if power.effect == Effect.MILITARY)
    matches = {
        Category.MILITARY_DEVELOPMENT: development and strength in (1, 2),
        Category.MILITARY_WINDFALL: cheap_windfall and military,
        Category.CHEAP_WINDFALL: cheap_windfall and not military,
        Category.CHROMOSOME_WORLD: "chromosome" in card.keywords and not development,
        Category.ALIEN_WORLD: card.kind in ("Alien", "any"),
        Category.CONSUMES_TWO_GOODS: any(map(_consumes_two, powers)),
        Category.DEFENSE_5_PLUS: military and card.cost >= 5,
        Category.SIX_COST_DEVELOPMENT: development and card.cost == 6,
        Category.TAKEOVER_POWER: any(power.effect in _TAKEOVER_EFFECTS for power in powers),
    }
    return sum(1 << category for category, match in matches.items() if match)
