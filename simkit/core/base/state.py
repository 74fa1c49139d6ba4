"""A game in progress and one seat's view of it, each around one record of a kernel."""

import json
from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Self

from simkit.core.base.bindings import Table
from simkit.core.base.encoding import Array, Encoding, Mask
from simkit.core.base.ruleset import BaseRuleset
from simkit.core.base.views import BaseView
from simkit.core.compiling.native import address_of
from simkit.core.decision import Decision, Option
from simkit.core.errors import EngineError, InputError, unknown
from simkit.core.kernel.batch import Policies
from simkit.core.lexicon import Lexicon
from simkit.core.state import Observation, State


def copy_of(ruleset: BaseRuleset, table: Table, key: int | None = None) -> Table:
    """A new table. With a key, all that the seat to move does not know is dealt again."""
    kernel = ruleset.kernel
    copy = kernel.new_table()
    kernel.copy_table(copy, table)
    if key is not None:
        kernel.deal_hidden(copy, key)
    return copy


class BaseState(BaseView[Any, Any], State):
    """A whole game, with all that is hidden."""

    @property
    @abstractmethod
    def _stuck(self) -> bool:
        """Whether a table with no options has stopped where it should not."""

    @abstractmethod
    def _position(self) -> dict[str, Any]:
        """The values that `to_json` writes."""

    @abstractmethod
    def _with_unseen_redealt(self, key: int) -> Self:
        """The same position, with only what nobody has seen dealt again."""

    def _determinization(self, key: int, pick: Callable[["BaseState"], None]) -> Self:
        """The same decision, with all that its seat does not know dealt again.

        `pick` makes one choice for another seat, in a game where choices lie face down.
        """
        return type(self)(self._ruleset, copy_of(self._ruleset, self._table, key))

    def _observed_table(self) -> Table:
        """The table for an observation, from which nothing hidden can leak."""
        if self._table.option_count == 0:
            self._decision()
        return copy_of(self._ruleset, self._table, self._bot_key())

    def decision(self) -> Decision | None:
        table, ruleset = self._table, self._ruleset
        if table.option_count == 0:
            if self._stuck:
                self.check()
            return None
        options = tuple(map(ruleset.catalog.option, table.options[: table.option_count]))
        kind = ruleset.kernel.steps(table.step).name.lower()
        return Decision(table.seat, table.round, self.phase, kind, options)

    def _decision(self) -> Decision:
        """Raises `InputError` if there is none."""
        decision = self.decision()
        if decision is None:
            raise InputError("the game is over")
        return decision

    def apply(self, option: Option | str) -> None:
        decision = self._decision()
        try:
            index = decision.index(option)
        except ValueError:
            raise unknown("option", str(option), map(str, decision.options)).at(decision) from None
        self._take(index)

    def _take(self, index: int) -> None:
        """Apply the option at this place in the list."""
        self._ruleset.kernel.apply(self._table, index)

    def _bot_key(self) -> int:
        return self._ruleset.kernel.bot_key(self._table)

    def _play_on(self, policies: Policies) -> None:
        self._ruleset.kernel.play_on(self._table, policies)

    @property
    def _unfinished(self) -> bool:
        """Whether the round limit has stopped the game."""
        return bool(self._table.ending == self._ruleset.kernel.endings["ROUND_LIMIT"])

    def _ending_text(self, lexicon: Lexicon) -> str:
        """Why the game is over, in words."""
        endings = (each for each in self._ruleset.kernel.endings if self._table.ending & each)
        names = (ending.name.lower() for ending in endings)
        return ", and ".join(lexicon.endings.get(name, name.replace("_", " ")) for name in names)

    @property
    def winners(self) -> tuple[int, ...]:
        seats = self._ruleset.kernel.winners(self._table)
        return tuple(seat for seat in range(self._ruleset.rules.players) if seats & (1 << seat))

    def to_json(self) -> str:
        return json.dumps(self._position(), indent=1, ensure_ascii=False)

    def check(self) -> None:
        kernel = self._ruleset.kernel
        if fault := kernel.first_fault(self._table):
            raise EngineError(f"{kernel.faults(fault).name.lower().replace('_', ' ')} in:\n{self}")

    def copy(self) -> Self:
        return type(self)(self._ruleset, copy_of(self._ruleset, self._table))

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __repr__(self) -> str:
        return self._text(None)

    def _repr_html_(self) -> str:
        return self._html(None)


class BaseObservation(BaseView[Any, Any], Observation):
    """What the seat to move knows."""

    @property
    def seat(self) -> int:
        """The seat to move."""
        seat: int = self._table.seat
        return seat

    @property
    def encoding(self) -> Encoding:
        """What the numbers of `array` mean, and which option each place of `action_mask` is."""
        return self._ruleset.encoding

    def array(self) -> Array:
        """The observation as the environments give it."""
        return self.encoding._view(self._table, self.seat)[0]

    def action_mask(self) -> Mask:
        """Which actions of the environments are legal."""
        return self.encoding._view(self._table, self.seat)[1]

    def _remark_on(self, code: int) -> str:
        """What an option comes to, such as its net price; or ""."""
        return ""

    def _remarks(self) -> dict[Option, str]:
        """Every option that the rules offer, in order, with its remark."""
        codes = self._table.options[: self._table.option_count]
        return {self._ruleset.catalog.option(code): self._remark_on(code) for code in codes}

    @abstractmethod
    def _table_lines(self, names: Sequence[str]) -> list[str]:
        """The table for a person, without their hand. `names` has one for each player's seat."""

    def _variant(self) -> BaseRuleset:
        return self._ruleset

    def _address(self) -> int:
        return address_of(self._table)

    def __repr__(self) -> str:
        return self._text(self.seat)

    def _repr_html_(self) -> str:
        return self._html(self.seat)
