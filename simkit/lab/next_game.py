"""After a person's game: how well they play, and what to play next."""

import functools
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice
from pathlib import Path

import tomli_w

from simkit.core.errors import InputError
from simkit.core.opponent import Opponent
from simkit.core.shell import quoted
from simkit.lab.player_skill import PERSON, JudgedGame, judge_games, skill_chances, skill_range
from simkit.runs.bots.styles import expert_at
from simkit.runs.progress import counted
from simkit.runs.scenario import Scenario, load_scenario
from simkit.runs.storage.saved_games import SAVED, saved_ids, saved_path, unfinished_ids
from simkit.runs.storage.store import read_manifest

RECENT_GAMES = 6
FEWEST_PICKS = 20
"""Without a hint, from which to say anything."""


@functools.lru_cache(maxsize=4 * RECENT_GAMES)
def _judged(folder: Path, game_id: int, ended: int) -> list[JudgedGame]:
    return judge_games(folder, only=[game_id])


def _recent(folder: Path, own: int) -> Iterator[list[JudgedGame]]:
    """The people's seats in each game, from that just played back. All under `runs` count."""
    homes = folder.parent.glob(f"*/{SAVED}") if folder.parent.name == "runs" else [folder / SAVED]
    first, games = read_manifest(folder), []
    for home in (path.parent for path in homes):
        with suppress(InputError):
            run = read_manifest(home)
            if (run.game, run.automata) == (first.game, first.automata):
                done = set(saved_ids(home)) - set(unfinished_ids(home))
                games += [(saved_path(home, n).stat().st_mtime_ns, home, n) for n in done]
    games.sort(key=lambda game: (game[1:] == (folder, own), game[0]), reverse=True)
    for ended, home, game_id in games:
        with suppress(InputError):
            yield _judged(home, game_id, ended)


def _skill_line(who: str, games: list[JudgedGame]) -> str:
    low, best, high = skill_range(skill_chances(games))
    source = "this game" if len(games) == 1 else f"the last {counted(len(games), 'game')}"
    hints = ", leaving out those after a hint" * any(game.helped for game in games)
    likely = f"likely {low} to {high}" if best else "the lowest; the truth may be lower still"
    return (
        f"By the decisions in {source}{hints}, {who} like the expert at skill {best} of 10"
        f" ({likely})."
    )


def _command(scenario: str | Path, bots: list[str], seed: int) -> str:
    return f"simkit run {quoted(scenario)} --bots {','.join(bots)} --games 1 --seed {seed}"


def _level_file(scenario: Scenario, opponent: Opponent, level: str, folder: Path) -> Path | None:
    """The scenario at that level. None if it has values or files of its own for a level to undo."""
    table, key = opponent.level_path
    own = set(scenario.keys.get(table, {})) - {key, opponent.world_path[-1]}
    if own or not scenario.keys.keys().isdisjoint(scenario.game.file_keys):
        return None
    edited = scenario.edited({opponent.level_path: int(level)}).keys
    keys = {name: value for name, value in edited.items() if name not in ("description", "bots")}
    text = tomli_w.dumps(keys).encode()
    # One that has been edited is the person's own.
    paths = (folder / f"level_{level}{f'-{n}' * (n > 1)}.toml" for n in count(1))
    path = next(path for path in paths if not path.exists() or path.read_bytes() == text)
    path.write_bytes(text)
    return path


def replay_command(folder: Path, game_id: int) -> str:
    """That which tells a game again, with every hand."""
    return f"simkit replay {quoted(folder)} {game_id}"


def advice(source: str, folder: Path, game_id: int) -> tuple[list[str], str]:
    """What to say of a game that has just been kept, and the command for the next, or ""."""
    recent = _recent(folder, game_id)
    seats = next(recent, [])
    if len(seats) != 1:
        judged = (game for game in seats if game.picks >= FEWEST_PICKS)
        return [_skill_line(f"seat {game.seat} plays", [game]) for game in judged], ""
    alone = (found[0] for found in recent if len(found) == 1)
    games = [*seats, *islice(alone, RECENT_GAMES - 1)]
    if sum(game.picks for game in games) < FEWEST_PICKS:
        return ["There are too few decisions of your own, as yet, to judge your skill by."], ""
    try:
        scenario = load_scenario(source)
    except InputError:  # Its file has been changed during the game.
        return [_skill_line("you play", games)], ""
    chances, seed = skill_chances(games), read_manifest(folder).seed + 1
    lines, skill = [_skill_line("you play", games)], skill_range(chances)[1]
    if not (opponent := scenario.game.opponent()):
        rival = expert_at(skill)
        bots = [PERSON, *[rival] * (scenario.game.players - 1)]
        return [*lines, f"For an even game, try {rival} next:"], _command(
            scenario.place, bots, seed
        )
    rates = opponent.win_rates(skill)
    level = min(rates, key=lambda level: abs(rates[level] - 0.5))
    lines.append(f"Try level {level} next, where that skill wins about {rates[level]:.0%} of games")
    if file := _level_file(scenario, opponent, level, folder):
        return [lines[0], f"{lines[1]}:"], _command(file, [PERSON], seed)
    return [
        lines[0],
        f"{lines[1]} with the published cards and robot. To tune this robot to you instead, give"
        f" `simkit tune` your study and --history {quoted(folder)}",
    ], ""
