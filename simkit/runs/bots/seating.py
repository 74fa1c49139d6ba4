"""Finding the bots that a run names, and seating them."""

import functools
import itertools
import os
import pickle
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from importlib import metadata
from pathlib import Path
from types import ModuleType
from typing import Any

from simkit.core.bot import BatchBot, Bot, CompiledBot, Entrant, PartialBot
from simkit.core.errors import InputError, mistakes_at, raise_all, unknown
from simkit.core.game import Game
from simkit.runs.arguments import whole
from simkit.runs.bots.class_code import class_hash, pickled_class
from simkit.runs.bots.files import BotFile, describe_failure
from simkit.runs.bots.input_files import InputFile
from simkit.runs.bots.parameters import Parameters, read_parameters
from simkit.runs.storage.store import rotations_of
from simkit.runs.version import DISTRIBUTION, code_hash, digest, source_files

GROUP = "simkit.bots"
MAX_BATCH_SIZE = 16384
_FILE_BOT = re.compile(
    r"(?P<path>[^=]*?\.py|.*?\.py(?=:))(:(?P<member>[^:]*)(:(?P<rest>.*))?)?", re.I
)

next_load = itertools.count().__next__

Bots = str | type[Bot] | Sequence[str | type[Bot]]


@dataclass(frozen=True)
class BotSpec:
    """A bot in a form that a worker process can load."""

    name: str
    """What the log calls it."""
    code: str
    """A hash of its code, and of the files that its parameters name."""
    origin: metadata.EntryPoint | tuple[BotFile, str] | type[Bot]
    built_in: bool = False
    """Whether it is simkit's own, and so reads nothing but its parameters and `files`."""
    parameters: Parameters = field(default_factory=Parameters)
    files: tuple[InputFile, ...] = ()
    """Those that its parameters name, and simkit's data."""
    load: int = field(default_factory=next_load)
    """Higher each time that a bot is loaded, since it may then read other things."""
    own_runs: set[Path] = field(default_factory=set, compare=False)
    """The folders that it has played in, or been checked against, since it was loaded."""
    delegate: "BotSpec | None" = None
    """That of a `PartialBot`."""
    batch_size: int = 0
    """That of a `BatchBot`."""

    def __getstate__(self) -> dict[str, Any]:
        origin = pickled_class(self.origin) if isinstance(self.origin, type) else self.origin
        return vars(self) | {"origin": origin}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if isinstance(state["origin"], bytes):
            state["origin"] = pickle.loads(state["origin"])
        vars(self).update(state)

    @property
    def entry_name(self) -> str:
        """The name that it is installed under, if it is."""
        return self.origin.name if isinstance(self.origin, metadata.EntryPoint) else ""

    def entrant(self, game: Game) -> Entrant:
        """Load the bot into this process."""
        if isinstance(self.origin, metadata.EntryPoint):
            kind = self.origin.load()
        elif isinstance(self.origin, tuple):
            file, member = self.origin
            kind = getattr(file.execute(), member)
        else:
            kind = self.origin
        return self.entrant_of(kind, game)

    def entrant_of(self, kind: type[Bot], game: Game) -> Entrant:
        """The same, once its class is loaded."""
        delegate = self.delegate.entrant(game).make if self.delegate else None
        make = functools.partial(self.parameters.make, kind, game, delegate)
        return Entrant(self.name, make, self.batch_size)


@dataclass(frozen=True)
class Seating:
    """One bot for each seat, before rotation."""

    specs: tuple[BotSpec, ...]
    entrants: tuple[Entrant, ...]
    """The same bots, loaded into this process."""

    @property
    def names(self) -> list[str]:
        return [spec.name for spec in self.specs]

    @property
    def built_in(self) -> bool:
        """Whether every bot is simkit's own."""
        return all(spec.built_in for spec in self.specs)

    @property
    def has_person(self) -> bool:
        """Whether a seat waits for someone at the terminal."""
        return any(entrant.make()._asks_a_person for entrant in set(self.entrants))

    @property
    def rotations(self) -> int:
        """How many turns of the table bring the same seating back."""
        return rotations_of(self.names)


def input_files(specs: Sequence[BotSpec]) -> list[InputFile]:
    """Those of each different bot."""
    return [file for spec in {spec.name: spec for spec in specs}.values() for file in spec.files]


