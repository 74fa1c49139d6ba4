"""Every wording of the power language.

In a template, `{name}` is one of `phrases.GAPS`, `[...]` may be left out, and `(s)` is a plural
that agrees with the number before it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from simkit.rftg.kernel.rules import FREE, Effect, Flag, Timing


@dataclass(frozen=True)
class Wording:
    """One form that a power can take."""

    timings: tuple[Timing, ...]
    effect: Effect
    template: str
    example: str
    meaning: str
    fixed: Mapping[str, int] = field(default_factory=dict)


_EXPLORE = (Timing.EXPLORE,)
_DEVELOP = (Timing.DEVELOP,)
_SETTLE = (Timing.SETTLE,)
_PLACING = (Timing.DEVELOP, Timing.SETTLE)
_TRADE = (Timing.TRADE,)
_CONSUME = (Timing.CONSUME,)
_PRODUCE = (Timing.PRODUCE,)
_OTHER = (Timing.OTHER,)
_BONUS = (Timing.BONUS,)

WORDINGS = (
    Wording(
        _EXPLORE, Effect.SEE_MORE, "see {n} more", "see 2 more", "Draw more cards to choose from."
    ),
    Wording(
        _EXPLORE, Effect.KEEP_MORE, "keep {n} more", "keep 1 more", "Keep more of the cards drawn."
    ),
    Wording(
        _EXPLORE,
        Effect.MIX,
        "mix with hand",
        "mix with hand",
        "Add the cards drawn to the hand, then discard as many as usual from all of them.",
    ),
    Wording(
        (Timing.EXPLORE, Timing.CONSUME),
        Effect.EXCHANGE,
        "may {exchange} for {reward}",
        "may discard 1 card for 1 prestige",
        "Once a phase; in Explore, before any card is drawn. VP for cards is never doubled.",
    ),
    Wording(
        _DEVELOP,
        Effect.GAIN,
        "gain {reward} at the start",
        "gain 1 card at the start",
        "Before developments are chosen.",
    ),
    Wording(
        _DEVELOP,
        Effect.DRAW_AND_DISCARD_FIRST,
        "draw {cards} and discard 1 at the start",
        "draw 2 and discard 1 at the start",
        "All such draws come before any of the discards.",
    ),
    Wording(
        _PLACING,
        Effect.DISCOUNT,
        "cost -{n}[ on a {subject}]",
        "cost -1 on a Rare world",
        "Always applies, also when paying for a military world. No cost goes below 0.",
    ),
    Wording(
        _PLACING,
        Effect.PRICED_DISCOUNT,
        "may {relief} for cost -{n}[ on a {subject}]",
        "may spend 1 Genes good for cost -3",
        "For one placement a phase.",
    ),
    Wording(
        _PLACING,
        Effect.PRICED_DISCOUNT,
        "may {relief} for cost 0[ on a {subject}]",
        "may discard this card for cost 0 on a non-Alien-tech world",
        "For one placement a phase.",
        {"amount": FREE},
    ),
    Wording(
        _PLACING,
        Effect.GAIN_AFTER,
        "gain {reward} after placing a {subject}",
        "gain 1 card after placing a world",
        "Also after taking one over.",
    ),
    Wording(
        _PLACING,
        Effect.DRAW_AND_DISCARD_AFTER,
        "draw {cards} and discard 1 after placing a {subject}",
        "draw 2 and discard 1 after placing a world",
        "All such draws come before any of the discards.",
    ),
    Wording(
        _PLACING,
        Effect.SAVE_PAYMENT,
        "save 1 card of a payment",
        "save 1 card of a payment",
        "It goes under this world, and counts towards the payment.",
    ),
    Wording(_SETTLE, Effect.MILITARY, "military {signed}", "military +2", "General Military."),
    Wording(
        _SETTLE,
        Effect.MILITARY_AGAINST,
        "military {signed} against a {subject}",
        "military +4 against a Rebel world",
        "Specialized Military.",
    ),
    Wording(
        _SETTLE,
        Effect.MILITARY_PER,
        "military {signed} per {counted}",
        "military +1 per military world",
        "General Military for each such card in the tableau.",
    ),
    Wording(
        _SETTLE,
        Effect.MILITARY_WITH,
        "military {signed} with a {counted}",
        "military -2 with an Imperium card",
        "General Military while the tableau has such a card.",
    ),
    Wording(
        _SETTLE,
        Effect.TEMPORARY_MILITARY,
        "may {price} for military +{n}[, up to {times} times]",
        "may discard 1 card for military +1, up to 2 times",
        "Lasts to the end of the phase.",
    ),
    Wording(
        _SETTLE,
        Effect.PAY_FOR_MILITARY,
        "may pay for a {subject} at its defense[ {signed}]",
        "may pay for a non-Alien-tech military world at its defense -1",
        "Pay for a military world in place of conquering it.",
    ),
    Wording(
        _SETTLE,
        Effect.GAIN_AFTER_PAYING,
        "gain {reward} after paying for a military world",
        "gain 1 prestige after paying for a military world",
        "Needs another power that allows the payment.",
    ),
    Wording(
        _SETTLE,
        Effect.CONQUER_PEACEFUL,
        "may[ {outlay} to] conquer a non-military world at its cost[ {signed}]"
        "[, gaining {reward}][, {in_takeover}]",
        "may discard this card to conquer a non-military world at its cost -2",
        "Once a phase. The world's cost is its defense.",
    ),
    Wording(
        _SETTLE,
        Effect.GOOD_AFTER,
        "put a good on a production world after placing it",
        "put a good on a production world after placing it",
        "As if it were a windfall world.",
    ),
    Wording(
        _SETTLE,
        Effect.EXTRA_WORLD,
        "may place another world",
        "may place another world",
        "After the first, with no Settle bonus. A takeover can take its place.",
    ),
    Wording(
        _SETTLE,
        Effect.EXTRA_CONQUEST,
        "may[ {outlay} to] conquer another world",
        "may discard this card to conquer another world",
        "From the hand, after placing a world.",
    ),
    Wording(
        _SETTLE,
        Effect.REPLACE,
        "may replace a world with one costing up to {n} more[, gaining {reward}]",
        "may replace a world with one costing up to 3 more, gaining 1 prestige",
        "Both non-military and of one kind, or of none. Free, and not the player's action.",
    ),
    Wording(
        _SETTLE,
        Effect.TAKEOVER,
        "may[ {outlay} to] take over a {subject}[ from an empire with a {empire}][ {armed}]"
        "[, at military +{n} per {counted}][, {destroy}][, gaining {reward}]",
        "may take over a world from an empire with an Imperium card",
        "The target must be a military world. An armed empire has Military of 1 or more.",
    ),
    Wording(
        _SETTLE,
        Effect.DEFENSE_PER,
        "defense +{n} per {counted}",
        "defense +1 per military world",
        "Against takeovers.",
    ),
    Wording(
        _SETTLE,
        Effect.STOP_TAKEOVER,
        "may[ {outlay} to] stop a takeover",
        "may spend 1 prestige to stop a takeover",
        "One attempt a phase, against any player.",
    ),
    Wording(
        _TRADE,
        Effect.TRADE_MORE,
        "draw {n} more[ for a {kind} good][ per {counted}]",
        "draw 2 more for a Rare good",
        "When selling a good.",
    ),
    Wording(
        _TRADE,
        Effect.TRADE_MORE,
        "draw {n} more for this world's good",
        "draw 1 more for this world's good",
        "When selling it.",
        {"flags": Flag.HERE},
    ),
    Wording(
        _TRADE,
        Effect.NO_SALE,
        "cannot sell this world's good",
        "cannot sell this world's good",
        "With the Trade bonus; a consume power still can.",
    ),
    Wording(
        _CONSUME,
        Effect.CONSUME_EXACTLY,
        "{n}[ {kind}] good(s) for {reward}",
        "2 Rare goods for 3 VP",
        "Exactly that many.",
    ),
    Wording(
        _CONSUME,
        Effect.CONSUME_EXACTLY,
        "{n} different good(s) for {reward}",
        "3 different goods for 3 VP",
        "Exactly that many, each of another kind.",
        {"flags": Flag.DIFFERENT},
    ),
    Wording(
        _CONSUME,
        Effect.CONSUME_EXACTLY,
        "this world's good for {reward}",
        "this world's good for 2 VP",
        "No other good will do.",
        {"amount": 1, "flags": Flag.HERE},
    ),
    Wording(
        _CONSUME,
        Effect.CONSUME_UP_TO,
        "up to {n}[ {kind}] good(s) for {reward} each",
        "up to 3 Novelty goods for 1 VP + 1 card each",
        "It takes as many as it can.",
    ),
    Wording(
        _CONSUME,
        Effect.CONSUME_UP_TO,
        "up to {n} different good(s) for {reward} each",
        "up to 4 different goods for 1 VP + 1 card each",
        "It takes as many kinds as it can.",
        {"flags": Flag.DIFFERENT},
    ),
    Wording(
        _CONSUME,
        Effect.CONSUME_ALL,
        "all goods for {reward} each after the first",
        "all goods for 1 VP each after the first",
        "Every good that is left.",
    ),
    Wording(
        _CONSUME,
        Effect.SELL,
        "sell 1 good[ {with_powers}]",
        "sell 1 good with trade powers",
        "For its trade price in cards.",
        {"amount": 1},
    ),
    Wording(
        (Timing.CONSUME, Timing.PRODUCE),
        Effect.GAIN,
        "gain {reward}",
        "gain 1 card",
        "Once a phase.",
    ),
    Wording(
        _CONSUME,
        Effect.DISCARD_UP_TO,
        "may discard up to {n} card(s) for {reward} each",
        "may discard up to 2 cards for 1 VP each",
        "From the hand. Never doubled.",
    ),
    Wording(
        _CONSUME,
        Effect.DRAW_IF_LUCKY,
        "name a number and draw if lucky",
        "name a number and draw if lucky",
        "Keep the top card if its cost or defense is the number, from 1 to 7.",
    ),
    Wording(
        _CONSUME,
        Effect.ANTE,
        "may ante a card and draw if lucky",
        "may ante a card and draw if lucky",
        "Stake a card costing 1 to 6 and flip that many; win one if any costs more.",
    ),
    Wording(
        _PRODUCE,
        Effect.PRODUCE_HERE,
        "produce here",
        "produce here",
        "Every production world has this power or the next.",
    ),
    Wording(
        _PRODUCE,
        Effect.PRODUCE_HERE,
        "may {one_card} to produce here",
        "may discard 1 card to produce here",
        "Production at a price.",
    ),
    Wording(
        _PRODUCE,
        Effect.PRODUCE_WINDFALL,
        "produce on a[ {kind}] windfall world",
        "produce on a Genes windfall world",
        "One that has no good.",
    ),
    Wording(
        _PRODUCE,
        Effect.PRODUCE_WINDFALL,
        "produce on another[ {kind}] windfall world",
        "produce on another Genes windfall world",
        "Not this one.",
        {"flags": Flag.ELSEWHERE},
    ),
    Wording(
        _PRODUCE,
        Effect.PRODUCE_WINDFALL,
        "may {one_card} to produce on a[ {kind}] windfall world",
        "may discard 1 card to produce on a windfall world",
        "Once a phase.",
    ),
    Wording(
        _PRODUCE,
        Effect.GAIN_AFTER_PRODUCING,
        "gain {reward} after producing here",
        "gain 1 card after producing here",
        "Only if a good was produced on this world.",
    ),
    Wording(
        _PRODUCE,
        Effect.GAIN_PER_KIND,
        "gain {reward} per kind produced",
        "gain 1 card per kind produced",
        "In this phase.",
    ),
    Wording(
        _PRODUCE,
        Effect.GAIN_PER_GOOD,
        "gain {reward} per[ {kind}] good produced",
        "gain 1 card per Novelty good produced",
        "In this phase.",
    ),
    Wording(
        _PRODUCE,
        Effect.GAIN_PER,
        "gain {reward} per {counted}",
        "gain 1 card per Genes world",
        "For each such card in the tableau.",
    ),
    Wording(
        _PRODUCE,
        Effect.GAIN_FOR_MOST_GOODS,
        "gain {reward} for producing the most[ {kind}] goods",
        "gain 2 cards for producing the most Rare goods",
        "More than every other player, in this phase.",
    ),
    Wording(
        _PRODUCE,
        Effect.GAIN_FOR_MOST_CARDS,
        "gain {reward} for leading in {counted} count",
        "gain 1 prestige for leading in chromosome world count",
        "More such cards than every other player.",
    ),
    Wording(
        _PRODUCE,
        Effect.TAKE_SAVED,
        "take the saved cards",
        "take the saved cards",
        "From under this world into the hand.",
    ),
    Wording(
        _OTHER,
        Effect.HAND_LIMIT,
        "hand limit +{n}",
        "hand limit +2",
        "Only the largest such power counts.",
    ),
    Wording(
        _OTHER,
        Effect.SALVAGE,
        "take others' hand-limit discards",
        "take others' hand-limit discards",
        "After all have discarded. In a draft, draw as many cards.",
    ),
    Wording(
        _OTHER,
        Effect.LATER_END,
        "tableau limit +{n}",
        "tableau limit +2",
        "This tableau ends the game so many cards later. Only the largest counts.",
    ),
    Wording(
        _OTHER,
        Effect.CHOOSE_LAST,
        "choose last",
        "choose last",
        "Choose one action after the others' are revealed.",
    ),
    Wording(
        _OTHER,
        Effect.START_DISCARD,
        "start with {n} card(s) fewer",
        "start with 1 card fewer",
        "Only as a start world.",
    ),
    Wording(
        _OTHER,
        Effect.START_SAVE,
        "start with {n} card(s) saved",
        "start with 1 card saved",
        "Only as a start world: from the hand, under this world.",
    ),
    Wording(
        _BONUS,
        Effect.SCORE_PER_CARD,
        "{vp} per {subject}",
        "2 per Rebel military world",
        "Each card scores for the first such term that it fits, and for no other.",
    ),
    Wording(
        _BONUS,
        Effect.SCORE_PER_MEASURE,
        "plus {vp} for every {n} {measure}",
        "plus 1 for every 3 chips",
        "Rounded down.",
    ),
    Wording(
        _BONUS,
        Effect.SCORE_PER_MEASURE,
        "plus {vp} for each {unit}",
        "plus 1 for each good",
        "Military here is general Military, and takes points away if it is negative.",
        {"amount": 1},
    ),
    Wording(
        _BONUS,
        Effect.SCORE_KINDS,
        "plus 1, 3, 6 or 10 for kinds of world",
        "plus 1, 3, 6 or 10 for kinds of world",
        "For 1, 2, 3 or 4 kinds.",
    ),
)
