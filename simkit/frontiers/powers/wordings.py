"""Every form that a tile's power can take."""

from simkit.core.pieces.language import Language, Wording
from simkit.frontiers.kernel.rules import ANY_KIND, MAX_TILE_POWERS, Effect, Timing
from simkit.frontiers.powers.phrases import (
    KIND_WORDS,
    MEASURES,
    PLACEHOLDERS,
    POWER_WORDS,
    QUALITIES,
)

_EXPLORE, _DEVELOP, _SETTLE, _PRODUCE, _TRADE, _CONSUME, _OTHER, _BONUS = ((t,) for t in Timing)
_ANY_ACTION = _EXPLORE + _DEVELOP + _SETTLE + _PRODUCE + _CONSUME
DRAWS = "draws"
"""A field of the powers whose `amount` is of worlds from the bag."""

# fmt: off
WORDINGS = [
    Wording(_ANY_ACTION, Effect.GAIN, "gain {reward}", "gain 1 colonist",
            "At the start of your turn in that action."),
    Wording(_EXPLORE, Effect.DRAW, "draw {n} world(s)", "draw 1 world",
            "From the bag, after your last pick.", {DRAWS: 1}),
    Wording(_DEVELOP + _SETTLE, Effect.DISCOUNT, "cost -{n}[ for a {tiles}]",
            "cost -2 for an Alien tile", "A cost never goes below 0."),
    Wording(_DEVELOP, Effect.AFTER_PLACING, "after developing[ a {tiles}], gain {reward}",
            "after developing, gain 1 credit", "Once you have paid."),
    Wording(_SETTLE, Effect.AFTER_PLACING, "after settling[ a {tiles}], gain {reward}",
            "after settling a military world, gain 1 VP", "For each world that you settle."),
    Wording(_SETTLE, Effect.AFTER_PLACING, "after settling[ a {tiles}], draw {n} world(s)",
            "after settling, draw 1 world", "From the bag, for each world.", {DRAWS: 1}),
    Wording(_SETTLE, Effect.MILITARY, "military {signed}", "military +2",
            "Against every military world."),
    Wording(_SETTLE, Effect.MILITARY_AGAINST, "military {signed} against a {tiles}",
            "military +2 against a Rebel world", "Specialized Military."),
    Wording(_SETTLE, Effect.MILITARY_PER, "military {signed} per {held}",
            "military +1 per military colony", "Counted when the action begins."),
    Wording(_SETTLE, Effect.TEMPORARY_MILITARY, "may remove 1 [{kind} ]good for military {signed}",
            "may remove 1 Rare good for military +2", "Once, and it lasts for the action."),
    Wording(_SETTLE, Effect.PAY_FOR_MILITARY, "may pay for a {tiles} at -{less}",
            "may pay for a non-Alien military world at -1",
            "Its defense less this is its cost, and discounts apply."),
    Wording(_SETTLE, Effect.SECOND_WORLD, "may settle another world", "may settle another world",
            "After the first, and not if you gain colonists."),
    Wording(_SETTLE, Effect.UPGRADE,
            "may replace a colony with a world of its kind costing up to {less} more",
            "may replace a colony with a world of its kind costing up to 3 more",
            "Both non-military. It is free, and besides your action."),
    Wording(_SETTLE, Effect.REPLACE_THIS, "may replace this with a {tiles}",
            "may replace this with a non-Alien non-military world",
            "It is free, and besides your action."),
    Wording(_PRODUCE, Effect.WINDFALL, "produce on a {held}", "produce on a Genes windfall colony",
            "One empty windfall colony that fits."),
    Wording(_PRODUCE, Effect.AFTER_PRODUCING_HERE, "gain {reward} after producing here",
            "gain 1 credit after producing here", "Not if it already had a good."),
    Wording(_PRODUCE, Effect.PER_GOOD_PRODUCED, "gain {reward} per [{kind} ]good produced",
            "gain 1 credit per Novelty good produced", "By you, in this action."),
    Wording(_PRODUCE, Effect.PER_KIND_PRODUCED, "gain {reward} per kind produced",
            "gain 1 credit per kind produced", "For each different kind."),
    Wording(_PRODUCE, Effect.MOST_PRODUCED, "gain {reward} for producing the most [{kind} ]goods",
            "gain 2 credits for producing the most Rare goods", "More than every other seat."),
    Wording(_TRADE, Effect.TRADE_BONUS, "gain {n} credit(s) more[ for a {kind} good]",
            "gain 2 credits more for a Novelty good", "For each good that you sell."),
    Wording(_CONSUME, Effect.CONSUME_EXACTLY, "consume {n} [{kind} ]good(s) for {reward}",
            "consume 2 goods for 3 VP", "Exactly so many."),
    Wording(_CONSUME, Effect.CONSUME_DIFFERENT, "consume {n} different goods for {reward}",
            "consume 3 different goods for 5 VP", "Each of another kind."),
    Wording(_CONSUME, Effect.CONSUME_UP_TO, "consume up to {n} [{kind} ]good(s) for {reward} each",
            "consume up to 3 Novelty goods for 1 VP + 1 credit each", "As many as you can."),
    Wording(_CONSUME, Effect.SELL, "may sell 1 good", "may sell 1 good",
            "At its price, with Trade powers. It counts as consumed."),
    Wording(_CONSUME, Effect.PER_GOOD_CONSUMED, "gain {reward} per good consumed[ and per {held}]",
            "gain 1 VP per good consumed", "Not for the good that you trade."),
    Wording(_ANY_ACTION, Effect.GAIN_PER, "gain {reward} per {held}",
            "gain 1 credit per Rebel military colony", "At the start of your turn in that action."),
    Wording(_OTHER, Effect.NO_SALE, "its good cannot be sold", "its good cannot be sold",
            "It can still be consumed."),
    Wording(_OTHER, Effect.STARTING_CREDITS, "starting credits {signed}", "starting credits +1",
            "For a home colony."),
    Wording(_BONUS, Effect.VP_PER_MEASURE, "{vp} VP per {n} {measure}", "1 VP per 3 chips",
            "Rounded down."),
    Wording(_BONUS, Effect.VP_PER_MEASURE, "{vp} VP per {unit}", "1 VP per military",
            "Specialized Military does not count.", {"amount": 1}),
    Wording(_BONUS, Effect.VP_PER_TILE, "{vp} VP per {held}", "2 VP per Genes colony",
            "A tile scores for the first term of the bonus that it fits."),
]
# fmt: on

LANGUAGE = Language(
    Timing,
    WORDINGS,
    PLACEHOLDERS,
    defaults={"kinds": ANY_KIND},
    words=[*KIND_WORDS, *QUALITIES, *MEASURES, *POWER_WORDS, "colonies"],
    noun="tile",
    most=MAX_TILE_POWERS,
)