def installed_bots() -> dict[str, metadata.EntryPoint]:
    """The bots that packages have registered, by name."""
    entries = metadata.entry_points(group=GROUP)
    return {name: entries[name] for name in sorted(entries.names)}


def package_code(name: str) -> str:
    """A hash of the package which registers a bot, or "" if none does."""
    found = installed_bots().get(name)
    return _code_behind(found) if found else ""


def _code_behind(entry: metadata.EntryPoint) -> str:
    return code_hash(entry.module.partition(".")[0])


def _is_bot(value: object) -> bool:
    return isinstance(value, type) and issubclass(value, Bot)


def load_installed(entry: metadata.EntryPoint) -> Any:
    """What an entry point names."""
    try:
        return entry.load()
    except Exception as error:
        raise InputError(f"loading {entry.value} raised {describe_failure(error)}") from error


def _from_package(text: str) -> tuple[BotSpec, Any, str]:
    word, colon, rest = text.partition(":")
    entries = installed_bots()
    name = word if word in entries else {n.lower(): n for n in entries}.get(word.strip().lower())
    if name is None:
        raise InputError(f"{unknown('bot', word, entries)} (your own is named as file.py:Class)")
    found = entries[name]
    # Without its distribution, an entry point can be sent to a worker.
    entry = metadata.EntryPoint(found.name, found.value, found.group)
    built_in = found.dist is not None and found.dist.name == DISTRIBUTION
    kind = load_installed(entry)
    return BotSpec(name + colon + rest, _code_behind(entry), entry, built_in), kind, rest


def _class_in(module: ModuleType, member: str) -> Any:
    if member in vars(module):
        return vars(module)[member]
    own = [n for n, v in vars(module).items() if _is_bot(v) and v.__module__ == module.__name__]
    if not own:
        raise InputError("the file defines no subclass of simkit.Bot")
    if not member:
        raise InputError(f"name a class after the file, as in :{own[0]}")
    raise unknown("class", member, own)


def _from_file(match: re.Match[str], folder: Path) -> tuple[BotSpec, Any, str]:
    file, module = BotFile.load(folder / os.path.expanduser(match["path"]))
    member = (match["member"] or "").strip()
    kind = _class_in(module, member)
    code = digest([*file.texts(), *(module.digest for module in file.elsewhere)])
    spec = BotSpec(match[0], code, (file, member), files=file.elsewhere)
    return spec, kind, match["rest"] or ""


def _with_parameters(spec: BotSpec, parameters: Parameters) -> BotSpec:
    named = [InputFile.of(path, may_be_output=not spec.built_in) for path in parameters.files()]
    code = digest([spec.code.encode(), *(file.digest for file in named)])
    files = (*spec.files, *named, *map(InputFile.of, source_files("simkit_data")))
    return replace(spec, code=code, parameters=parameters, files=files)


@contextmanager
def _making() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        raise InputError(f"making one raised {describe_failure(error)}") from error


def _try_out(entrant: Entrant, game: Game) -> Entrant:
    """Make the bot once, so that bad parameters are refused before any game."""
    with _making():
        if isinstance(made := entrant.make(), CompiledBot):
            made.memory(game.variant)
    return entrant


def find_delegate(name: object, game: Game, folder: Path) -> tuple[BotSpec, Entrant]:
    """Load the bot to which a seat leaves some decisions."""
    with mistakes_at("delegate"):
        installed = isinstance(name, str) and not _FILE_BOT.fullmatch(name)
        kind = _from_package(str(name))[1] if installed else None
        if not (isinstance(kind, type) and issubclass(kind, CompiledBot)):
            raise InputError(f"should name a compiled bot, such as 'heuristic', not {name!r:.60}")
        return find_bot(str(name), game, folder)


def _with_own_settings(spec: BotSpec, kind: type[Bot], game: Game, folder: Path) -> BotSpec:
    """Those that a `PartialBot` or a `BatchBot` gives, in its class or its constructor."""
    if not issubclass(kind, PartialBot | BatchBot):
        return spec
    with _making():
        bot = kind(**spec.parameters.own)
    if isinstance(bot, BatchBot):
        spec = replace(spec, batch_size=whole("batch_size", bot.batch_size, 1, MAX_BATCH_SIZE))
    if isinstance(bot, PartialBot):
        delegate, _ = find_delegate(bot.delegate, game, folder)
        code = digest([text.encode() for text in (spec.code, delegate.name, delegate.code)])
        files = {file.path: file for file in (*delegate.files, *spec.files)}
        spec = replace(spec, code=code, files=tuple(files.values()), delegate=delegate)
    return spec


