"""Back-propagation: how each weight should move, given how the net's outputs should."""

from typing import Annotated

from simkit.core.compiled import exported
from simkit.core.native import Real, Record, ref
from simkit.core.vectors import add_scaled, at, fill_zero, gate

from .layers import (
    FORECASTS,
    ITEM_WIDTH,
    RIVAL_WIDTH,
    TOP_WIDTH,
    TRUNK_RIVALS,
    Net,
    Part,
    Units,
    backward,
    learn,
)
from .network import HAND_SHARE, MAX_ITEMS, MAX_WEIGHED, NO_CARD, Thought


class Lesson(Record):
    """The slope of what is to be raised, for each output. That of `WIN` is for its log-odds."""

    forecasts: Annotated[list[Real], FORECASTS]
    likings: Annotated[list[Real], MAX_WEIGHED]


class _Work(Record):
    query: Units
    top: Units
    pooled: Units
    context: Units
    trunk: Units
    rivals: Units
    nothing: Units
    liked: Annotated[list[Real], MAX_ITEMS]


def _learn_top(net: Net, slopes: Net, thought: Thought, lesson: Lesson, work: _Work) -> None:
    stream = thought.stream
    for index in range(thought.choice_count):
        choice = ref(thought.choices[index])
        slope = lesson.likings[index] * choice.sign
        work.liked[choice.item] += slope
        add_scaled(work.query.of, thought.items[choice.item].units.of, slope, ITEM_WIDTH)
    learn(slopes, Part.QUERY, stream, thought.top_span, work.query)
    backward(net, Part.QUERY, stream, thought.top_span, work.query, 0, work.top)
    for index in range(FORECASTS):
        row, slope = net.layers[Part.FORECAST].start + index * TOP_WIDTH, lesson.forecasts[index]
        add_scaled(at(slopes.cells, row), thought.top.of, slope, TOP_WIDTH)
        add_scaled(work.top.of, at(net.cells, row), slope, TOP_WIDTH)
    gate(work.top.of, thought.top.of, work.nothing.of, work.nothing.of, TOP_WIDTH)
    learn(slopes, Part.TOP, stream, thought.trunk, work.top)
    backward(net, Part.TOP, stream, thought.trunk, work.top, 0, work.trunk)
    learn(slopes, Part.POOL, stream, thought.pooled_items, work.top)
    backward(net, Part.POOL, stream, thought.pooled_items, work.top, 0, work.pooled)


def _learn_items(net: Net, slopes: Net, thought: Thought, work: _Work) -> None:
    units = Units()
    for index in range(thought.item_count):
        item = ref(thought.items[index])
        fill_zero(units.of, ITEM_WIDTH)
        add_scaled(units.of, thought.query.of, work.liked[index], ITEM_WIDTH)
        if index < thought.held_count:
            add_scaled(units.of, work.pooled.of, HAND_SHARE, ITEM_WIDTH)
        best = thought.best_card
        if item.card == NO_CARD:
            best = work.nothing
        gate(units.of, item.units.of, best.of, at(work.pooled.of, ITEM_WIDTH), ITEM_WIDTH)
        learn(slopes, Part.ITEM, thought.stream, item.inputs, units)
        add_scaled(work.context.of, units.of, 1.0, ITEM_WIDTH)
    learn(slopes, Part.CONTEXT, thought.stream, thought.trunk, work.context)
    backward(net, Part.CONTEXT, thought.stream, thought.trunk, work.context, 0, work.trunk)


def _learn_table(net: Net, slopes: Net, thought: Thought, work: _Work) -> None:
    stream = thought.stream
    learn(slopes, Part.TRUNK, stream, thought.empire, work.trunk)
    learn(slopes, Part.TRUNK, stream, thought.pooled_rivals, work.trunk)
    backward(net, Part.TRUNK, stream, thought.pooled_rivals, work.trunk, TRUNK_RIVALS, work.rivals)
    units = Units()
    for index in range(thought.rival_count):
        rival = ref(thought.rivals[index])
        fill_zero(units.of, RIVAL_WIDTH)
        add_scaled(units.of, work.rivals.of, 1 / thought.rival_count, RIVAL_WIDTH)
        strongest = thought.strongest_rival
        gate(units.of, rival.units.of, strongest.of, at(work.rivals.of, RIVAL_WIDTH), RIVAL_WIDTH)
        learn(slopes, Part.RIVAL, stream, rival.inputs, units)


@exported
def add_slopes(net: Net, slopes: Net, thought: Thought, lesson: Lesson) -> None:
    """Add one decision's part to `slopes`. `learn_cards` then finishes the sum."""
    work = _Work()
    _learn_top(net, slopes, thought, lesson, work)
    _learn_items(net, slopes, thought, work)
    _learn_table(net, slopes, thought, work)
