"""Teaching the policy what the look-ahead finds.

At some decisions of a training game, a few options are each played to the end of the round, and
the policy's likings are drawn towards what they came to. The game's own hidden cards serve as the
sample: the policy cannot see them, so it learns their average.
"""

from typing import Annotated

from simkit.core.kernel.keys import below, derive, fraction
from simkit.core.native import Address, Key, Real, Record

from .hooks import Gravity
from .network import LIKING_WORTH, Thought, draw_choice, favourite, find_chances
from .rollout import Searcher, copy_world, forget_habits, roll_out
from .slopes import Lesson

MAX_TRIED = 3
WIDE_SHARPNESS = 0.35
LARGEST_ERROR = 0.25


class Trial(Record):
    """The options tried at one decision."""

    count: int
    weight: Real
    choices: Annotated[list[int], MAX_TRIED]
    worths: Annotated[list[Real], MAX_TRIED]


def _pick_choices(thought: Thought, trial: Trial, key: Key) -> None:
    """The favourite, then others by a flattened policy. It uses up the thought's chances."""
    find_chances(thought, WIDE_SHARPNESS)
    left, choice = 1.0, favourite(thought)
    for place in range(min(MAX_TRIED, thought.choice_count)):
        if thought.choices[choice].chance == 0 or left < 0.03:
            return
        trial.choices[place] = choice
        trial.count += 1
        left -= thought.choices[choice].chance
        thought.choices[choice].chance = 0.0
        choice = draw_choice(thought, left * fraction(derive(key, place)))


def try_options(
    searcher: Searcher, table: Address, thought: Thought, trial: Trial, key: Key
) -> None:
    """Perhaps fill in a trial. The less luck there is in one, the more it weighs."""
    percent, trial.weight = 12, 15.0
    if thought.gravity == Gravity.PLAN:
        percent, trial.weight = 18, 4.0
    elif thought.gravity == Gravity.PLACING:
        percent, trial.weight = 35, 7.0
    if below(key, 100) >= percent or thought.gravity == Gravity.UNSEARCHABLE:
        return
    _pick_choices(thought, trial, key)
    if trial.count < 2:
        return
    forget_habits(searcher)
    copy_world(searcher, table)
    for place in range(trial.count):
        trial.worths[place] = roll_out(searcher, thought.choices[trial.choices[place]].code)


def teach_trial(thought: Thought, trial: Trial, lesson: Lesson) -> None:
    """Add the slopes of the squared error in how each two options differ."""
    for first in range(1, trial.count):
        for second in range(first):
            one, other = trial.choices[first], trial.choices[second]
            liked = LIKING_WORTH * (thought.choices[one].liking - thought.choices[other].liking)
            error = trial.worths[first] - trial.worths[second] - liked
            slope = trial.weight * max(-LARGEST_ERROR, min(LARGEST_ERROR, error)) / trial.count
            lesson.likings[one] += slope
            lesson.likings[other] -= slope
