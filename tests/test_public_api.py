"""What has been released keeps working. To add to the list: `python -m tests.test_public_api`."""

import dataclasses
import importlib
import inspect
from pathlib import Path

import simkit
from simkit.cli import main

PINNED = Path(__file__).with_name("public_api.txt")
RESULTS = [
    "simkit.report.balance.page:Balance",
    "simkit.report.comparison.page:Comparison",
    "simkit.report.difficulty.page:Difficulty",
    "simkit.report.tuning.page:Tuning",
    "simkit.lab.chances:Analysis",
    "simkit.lab.chances:Explanation",
    "simkit.lab.tournament.round_robin:Tournament",
    "simkit.lab.training:Training",
    "simkit.runs.bench:Bench",
    "simkit.runs.bench:Timing",
    "simkit.rftg.cards.card:Card",
    "simkit.rftg.views:Empire",
    "simkit.rftg.views:RobotView",
    "simkit.frontiers.tiles.tile:Tile",
    "simkit.frontiers.views:Empire",
]


def _parameters(name, function):
    """One line each, so that adding an optional one changes no other line."""
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        where = "keyword" if parameter.kind >= parameter.KEYWORD_ONLY else f"place {place}"
        default = "required" if parameter.default is parameter.empty else repr(parameter.default)
        if parameter.name != "self":
            yield f"{name}({parameter.name}): {where}, {default}"


def _members(name, kind):
    own = [base for base in kind.__mro__ if base.__module__.startswith("simkit")]
    names = {member for base in own for member in vars(base)}
    if dataclasses.is_dataclass(kind):
        names |= {field.name for field in dataclasses.fields(kind)}
    for base in own:
        if inspect.isfunction(start := vars(base).get("__init__")):
            text = inspect.getsource(base) if "__init__" in inspect.getsource(base) else ""
            names |= {
                n for n in start.__code__.co_names if f"self.{n} =" in text or f"self.{n}:" in text
            }
    for member in names:
        if not member.startswith("_"):
            yield f"{name}.{member}"
            if inspect.isfunction(method := getattr(kind, member, None)):
                yield from _parameters(f"{name}.{member}", method)


def _module(module):
    for member in module.__all__:
        value, name = getattr(module, member), f"{module.__name__}.{member}"
        yield name
        if inspect.ismodule(value):
            yield from _module(value)
        elif inspect.isclass(value):
            yield from _members(name, value)
        elif callable(value):
            yield from _parameters(name, value)


def public_api():
    lines = set(_module(simkit))
    for path in RESULTS:
        module, name = path.split(":")
        game = module.split(".")[1] if module.split(".")[1] in simkit.__all__ else "result"
        lines |= set(_members(f"{game} {name}", getattr(importlib.import_module(module), name)))
    for name in main.list_commands(None):
        for option in main.get_command(None, name).params:
            lines |= {f"simkit {name} {flag}" for flag in option.opts}
    for bot in simkit.listing("bots"):
        lines |= {f"bot {bot['name']} {part}".strip() for part in bot["parameters"].split(":")}
    return lines | {f"scenario {row['name']}" for row in simkit.listing("scenarios")}


def test_the_public_api_is_what_is_pinned():
    pinned, found = set(PINNED.read_text().splitlines()), public_api()
    assert sorted(pinned - found) == [], "a released name, argument or default has gone"
    assert sorted(found - pinned) == [], "new public names must be pinned"


if __name__ == "__main__":
    PINNED.write_text("\n".join(sorted(public_api())) + "\n")
