"""What `simkit list` shows."""

import inspect
import tomllib
from pathlib import Path
from typing import Any

from simkit.core.errors import InputError, unknown
from simkit.runs.scenario import ScenarioSource, bundled_scenarios, load_scenario

_OWN_TOPICS = ("scenarios", "bots")
_DEFAULT_SCENARIO = "base"
_FULLER_SCENARIOS = {"goals": "brink_of_war", "counts": "frontiers"}


def _scenario_row(name: str, path: Path) -> dict[str, Any]:
    return {"name": name, "description": tomllib.loads(path.read_text("utf-8"))["description"]}


def _bot_rows() -> list[dict[str, Any]]:
    """One package that is broken does not hide the others."""
    from simkit.runs.bots.seating import installed_bots, load_installed

    rows = []
    for name, entry in installed_bots().items():
        try:
            kind = load_installed(entry)
        except InputError as error:
            rows.append({"name": name, "parameters": "", "description": f"Broken: {error}"})
            continue
        parameters = [
            p.name if p.default in (p.empty, None) else f"{p.name}={p.default}"
            for p in inspect.signature(kind).parameters.values()
        ]
        summary = " ".join((kind.__doc__ or "").strip().partition("\n\n")[0].split())
        rows.append({"name": name, "parameters": ":".join(parameters), "description": summary})
    return rows


def listing(topic: str, scenario: ScenarioSource | None = None) -> list[dict[str, Any]]:
    """The `scenarios`, `bots`, `cards`, `goals`, `powers` or `counts`, one dict for each.

    Without a scenario, the cards are the base game's and the goals are those of every set.
    """
    if topic in _OWN_TOPICS:
        if scenario is not None:
            raise InputError(f"the list of {topic} takes no scenario")
        if topic == "bots":
            return _bot_rows()
        return [_scenario_row(name, path) for name, path in bundled_scenarios().items()]
    default = _FULLER_SCENARIOS.get(topic, _DEFAULT_SCENARIO)
    game = load_scenario(default if scenario is None else scenario).game
    if topic not in game.topics:
        raise unknown("topic", topic, _OWN_TOPICS + game.topics)
    return game.listing(topic)
