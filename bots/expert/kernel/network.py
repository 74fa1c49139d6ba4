"""Running the net on a decision: a forecast of the game's end, and a liking for each option."""

from enum import IntEnum
from typing import Annotated

from simkit.core.compiled import exported
from simkit.core.kernel.batch import MAX_SEATS
from simkit.core.native import Address, Link, Real, Record, Wide, address_of, call_pick, ref
from simkit.core.vectors import at, dot, fill_zero, pool, rectify

from .layers import (
    FORECASTS,
    ITEM_WIDTH,
    RIVAL_WIDTH,
    TOP_WIDTH,
    TRUNK_RIVALS,
    TRUNK_WIDTH,
    Net,
    Part,
    Span,
    Stream,
    Units,
    begin,
    finish,
    forward,
    forward_afresh,
    positives,
    put,
)

MAX_ITEMS = 64
MAX_HELD = 32
"""Of a larger hand, the net pools only the first cards."""
NO_CARD = 0
MAX_WEIGHED = MAX_ITEMS - MAX_HELD
"""Of more options than this, the net weighs the first ones and the last, which may be a pass."""
HAND_SHARE = 0.25


class Forecast(IntEnum):
    """What the net foresees for the seat to move. The last two only help it to learn."""

    WIN = 0  # a chance
    MARGIN = 1  # over the others' mean score, in `POINTS`
    SCORE = 2  # the gain from here on
    ROUNDS = 3  # left to play, in `ROUNDS`


POINTS = 15.0
ROUNDS = 8.0
LIKING_WORTH = 0.01
"""Training makes one unit of liking stand for this much of a win."""


class Item(Record):
    """A rival, a card or an option, as one layer sees it."""

    units: Units
    inputs: Span
    card: int  # if it is one to hold


class Choice(Record):
    """One option."""

    liking: Real
    chance: Real  # of the policy taking it
    sign: Real  # giving a card up is the opposite of keeping it
    code: Wide
    option: int  # its place in the decision's list
    item: int


class Thought(Record):
    """One run of the net, with all that learning from it needs.

    `Hooks.describe` fills in the stream, the rivals, the empire, the items and the choices, and the
    fields from `score` to `revealed`.
    """

    net: Link[Net]
    memos: Address  # the game's own record, in which `Hooks.describe` may keep what it works out
    forecasts: Annotated[list[Real], FORECASTS]
    choice_count: int
    rival_count: int
    held_count: int
    item_count: int
    score: int
    step: int  # the kind of decision
    gravity: int
    actions: int  # that a seat chooses in a round
    moment: Wide  # these two are all that the tree needs to know of what the mover has seen
    revealed: Wide
    empire: Span
    pooled_rivals: Span
    trunk: Span
    pooled_items: Span
    top_span: Span
    strongest_rival: Units
    best_card: Units
    top: Units
    query: Units
    choices: Annotated[list[Choice], MAX_WEIGHED]
    stream: Stream
    rivals: Annotated[list[Item], MAX_SEATS - 1]
    items: Annotated[list[Item], MAX_ITEMS]


def exp(power: float) -> float:
    """Within a part in a million, and the same on every machine, unlike the C library's."""
    small = max(-60.0, min(60.0, power)) / 1024
    result = 1 + small * (1 + small * (0.5 + small * (1 / 6 + small / 24)))
    for _ in range(10):
        result *= result
    return result


def new_rival(thought: Thought) -> Span:
    """Begin the inputs of the next rival."""
    item = ref(thought.rivals[thought.rival_count])
    thought.rival_count += 1
    begin(thought.stream, item.inputs)
    return item.inputs


def new_item(thought: Thought, card: int) -> Span:
    """Begin the inputs of the next item. The cards held come first."""
    item = ref(thought.items[thought.item_count])
    thought.item_count += 1
    item.card = card
    begin(thought.stream, item.inputs)
    return item.inputs


def list_choices(thought: Thought, options: int) -> None:
    """Say which option each choice is. The game then gives its code, its item and its sign."""
    thought.choice_count = min(MAX_WEIGHED, options)
    for index in range(thought.choice_count):
        thought.choices[index].option = index if index < MAX_WEIGHED - 1 else options - 1


def _see_rivals(net: Net, thought: Thought, mean: Units) -> None:
    fill_zero(thought.strongest_rival.of, RIVAL_WIDTH)
    for index in range(thought.rival_count):
        item = ref(thought.rivals[index])
        forward_afresh(net, Part.RIVAL, thought.stream, item.inputs, item.units)
        share = 1 / thought.rival_count
        pool(item.units.of, mean.of, share, thought.strongest_rival.of, RIVAL_WIDTH)


