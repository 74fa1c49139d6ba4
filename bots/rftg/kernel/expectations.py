"""What a power's count and condition come to for a usual empire, from the deck alone.

Everything here is in hundredths.
"""

from simkit.core.compiling.native import ref
from simkit.rftg.kernel.parts import (
    ANY_KIND,
    Clause,
    Condition,
    Count,
    Effect,
    Measure,
    Power,
    Selector,
    Who,
)
from simkit.rftg.kernel.rules import NO_COUNT, Rules, count_at, fits

TABLEAU = 8
"""The cards of an empire in the middle of its working life."""
NARROW = 30
"""A description that fits at most this percentage of the deck is one to collect."""
_USUAL = {
    Measure.CHIPS: 600,
    Measure.GOODS: 150,
    Measure.PRESTIGE: 150,
    Measure.MILITARY: 200,
    Measure.NEGATIVE_MILITARY: 20,
    Measure.KINDS: 250,
    Measure.PHASES: 450,
    Measure.HAND_LIMIT_DISCARDS: 15,
    Measure.HAND: 400,
    Measure.KINDS_OF_GOOD: 120,
    Measure.PRODUCED: 200,
    Measure.KINDS_PRODUCED: 150,
    Measure.GOALS: 70,
    Measure.ROUNDS: 800,
    Measure.CHOSE: 40,
    Measure.LADEN: 150,
    Measure.UNLADEN: 300,
    Measure.GOODS_ON: 50,
}
USUAL = tuple(_USUAL.get(measure, 100) for measure in Measure)


def deck_share(rules: Rules, selector: Selector) -> int:
    """The percentage of the deck that fits a description."""
    fitting = 0
    for card in range(1, rules.card_count + 1):
        fitting += fits(rules, selector, card)
    return (100 * fitting + rules.card_count - 1) // rules.card_count


def _usual_of_one(rules: Rules, count: Count) -> int:
    if count.measure in (Measure.CARDS, Measure.SETS):
        least = 100
        for member in range(count.size):
            least = min(least, deck_share(rules, ref(count.subjects[member])))
        return least * TABLEAU // (1 + (count.size > 1))
    absent = (count.measure == Measure.PRESTIGE and not rules.prestige) or (
        count.measure == Measure.GOALS and rules.goal_count == 0
    )
    return 0 if absent else USUAL[count.measure] // (1 if count.kinds == ANY_KIND else 3)


def usual(rules: Rules, count: Count) -> int:
    """What a count comes to for a player who is not trying for it."""
    players = (count.whose & Who.YOU != 0) + (rules.choosers - 1) * (count.whose & Who.RIVALS != 0)
    return players * _usual_of_one(rules, count)


def counts_own_cards(rules: Rules, power: Power) -> bool:
    """Whether a power is one for each of some cards of its owner's."""
    count = count_at(rules, power.count)
    own_cards = count.measure == Measure.CARDS and count.whose == Who.YOU
    return power.count != NO_COUNT and own_cards and power.every == 1


def expected_times(rules: Rules, power: Power) -> int:
    """Whoever places a power that counts rare cards has one, or soon will."""
    if power.count == NO_COUNT:
        return 100
    count = count_at(rules, power.count)
    amount = usual(rules, count)
    if count.measure == Measure.CARDS and count.whose == Who.YOU and amount > 0:
        amount = 100 + 10 * max(0, amount // TABLEAU - NARROW)
    return min(100 * power.most, amount // power.every)


def _chance_of_at_least(mean: int, least: int) -> int:
    """Half where the least is a little above the mean, and falling off with its square."""
    if least <= 0:
        return 100
    held, needed = mean, 100 * min(least, 1000) - 30  # as variables they have 64 bits
    return 100 * held * held // (held * held + needed * needed)


def _chance_of_clause(rules: Rules, clause: Clause) -> int:
    if clause.lead:
        return 100 // rules.players
    mean = usual(rules, count_at(rules, clause.count))
    return _chance_of_at_least(mean, clause.least) - _chance_of_at_least(mean, clause.most + 1)


def chance_of(rules: Rules, condition: Condition) -> int:
    """That a condition holds: that of its likeliest alternative."""
    best, chance = 0, 100
    for index in range(condition.size):
        clause = ref(condition.clauses[index])
        if index > 0 and clause.alternative != condition.clauses[index - 1].alternative:
            best, chance = max(best, chance), 100
        chance = chance * _chance_of_clause(rules, clause) // 100
    return max(best, chance)


def is_void(rules: Rules, power: Power) -> bool:
    """Whether a power deals only in prestige, in a game that has none."""
    gives = power.vp != 0 or power.cards != 0 or power.discards != 0
    idle = power.price.prestige > 0 or (power.effect == Effect.GAIN and not gives)
    return idle and not rules.prestige


def own_side(power: Power) -> int:
    """1 for a power that its owner gets, -1 for one that the rivals do, and 0 for one for all."""
    return (power.targets & Who.YOU != 0) - (power.targets & Who.RIVALS != 0)


def players_watched(rules: Rules, power: Power) -> int:
    """How many players' deeds set a power off."""
    return (power.actors & Who.YOU != 0) + (rules.choosers - 1) * (power.actors & Who.RIVALS != 0)
