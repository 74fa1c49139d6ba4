"""`simkit.env` and `simkit.vector_env`, which load without the libraries that they need."""

import importlib.util
from collections.abc import Collection, Mapping
from typing import Any

from simkit.core.bot import Bot, PartialBot
from simkit.core.errors import SimkitError
from simkit.runs.bots.seating import Bots
from simkit.runs.progress import check_engine
from simkit.runs.scenario import ScenarioSource, load_scenario
from simkit.runs.version import DISTRIBUTION


def _require(function: str, *libraries: str) -> None:
    if missing := [name for name in libraries if importlib.util.find_spec(name) is None]:
        raise SimkitError(
            f"simkit.{function} needs {' and '.join(missing)}, from the rl extra:"
            f' pip install "{DISTRIBUTION}[rl]"'
        )


def env(
    scenario: ScenarioSource = "base",
    opponents: Mapping[int, str | type[Bot]] | None = None,
    *,
    decides: Collection[str] | None = None,
    delegate: str = PartialBot.delegate,
    render_mode: str | None = None,
) -> Any:
    """A PettingZoo AEC environment, with an agent in each seat that `opponents` gives no bot.

    With `decides`, agents make only those kinds of decision, and `delegate` makes the rest.
    """
    _require("env", "pettingzoo", "gymnasium")
    from simkit.rl.aec import TableEnv

    made = TableEnv(load_scenario(scenario), opponents, decides, delegate, render_mode)
    check_engine()
    return made


def vector_env(
    scenario: ScenarioSource = "base",
    envs: int = 256,
    opponents: Bots = "heuristic",
    *,
    seat: int | None = None,
    decides: Collection[str] | None = None,
    delegate: str = PartialBot.delegate,
    autoreset_mode: Any = "NextStep",
) -> Any:
    """A Gymnasium `VectorEnv` of so many games, each with one agent among `opponents`.

    The agent takes each seat of a deal in turn, unless `seat` fixes one. With `decides`, it makes
    only those kinds of decision, and `delegate` makes the rest.
    """
    _require("vector_env", "gymnasium")
    from simkit.rl.vector import SeatVectorEnv

    loaded = load_scenario(scenario)
    made = SeatVectorEnv(loaded, envs, opponents, seat, decides, delegate, autoreset_mode)
    check_engine()
    return made
