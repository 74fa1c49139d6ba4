"""What the user manual shows keeps working, and nothing else is promised.

`public_api.txt` has a line for each name, argument, option and default that the manual shows.
After showing a new one, run `python -m tests.test_public_api`, which only ever adds lines.
"""

import dataclasses
import functools
import inspect
import json
import re
import typing

import click
import pytest

import simkit
from simkit.cli import main
from tests.paths import ROOT

PINNED = ROOT / "tests" / "public_api.txt"
FOR_CONTRIBUTORS = {"adding_a_game.md", "architecture.md", "development.md"}

# Words such as `cost` and `--games` are all over the manual, so each counts only where its owner
# is described: in these pages and sections, or in a passage that calls the owner by name.
EXPERIMENTS = ["experiments.md#Comparing and tuning", "experiments.md#From Python"]
FUNCTIONS = {
    "run": ["runs.md#`simkit run`"],
    "compare": [*EXPERIMENTS, "experiments.md#Two scenarios"],
    "tune": [*EXPERIMENTS, "experiments.md#A study", "robot_tuning.md#From Python"],
    "difficulty": ["solitaire.md#Measuring it yourself", "report.md#Caveats", "the_robot.ipynb"],
    "openings": ["openings.md#Options", "openings.md#From Python"],
    "tournament": ["measuring.md#Tournaments", "measuring.md#From Python"],
    "analyze": ["measuring.md#A position", "measuring.md#From Python"],
    "explain": [
        "measuring.md#A position",
        "measuring.md#A logged game",
        "measuring.md#From Python",
    ],
    "replay": ["measuring.md#A position", "measuring.md#A logged game"],
    "train": ["training.md#Training"],
    "report": ["report.md#Verdicts"],
    "balance": ["report.md#The report"],
    "write_report": ["report.md#The report"],
    "vector_env": ["environments.md#Many games at once"],
    "env": ["environments.md#One game, in turns"],
    "evaluate": ["writing_bots.md#Asking the expert"],
    "score_tableau": ["positions.md#Scoring a tableau"],
}
VIEWS = {
    "rftg": ["writing_bots.md#Observations", "writing_bots.md#Searching"],
    "frontiers": ["frontiers.md#From Python", "writing_bots.md#Searching"],
}
CLASSES = {
    "Bot": ["writing_bots.md#Writing a bot"],
    "PartialBot": ["writing_bots.md#Making only some decisions"],
    "BatchBot": ["writing_bots.md#Many games in one call"],
    "Run": ["runs.md#From Python", "runs.md#`simkit run`"],
    "BotError": ["runs.md#From Python"],
}


@functools.cache
def passages():
    """The user manual as (page#heading, text), for each paragraph, row, command and cell."""
    found = []
    for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
        heading = ""
        for part in re.findall(r"```.*?```|\S.*?(?=\n\n|\n\||\Z)", path.read_text("utf-8"), re.S):
            if part.startswith("#"):
                heading = part.lstrip("# ")
            if path.name not in FOR_CONTRIBUTORS:
                texts = part.splitlines() if part.startswith("```sh") else [part]
                found += [(f"{path.name}#{heading}", text) for text in texts]
    for path in sorted((ROOT / "notebooks").glob("*.ipynb")):
        for cell in json.loads(path.read_text("utf-8"))["cells"]:
            found.append((path.name, "".join(cell["source"])))
    return found


def described(places, by_name=r"(?!)"):
    return [text for place, text in passages() if place in places or re.search(by_name, text)]


def anywhere(pattern):
    return described([], pattern)


def saying(pattern, texts):
    return [text for text in texts if re.search(pattern, text)]


def about_command(word):
    """A command's passages. Every command takes its seed as `simkit run` does."""
    by_name = rf"simkit {word}\b|`{word}[` ].*(?:\n.*)?`--|`--seed S`"
    return described(FUNCTIONS.get(word, []), by_name)


def gives_default(value, texts):
    """Whether one of these passages spells the value out, as a table or a signature does."""
    if isinstance(value, bool):
        return bool(texts)  # To show a switch is to show that it is otherwise off.
    spelling = f"{value:,g}" if isinstance(value, int | float) else str(value)
    return bool(saying(rf"(\| |[=`]|, |is |than ){re.escape(spelling)}(?![\w]|,\d)", texts))


def arguments(name, function, texts):
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    required = [p for p in parameters if p.default is p.empty and p.kind != p.VAR_KEYWORD]
    yield f"{name}(): {len(required)} required", True
    for place, parameter in enumerate(parameters, 1):
        word, flag = parameter.name, parameter.name.replace("_", "-")
        as_option = "" if parameter in required else rf"|--{flag}\b|\[{word.upper()}\]"
        shown = saying(rf"[(`]{word}[=,)`]|, {word}[=,)]{as_option}", texts)
        if parameter.kind == parameter.VAR_KEYWORD:
            yield f"{name}(**keys)", True
            continue
        where = "keyword" if parameter.kind == parameter.KEYWORD_ONLY else f"argument {place}"
        yield f"{name}({word}): {where}", shown
        if parameter not in required:
            said = saying(f"{word}=None", shown) if parameter.default is None else shown
            yield f"{name}({word}={parameter.default!r})", gives_default(parameter.default, said)


