"""What a power can do. `parts` has what can be added, and `phrases` the placeholders."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from simkit.core.pieces.language import Wording
from simkit.rftg.kernel.parts import FREE, Effect, Flag, Timing, Trait, Trigger
from simkit.rftg.powers.descriptions import Selection


class Sort(Enum):
    """Which other parts an effect takes. All but the last take a condition."""

    NUMBER = auto()
    """It stands for the phase: a count, a price, and rivals."""
    DEED = auto()
    """It happens: those, and a trigger."""
    CONSUMPTION = auto()
    """A count, which multiplies the reward."""
    OPTION = auto()
    """It is written after "may": a price."""
    RULE = auto()
    POINTS = auto()
    """A count."""
    FIXED = auto()


@dataclass(frozen=True)
class EffectWording(Wording):
    """One way to say an effect."""

    sort: Sort = Sort.FIXED


EXPLORE, DEVELOP, SETTLE, TRADE, CONSUME, PRODUCE, OTHER, BONUS = ((each,) for each in Timing)
PLACING = DEVELOP + SETTLE
IN_PLAY = tuple(Timing)[:-1]
_WINDFALL: dict[str, Any] = {"subject": Selection(Trait.WORLD | Trait.WINDFALL)}

_NUMBERS = [
    Wording(EXPLORE, Effect.SEE_MORE, "see {more}", "see 2 more", "Cards drawn to choose from."),
    Wording(EXPLORE, Effect.KEEP_MORE, "keep {more}", "keep 1 more", "Of the cards drawn."),
    Wording(
        PLACING,
        Effect.DISCOUNT,
        "cost {cost_change}",
        "cost -1 on a Rare world",
        "Also when paying for a military world. No cost goes below 0.",
    ),
    Wording(
        PLACING,
        Effect.DISCOUNT,
        "cost 0",
        "may discard this card for cost 0",
        "The card is free.",
        {"amount": FREE},
    ),
    Wording(SETTLE, Effect.MILITARY, "military {signed}", "military +2", "General Military."),
    Wording(
        SETTLE,
        Effect.DEFENSE,
        "defense {change}",
        "defense +1 per military world",
        "Against takeovers.",
    ),
    Wording(
        TRADE,
        Effect.TRADE_MORE,
        "draw {more}",
        "draw 2 more for a Rare good",
        "When selling a good.",
    ),
    Wording(
        OTHER,
        Effect.HAND_LIMIT,
        "hand limit {change}",
        "hand limit +2",
        "Only the largest raise counts, but every drawback does.",
    ),
    Wording(
        OTHER,
        Effect.LATER_END,
        "tableau limit {change}",
        "tableau limit +2",
        "This tableau ends the game so many cards later. Raises and drawbacks count likewise.",
    ),
]
_DEEDS = [
    Wording(
        IN_PLAY,
        Effect.GAIN,
        "gain {reward}",
        "gain 1 card at the start",
        "VP come as chips, from the pool.",
    ),
    Wording(
        IN_PLAY,
        Effect.GAIN,
        "draw {cards} and discard {discards}",
        "draw 2 and discard 1 at the start",
        "All such draws come before any of the discards.",
    ),
    Wording(
        IN_PLAY,
        Effect.GAIN,
        "lose {loss}",
        "lose 1 VP at the end",
        "As far as the player has them. Chips go back to the pool.",
    ),
    Wording(
        IN_PLAY,
        Effect.GAIN,
        "discard {discards} card(s)",
        "each rival discards 1 card at the start",
        "From the hand, by the player's own choice.",
    ),
    Wording(
        IN_PLAY,
        Effect.LOSE_GOODS,
        "discard {n}[ {kind}] good(s)",
        "each rival discards 1 Rare good at the end",
        "By the player's own choice.",
    ),
    Wording(
        IN_PLAY,
        Effect.PRODUCE_HERE,
        "produce here",
        "produce here at the end",
        "If this world has no good. A production world must have it under `produce`.",
    ),
    Wording(
        IN_PLAY,
        Effect.PRODUCE_ON,
        "produce on a[ {kind}] windfall world",
        "produce on a Genes windfall world at the start",
        "One that has no good.",
        _WINDFALL,
    ),
    Wording(
        IN_PLAY,
        Effect.PRODUCE_ON,
        "produce on another[ {kind}] windfall world",
        "produce on another windfall world at the start",
        "Not this one.",
        _WINDFALL | {"flags": Flag.ELSEWHERE},
    ),
    Wording(
        IN_PLAY,
        Effect.PRODUCE_ON,
        "produce on a {subject}",
        "produce on a production world at the end",
        "Any such world that could hold a good.",
    ),
    Wording(
        IN_PLAY,
        Effect.PRODUCE_ON,
        "produce on {n} {subjects}",
        "produce on 2 windfall worlds at the end",
        "Or as many as there are.",
    ),
    Wording(
        IN_PLAY,
        Effect.GATHER_GOODS,
        "move all {kind} goods here",
        "move all Rare goods here at the start",
        "For a world with no kind, which then holds any number. Moving is not producing.",
    ),
    Wording(
        OTHER,
        Effect.GAIN,
        "start with {cards} card(s) more",
        "start with 1 card more",
        "Only as a start world, after the opening discards.",
        {"trigger": Trigger.SETUP},
    ),
    Wording(
        OTHER,
        Effect.GAIN,
        "start with {wealth}",
        "start with 2 VP",
        "Only as a start world.",
        {"trigger": Trigger.SETUP},
    ),
]
_CONSUMPTION = [
    Wording(
        CONSUME,
        Effect.CONSUME_EXACTLY,
        "{n}[ {kind}] good(s) for {reward}",
        "2 Rare goods for 3 VP",
        "Exactly that many.",
    ),
    Wording(
        CONSUME,
        Effect.CONSUME_EXACTLY,
        "{goods} for {reward}",
        "1 Genes good + 1 Rare good for 4 VP",
        "All of them or none.",
    ),
    Wording(
        CONSUME,
        Effect.CONSUME_EXACTLY,
        "{n} different good(s) for {reward}",
        "3 different goods for 3 VP",
        "Exactly that many, each of another kind.",
        {"flags": Flag.DIFFERENT},
    ),
    Wording(
        CONSUME,
        Effect.CONSUME_EXACTLY,
        "this world's good for {reward}",
        "this world's good for 2 VP",
        "No other good will do.",
        {"amount": 1, "flags": Flag.HERE},
    ),
    Wording(
        CONSUME,
        Effect.CONSUME_UP_TO,
        "up to {n}[ {kind}] good(s) for {reward} each",
        "up to 3 Novelty goods for 1 VP + 1 card each",
        "It takes as many as it can.",
    ),
    Wording(
        CONSUME,
        Effect.CONSUME_UP_TO,
        "up to {n} different good(s) for {reward} each",
        "up to 4 different goods for 1 VP + 1 card each",
        "It takes as many kinds as it can.",
        {"flags": Flag.DIFFERENT},
    ),
    Wording(
        CONSUME,
        Effect.CONSUME_ALL,
        "all goods for {reward} each after the first",
        "all goods for 1 VP each after the first",
        "Every good that is left.",
    ),
    Wording(
        CONSUME,
        Effect.DISCARD_UP_TO,
        "may discard up to {n} card(s) for {reward} each",
        "may discard up to 2 cards for 1 VP each",
        "From the hand. Never doubled.",
    ),
]
_OPTIONS = [
    Wording(
        SETTLE,
        Effect.PAY_FOR_MILITARY,
        "pay for a {subject} at its defense[ {signed}]",
        "may pay for a non-Alien-tech military world at its defense -1",
        "In place of conquering it. Never for a Xeno world.",
    ),
    Wording(
        SETTLE,
        Effect.CONQUER_PEACEFUL,
        "conquer a non-military world at its cost[ {signed}][, gaining {reward}][, {in_takeover}]",
        "may discard this card to conquer a non-military world at its cost -2",
        "The world's cost is its defense.",
    ),
    Wording(
        PLACING,
        Effect.EXTRA_CARD,
        "place another {subject}",
        "may place another card",
        "After the first, with no bonus. A takeover can take the place of a free `another world`.",
    ),
    Wording(
        SETTLE,
        Effect.EXTRA_CONQUEST,
        "conquer another {subject}[ {left_over}]",
        "may discard this card to conquer another world",
        "From the hand, after placing a world; with what is left over, after conquering the first.",
    ),
    Wording(
        PLACING,
        Effect.FREE_CARD,
        "place a {subject} at cost 0",
        "may discard this card to place a non-Alien-tech card at cost 0",
        "After the first or none, with no bonus. A military world needs a power to pay for it.",
    ),
    Wording(
        SETTLE,
        Effect.FLIP_WORLD,
        "flip the top card in place of a world",
        "may flip the top card in place of a world",
        "After passing. A non-military world is placed free, with the bonus; any other is kept.",
    ),
    Wording(
        SETTLE,
        Effect.REPLACE,
        "replace a world with one costing up to {n} more[, gaining {reward}]",
        "may replace a world with one costing up to 3 more, gaining 1 prestige",
        "Both non-military and of one kind, or of none. Free, and not the player's action.",
    ),
    Wording(
        SETTLE,
        Effect.TAKEOVER,
        "take over a {subject}[ from an empire with a {empire}][ {armed}]"
        "[, at military +{n} per {counted}][, {destroy}][, gaining {reward}]",
        "may take over a world from an empire with an Imperium card",
        "The target must be a military world. An armed empire has Military of 1 or more.",
    ),
    Wording(
        SETTLE,
        Effect.STOP_TAKEOVER,
        "stop a takeover",
        "may spend 1 prestige to stop a takeover",
        "One attempt, against any player.",
    ),
]
_RULES = [
    Wording(
        EXPLORE,
        Effect.MIX,
        "mix with hand",
        "mix with hand",
        "Add the cards drawn to the hand, then discard as many as usual from all of them.",
    ),
    Wording(
        PLACING,
        Effect.SAVE_PAYMENT,
        "save 1 card of a payment",
        "save 1 card of a payment",
        "It goes under this world, and counts towards the payment.",
    ),
    Wording(
        SETTLE,
        Effect.GOOD_AFTER,
        "put a good on a production world after placing it",
        "put a good on a production world after placing it",
        "As if it were a windfall world.",
    ),
    Wording(
        TRADE,
        Effect.NO_SALE,
        "cannot sell this world's good",
        "cannot sell this world's good",
        "With the Trade bonus; a consume power still can.",
    ),
    Wording(
        CONSUME,
        Effect.SELL,
        "sell 1 good[ {with_powers}]",
        "sell 1 good with trade powers",
        "For its trade price in cards.",
        {"amount": 1},
    ),
    Wording(
        CONSUME,
        Effect.DRAW_IF_LUCKY,
        "name a number and draw if lucky",
        "name a number and draw if lucky",
        "Keep the top card if its cost or defense is the number, from 1 to 7.",
    ),
    Wording(
        CONSUME,
        Effect.ANTE,
        "may ante a card and draw if lucky",
        "may ante a card and draw if lucky",
        "Stake a card costing 1 to 6 and flip that many; win one if any costs more.",
    ),
    Wording(
        PRODUCE,
        Effect.TAKE_SAVED,
        "take the saved cards",
        "take the saved cards",
        "From under this world into the hand.",
    ),
    Wording(
        OTHER,
        Effect.SALVAGE,
        "take others' hand-limit discards",
        "take others' hand-limit discards",
        "After all have discarded. In a draft, draw as many cards.",
    ),
    Wording(
        OTHER,
        Effect.CHOOSE_LAST,
        "choose last",
        "choose last",
        "Choose one action after the others' are revealed.",
    ),
]
_POINTS = [
    Wording(
        BONUS,
        Effect.SCORE_PER_CARD,
        "{vp}",
        "2 per Rebel military world",
        "Of the terms that are just `N per CARDS`, each card scores for the first that it fits.",
    ),
    Wording(
        BONUS,
        Effect.SCORE,
        "plus {vp}",
        "plus 1 for every 3 chips",
        "It always adds to the other terms. Negative Military takes points away.",
    ),
]
_FIXED = [
    Wording(
        OTHER,
        Effect.START_DISCARD,
        "start with {n} card(s) fewer",
        "start with 1 card fewer",
        "Only as a start world.",
    ),
    Wording(
        OTHER,
        Effect.START_SAVE,
        "start with {n} card(s) saved",
        "start with 1 card saved",
        "Only as a start world: from the hand, under this world.",
    ),
    Wording(
        BONUS,
        Effect.SCORE_KINDS,
        "plus 1, 3, 6 or 10 for kinds of world",
        "plus 1, 3, 6 or 10 for kinds of world",
        "For 1, 2, 3 or 4 kinds.",
    ),
]

WORDINGS = tuple(
    EffectWording(**vars(row), sort=sort)
    for sort, rows in zip(
        Sort, [_NUMBERS, _DEEDS, _CONSUMPTION, _OPTIONS, _RULES, _POINTS, _FIXED], strict=True
    )
    for row in rows
)
