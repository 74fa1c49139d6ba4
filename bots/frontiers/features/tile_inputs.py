"""What a tile does, as the net's inputs. Its name is not among them."""

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import Address, Key, view
from simkit.frontiers.kernel.rules import (
    ANY_KIND,
    TRAIT_COUNT,
    Effect,
    Measure,
    Power,
    Rules,
    Timing,
    face,
    printed_power,
)

from ...expert.kernel.layers import Stream, bits, flag, number, one_of, put

_EFFECTS = Effect.VP_PER_MEASURE + 1
_PER_EFFECT = 8
_PER_TIMING = TRAIT_COUNT + 4 + 5


def _describe_power(stream: Stream, power: Power, first: int) -> None:
    """The inputs of all a tile's powers are summed, by effect and by timing."""
    selector, size = power.tiles, max(1, power.amount, power.vp) / 2
    narrow = selector.need or selector.kinds or selector.named or power.kinds != ANY_KIND
    stream.row = first + power.effect * _PER_EFFECT
    flag(stream, True)
    number(stream, power.amount * (not narrow), 0.4)
    number(stream, power.amount * (narrow != 0), 0.4)
    number(stream, power.vp, 0.4)
    number(stream, power.credits, 0.4)
    number(stream, power.colonists + power.worlds, 0.7)
    flag(stream, selector.ban != 0)
    flag(stream, selector.named)
    stream.row = first + _EFFECTS * _PER_EFFECT + power.timing * _PER_TIMING
    bits(stream, selector.need | selector.kinds, TRAIT_COUNT, min(2.0, size))
    bits(stream, power.kinds * (power.kinds != ANY_KIND), 4, 1.0)
    number(stream, power.vp, 0.4)
    number(stream, power.credits, 0.4)
    number(stream, power.colonists, 0.7)
    number(stream, power.worlds, 0.7)
    number(stream, power.amount, 0.4)
    if power.effect == Effect.VP_PER_MEASURE:
        row = first + _EFFECTS * _PER_EFFECT + (Timing.BONUS + 1) * _PER_TIMING
        put(stream, row + min(power.measure, Measure.STOCKPILED_CREDITS), power.vp / power.amount)


@exported
def describe_printed(state: Address, memory: Address, tile: int, key: Key) -> int:
    """`Hooks.describe_card`."""
    rules, stream = view(Rules, state), view(Stream, memory)
    printed = face(rules, tile)
    bits(stream, printed.traits | printed.kind, TRAIT_COUNT, 1.0)
    number(stream, printed.cost, 0.25)
    one_of(stream, printed.cost, 0, 9)
    number(stream, printed.vp, 0.3)
    number(stream, printed.colonists, 0.7)
    first = stream.row
    for index in range(printed.power_count):
        _describe_power(stream, printed_power(rules, tile, index), first)
    return 0
