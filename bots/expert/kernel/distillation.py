"""Distillation: teaching the policy what the look-ahead finds.

At some decisions of a training game, a few options are each played to the end of the round, and
the policy's logits are fitted to the values that they got. The game's own hidden cards serve as the
sample: the policy cannot see them, so it learns their average.
"""

from typing import Annotated

from simkit.core.compiling.native import Address, Key, Real, Record
from simkit.core.kernel.keys import below, derive, fraction

from .backprop import OutputGradients
from .hooks import DecisionClass
from .network import LOGIT_VALUE, Activations, apply_softmax, greedy_choice, sample_choice
from .rollout import Searcher, clear_pick_cache, copy_root, roll_out

MAX_TRIED = 3
FLAT_INVERSE_TEMPERATURE = 0.35
LARGEST_ERROR = 0.25
"""Errors are clipped to this, as in a Huber loss."""


class RolloutTargets(Record):
    """The options rolled out at one decision, and the value that each came to."""

    count: int
    weight: Real
    choices: Annotated[list[int], MAX_TRIED]
    values: Annotated[list[Real], MAX_TRIED]


def _pick_choices(activations: Activations, targets: RolloutTargets, key: Key) -> None:
    """The greedy choice, then others by a flattened policy. It overwrites the probabilities."""
    apply_softmax(activations, FLAT_INVERSE_TEMPERATURE)
    left, choice = 1.0, greedy_choice(activations)
    for place in range(min(MAX_TRIED, activations.choice_count)):
        if activations.choices[choice].probability == 0 or left < 0.03:
            return
        targets.choices[place] = choice
        targets.count += 1
        left -= activations.choices[choice].probability
        activations.choices[choice].probability = 0.0
        choice = sample_choice(activations, left * fraction(derive(key, place)))


def roll_out_options(
    searcher: Searcher,
    table: Address,
    activations: Activations,
    targets: RolloutTargets,
    rate: float,
    key: Key,
) -> None:
    """At a random share of decisions, times `rate`, fill in the targets. Noisy ones weigh less."""
    percent, targets.weight = 12, 3.75
    if activations.decision_class == DecisionClass.PLAN:
        percent, targets.weight = 18, 1.0
    elif activations.decision_class == DecisionClass.PLACING:
        percent, targets.weight = 35, 1.75
    elif activations.decision_class == DecisionClass.EARLY_DISCARD:
        percent = 6
    searchable = activations.decision_class != DecisionClass.UNSEARCHABLE
    if below(key, 100) >= rate * percent or not searchable:
        return
    _pick_choices(activations, targets, key)
    if targets.count < 2:
        return
    clear_pick_cache(searcher)
    copy_root(searcher, table)
    for place in range(targets.count):
        targets.values[place] = roll_out(searcher, activations.choices[targets.choices[place]].code)


def add_distillation_gradients(
    activations: Activations, targets: RolloutTargets, outputs: OutputGradients
) -> None:
    """Add the gradients of the squared error in how each two options differ."""
    for first in range(1, targets.count):
        for second in range(first):
            one, other = targets.choices[first], targets.choices[second]
            predicted = LOGIT_VALUE * (
                activations.choices[one].logit - activations.choices[other].logit
            )
            error = targets.values[first] - targets.values[second] - predicted
            gradient = (
                targets.weight * max(-LARGEST_ERROR, min(LARGEST_ERROR, error)) / targets.count
            )
            outputs.logits[one] += gradient
            outputs.logits[other] -= gradient
