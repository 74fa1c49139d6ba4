"""`simkit.evaluate`: what the expert's net makes of a decision, at once and with no search."""

import os
from dataclasses import dataclass
from pathlib import Path

from simkit.core.base.state import BaseObservation, BaseState
from simkit.core.decision import Option
from simkit.core.errors import InputError
from simkit.core.judging import expert_judge
from simkit.core.state import Observation, State


class _Policy(dict[Option, float]):
    """An option's text finds it too."""

    def __missing__(self, text: object) -> float:
        return {str(option): chance for option, chance in self.items()}[text]  # type: ignore[index]


@dataclass(frozen=True)
class Evaluation:
    """For the seat to move."""

    win_chance: float
    policy: dict[Option, float]
    """The chance of each option, in the decision's order."""

    def __repr__(self) -> str:
        ranked = sorted(self.policy.items(), key=lambda item: -item[1])
        lines = (f"{chance:7.1%}  {option}" for option, chance in ranked)
        return "\n".join([f"Winning chance {self.win_chance:.1%}. Policy:", *lines])


def evaluate(
    observation: Observation | State, weights: str | os.PathLike[str] | None = None
) -> Evaluation:
    """The expert's winning chance for the seat to move, and its policy.

    A state stands for its observation. `weights` is a file that `simkit train` wrote.
    """
    view = observation.observation() if isinstance(observation, BaseState) else observation
    if not isinstance(view, BaseObservation):
        raise InputError(
            "observation: should be what a bot is given, or what state.observation() returns,"
            f" not a value of type {type(observation).__name__}"
        )
    if not isinstance(weights, str | os.PathLike | None):
        raise InputError(f"weights: should be a file's path, not {weights!r:.60}")
    file = None if weights is None else Path(weights).expanduser()
    win_chance, chances = expert_judge()(view._variant(), file).evaluate(view)
    table, catalog = view._table, view._ruleset.catalog
    options = enumerate(map(catalog.option, table.options[: table.option_count]))
    policy = _Policy({option: chances.get(place, 0.0) for place, option in options})
    return Evaluation(win_chance, policy)