def find_bot(bot: str | type[Bot], game: Game, folder: Path) -> tuple[BotSpec, Entrant]:
    """Load a bot that is named, or given as a class."""
    kind: Any
    try:
        if not isinstance(bot, str):
            spec, kind, rest = BotSpec(bot.__name__, class_hash(bot), bot), bot, ""
        elif match := _FILE_BOT.fullmatch(bot):
            spec, kind, rest = _from_file(match, folder)
        else:
            spec, kind, rest = _from_package(bot)
        if not _is_bot(kind):
            raise InputError("is not a subclass of simkit.Bot")
        spec = _with_parameters(spec, read_parameters(rest, kind, folder))
        spec = _with_own_settings(spec, kind, game, folder)
        return spec, _try_out(spec.entrant_of(kind, game), game)
    except InputError as error:
        if str(error).startswith("unknown bot"):
            raise
        raise error.at(f"bot {getattr(bot, '__name__', bot)!r}") from error.__cause__


def refuse_code(bots: object) -> None:
    """For bots that only a file names: opening a stranger's data must not run their code."""
    if named := [bot for bot in as_list(bots) if isinstance(bot, str) and _FILE_BOT.fullmatch(bot)]:
        raise InputError(
            f"{named[0]!r} is Python code, which a file cannot run by itself. If you have read it"
            " and trust it, add --allow-code (allow_code=True in Python), or name it yourself"
            " with --bots"
        )


def as_list(bots: object) -> list[str | type[Bot]]:
    """The bots that a name, a class, a list or names joined by commas stand for."""
    if isinstance(bots, str):
        bots = bots.split(",")
    listed: list[Any] = list(bots) if isinstance(bots, list | tuple) else [bots]
    for bot in listed:
        if isinstance(bot, Bot):
            raise InputError(f"give the class {type(bot).__name__}, not an instance of it")
        if not isinstance(bot, str | type):
            raise InputError(f"a bot is a name or a subclass of simkit.Bot, not {bot!r:.60}")
    listed = [bot.strip() if isinstance(bot, str) else bot for bot in listed]
    if not listed or "" in listed:
        raise InputError("a bot's name is missing")
    return listed


def find_bots(
    listed: Sequence[str | type[Bot]], game: Game, folder: Path
) -> list[tuple[BotSpec, Entrant]]:
    """Each bot, with a name of its own. A file that a bot names is relative to `folder`."""
    found: dict[object, tuple[BotSpec, Entrant]] = {}
    problems = []
    for bot in dict.fromkeys(listed):
        try:
            spec, entrant = find_bot(bot, game, folder)
        except InputError as error:
            problems.append(error)
            continue
        if isinstance(bot, type) and any(spec.name == other.name for other, _ in found.values()):
            name = f"{spec.name} #{len(found) + 1}"
            spec, entrant = replace(spec, name=name), replace(entrant, name=name)
        found[bot] = spec, entrant
    raise_all(problems)
    return [found[bot] for bot in listed]


def around_table(found: Sequence[tuple[BotSpec, Entrant]], game: Game) -> Seating:
    """Repeat the bots until every seat has one."""
    if len(found) > game.players:
        raise InputError(
            f"{len(found)} bots cannot sit in {game.players} seat{'s' * (game.players > 1)}"
        )
    specs, entrants = zip(*(found[s % len(found)] for s in range(game.players)), strict=True)
    return Seating(specs, entrants)


def seat_bots(bots: object, game: Game, folder: Path) -> Seating:
    """Load the bots, and repeat them around the table."""
    return around_table(find_bots(as_list(bots), game, folder), game)


def reseat(specs: Sequence[BotSpec], game: Game) -> Seating:
    """Bots that were loaded for one game around the table of another, whatever was edited since."""
    loaded = {}
    for name, spec in {spec.name: spec for spec in specs}.items():
        try:
            loaded[name] = _try_out(spec.entrant(game), game)
        except InputError as error:
            raise error.at(f"bot {name!r}") from error.__cause__
    return around_table([(spec, loaded[spec.name]) for spec in specs], game)
