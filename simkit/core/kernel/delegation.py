"""A seat that leaves some kinds of decision to a compiled bot."""

from typing import Annotated

from simkit.core.compiling.native import Address, Key, Record, call_pick
from simkit.core.kernel.batch import Policy
from simkit.core.kernel.encoding import MAX_STEPS
from simkit.core.kernel.offers import ASK


class Delegation(Record):
    """The delegate, and the steps that are not left to it."""

    bot: Policy
    kept: Annotated[list[bool], MAX_STEPS]


def delegate(delegation: Delegation, step: int, state: Address, options: int, key: Key) -> int:
    """The delegate's pick, or `ASK` where Python must make it."""
    if delegation.kept[step]:
        return ASK
    return call_pick(delegation.bot.function, state, delegation.bot.memory, options, key)