def _see_table(net: Net, thought: Thought) -> None:
    stream = thought.stream
    units = Units()
    _see_rivals(net, thought, units)
    begin(stream, thought.pooled_rivals)
    positives(stream, units, RIVAL_WIDTH, TRUNK_RIVALS)
    positives(stream, thought.strongest_rival, RIVAL_WIDTH, TRUNK_RIVALS + RIVAL_WIDTH)
    finish(stream, thought.pooled_rivals)
    forward_afresh(net, Part.TRUNK, stream, thought.pooled_rivals, units)
    forward(net, Part.TRUNK, stream, thought.empire, units, units)
    begin(stream, thought.trunk)
    positives(stream, units, TRUNK_WIDTH, 0)
    finish(stream, thought.trunk)


def _see_items(net: Net, thought: Thought) -> None:
    stream = thought.stream
    context = Units()
    hand = Units()
    forward_afresh(net, Part.CONTEXT, stream, thought.trunk, context)
    fill_zero(thought.best_card.of, ITEM_WIDTH)
    for index in range(thought.item_count):
        item = ref(thought.items[index])
        forward(net, Part.ITEM, stream, item.inputs, context, item.units)
        if item.card == NO_CARD:
            rectify(item.units.of, ITEM_WIDTH)
        else:
            share = HAND_SHARE * (index < thought.held_count)
            pool(item.units.of, hand.of, share, thought.best_card.of, ITEM_WIDTH)
    begin(stream, thought.pooled_items)
    positives(stream, hand, ITEM_WIDTH, 0)
    positives(stream, thought.best_card, ITEM_WIDTH, ITEM_WIDTH)
    put(stream, 2 * ITEM_WIDTH, 1.0)
    finish(stream, thought.pooled_items)


def _weigh_options(net: Net, thought: Thought) -> None:
    stream = thought.stream
    begin(stream, thought.top_span)
    positives(stream, thought.top, TOP_WIDTH, 0)
    put(stream, TOP_WIDTH + thought.step, 1.0)
    finish(stream, thought.top_span)
    forward_afresh(net, Part.QUERY, stream, thought.top_span, thought.query)
    for index in range(thought.choice_count):
        choice = ref(thought.choices[index])
        item = ref(thought.items[choice.item])
        choice.liking = choice.sign * dot(thought.query.of, item.units.of, ITEM_WIDTH)


@exported
def think(net: Net, table: Address, thought: Thought) -> None:
    """Run the net for the seat to move. `thought` need not be fresh."""
    thought.net = net
    thought.stream.size = thought.rival_count = thought.item_count = 0
    call_pick(net.hooks.describe, table, address_of(thought), 0, 0)
    _see_table(net, thought)
    _see_items(net, thought)
    forward_afresh(net, Part.TOP, thought.stream, thought.trunk, thought.top)
    forward(net, Part.POOL, thought.stream, thought.pooled_items, thought.top, thought.top)
    rectify(thought.top.of, TOP_WIDTH)
    for index in range(FORECASTS):
        row = net.layers[Part.FORECAST].start + index * TOP_WIDTH
        thought.forecasts[index] = dot(thought.top.of, at(net.cells, row), TOP_WIDTH)
    thought.forecasts[Forecast.WIN] = 1 / (1 + exp(-thought.forecasts[Forecast.WIN]))
    _weigh_options(net, thought)


def favourite(thought: Thought) -> int:
    """The choice liked most."""
    best = 0
    for index in range(1, thought.choice_count):
        if thought.choices[index].liking > thought.choices[best].liking:
            best = index
    return best


def find_chances(thought: Thought, sharpness: float) -> None:
    """The policy: chances in proportion to `exp(sharpness * liking)`."""
    most, total = thought.choices[favourite(thought)].liking, 0.0
    for index in range(thought.choice_count):
        choice = ref(thought.choices[index])
        choice.chance = exp(sharpness * (choice.liking - most))
        total += choice.chance
    for index in range(thought.choice_count):
        thought.choices[index].chance /= total


def draw_choice(thought: Thought, roll: float) -> int:
    """The choice on which a number from 0 to 1 falls."""
    for index in range(thought.choice_count):
        roll -= thought.choices[index].chance
        if roll < 0:
            return index
    return favourite(thought)
