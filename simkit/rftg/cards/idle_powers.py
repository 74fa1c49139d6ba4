"""Powers that load, but can never do anything where they stand."""

from collections.abc import Iterable

from simkit.core.pieces.language import Power
from simkit.rftg.cards.card import Card
from simkit.rftg.kernel.parts import Effect, Timing, Trait, Trigger
from simkit.rftg.powers.descriptions import Selection

_NEVER_PLACED = {
    Timing.DEVELOP: (Trait.WORLD, "no world is placed in Develop"),
    Timing.SETTLE: (Trait.DEVELOPMENT, "no development is placed in Settle"),
}
_OF_PLACING = (Effect.DISCOUNT, Effect.PRICED_DISCOUNT, Effect.MILITARY_AGAINST)


def _why_idle(card: Card, power: Power) -> str | None:
    trigger = power.fields.get("trigger")
    at_setup = trigger == Trigger.SETUP or power.effect in (Effect.START_DISCARD, Effect.START_SAVE)
    if at_setup and card.start_world is None:
        return "the card is not a start world"
    if power.timing not in _NEVER_PLACED or (power.effect not in _OF_PLACING and not trigger):
        return None
    trait, cause = _NEVER_PLACED[Timing(power.timing)]
    placed = power.fields.get("cause" if trigger else "subject", Selection())
    return cause if placed.need & trait else None


def idle_remarks(cards: Iterable[Card]) -> list[str]:
    """A sentence for each."""
    return [
        f"{card.name}: {power.text!r} does nothing, since {cause}"
        for card in cards
        for power in card.powers
        if (cause := _why_idle(card, power))
    ]


def _deals_in_prestige(power: Power) -> bool:
    price = power.fields.get("price")
    return bool(power.fields.get("prestige") or (price and price.prestige))


def prestige_remarks(cards: Iterable[Card]) -> list[str]:
    """For a game without prestige: a sentence for each power that gains, loses or spends it."""
    return [
        f"{card.name}: {power.text!r} names prestige, which only The Brink of War has"
        for card in cards
        for power in card.powers
        if _deals_in_prestige(power)
    ]