def members(name, kind, texts):
    own = [base for base in kind.__mro__ if base.__module__.startswith("simkit")]
    names = {member for base in own for member in vars(base)}
    if dataclasses.is_dataclass(kind):
        names |= {field.name for field in dataclasses.fields(kind)}
    for base in own:
        names |= set(re.findall(r"self\.(\w+)(?: =|:)", inspect.getsource(base)))
    for member in names:
        if not member.startswith("_"):
            shown = saying(rf"[`.]{member}\b(?!\.md)|def {member}\b", texts)
            yield f"{name}.{member}", shown
            if inspect.isfunction(method := getattr(kind, member, None)):
                for line, said in arguments(f"{name}.{member}", method, shown):
                    yield line, shown and said


def function(name, value):
    """A function, its arguments, and the members of its result."""
    word = name.rpartition(".")[2]
    texts = described(FUNCTIONS.get(word, []), rf"(?<![\w/]){re.escape(name)}\(")
    yield from arguments(name, value, texts + about_command(word))
    result = typing.get_type_hints(value).get("return")
    is_public = word in ("run", "open", "new_game", "load_position")  # Listed under its own name.
    if inspect.isclass(result) and not is_public:
        yield from members(f"{name}()", result, texts)


def game(name, module):
    """What a bot meets. It is reached as a bot reaches it, not by the names of its classes."""
    state = module.new_game()
    view = state.observation()
    texts = described(VIEWS[name])
    yield from members(f"{name} state", type(state), texts)
    yield from members(f"{name} observation", type(view), texts)
    seats = re.findall(r"(?:For each seat|Each of those has)[^|]*", "|".join(texts))
    yield from members(f"{name} player", type(view.players[0]), seats)
    decision, asked = state.decision(), described(["writing_bots.md#Decisions"])
    yield from members("decision", type(decision), asked)
    yield from members("option", type(decision.options[0]), asked)
    card = type(next(iter(view.cards.values())))
    yield from members(f"{name} card", card, saying(r"`cards` \|", described(VIEWS["rftg"])))
    if name == "rftg":
        robot = module.new_game(players=1).observation().players[1].robot
        yield from members("rftg robot", type(robot), saying("`robot`", texts))


def names(module):
    for word in module.__all__:
        value, name = getattr(module, word), f"{module.__name__}.{word}"
        shown = anywhere(rf"{re.escape(name)}\b|{module.__name__} import {word}\b|`{word}`")
        yield name, shown
        if inspect.ismodule(value):
            yield from names(value)
            yield from game(word, value)
        elif inspect.isclass(value):
            yield from members(name, value, described(CLASSES.get(word, [])))
        elif callable(value):
            yield from function(name, value)


def command(word):
    name = f"simkit {word}"
    texts = about_command(word)
    yield name, anywhere(rf"{name}\b")
    parameters = main.get_command(None, word).params
    required = [p for p in parameters if p.required]
    yield f"{name}: {len(required)} required", True
    for option in parameters:
        if isinstance(option, click.Option):
            for flag in [*option.opts, *option.secondary_opts]:
                shown = saying(rf"{flag}(?![\w-])", texts)
                yield f"{name} {flag}", shown
                if type(option.default) in (int, float, str):
                    line = f"{name} {flag}: by default {option.default}"
                    yield line, gives_default(option.default, shown)


def listed():
    for bot in simkit.listing("bots"):
        texts = anywhere(rf"`{bot['name']}\b|`weights=")
        yield f"bot {bot['name']}", texts
        for parameter in filter(None, bot["parameters"].split(":")):
            word, _, default = parameter.partition("=")
            shown = saying(rf"\b{word}=", texts)
            yield f"bot {bot['name']}:{word}", shown
            if default:
                said = saying(rf"\| `?{default.lower()}`? \|", anywhere(rf"\b{word}=|default"))
                yield f"bot {bot['name']}:{parameter}", said
    for scenario in simkit.listing("scenarios"):
        yield f"scenario {scenario['name']}", anywhere(f"`{scenario['name']}`")


def public_api():
    """Everything that public objects lead to, and whether the manual shows it."""
    lines = [*names(simkit), *listed()]
    lines += [line for word in main.list_commands(None) for line in command(word)]
    return {line: bool(shown) for line, shown in lines}


def pinned():
    return set(PINNED.read_text().splitlines())


@pytest.fixture(scope="module")
def api():
    return public_api()


def test_all_that_is_pinned_still_exists(api):
    assert sorted(pinned() - set(api)) == []


def test_all_that_is_pinned_is_in_the_manual(api):
    assert sorted(line for line in pinned() & set(api) if not api[line]) == []


def test_all_that_the_manual_shows_is_pinned(api):
    new = sorted(line for line in set(api) - pinned() if api[line])
    assert new == [], "run `python -m tests.test_public_api`"


if __name__ == "__main__":
    in_manual = {line for line, shown in public_api().items() if shown}
    PINNED.write_text("\n".join(sorted(pinned() | in_manual)) + "\n")
