"""The words that a page shows for the keys of logs and scenarios, and for verdicts."""

import functools
import re

import polars as pl

from simkit.analysis.stats.verdicts import LOWERED, RAISED
from simkit.runs.games import GAMES, game_class

_KEY = re.compile(r"[a-z][a-z0-9_+]*")
_SPELLINGS = {"vp": "VP"}
_LABELS = {
    "placed_when_seen": "play rate",
    "round_placed": "mean round placed",
    "rounds": "number of rounds",
    "margin": "lead over second",
    "players": "number of players",
    "chip_pool": "VP chip pool",
}
_PHASES = "explore", "develop", "settle", "trade", "consume", "produce"
_UNSPOKEN = re.compile(r"(settings\.)?((house|cards|tiles|goals|goal_tiles)\.)?")
_TONES = {
    "up": (*RAISED, "too strong", "stronger"),
    "down": (*LOWERED, "too weak", "weaker", "worse", "missed", "probably missed"),
    "fine": (
        "balanced",
        "niche",
        "in range",
        "same",
        "played",
        "best",
        "reached",
        "probably reached",
    ),
}


@functools.cache
def _labels() -> dict[str, str]:
    lexicons = [game_class(game).lexicon for game in GAMES]
    own = (names for lexicon in lexicons for names in (lexicon.score_parts, lexicon.labels))
    return _LABELS | {key: words for names in own for key, words in names.items()}


def _words(key: str) -> str:
    if not _KEY.fullmatch(key):
        return key
    return _labels().get(key) or " ".join(_SPELLINGS.get(word, word) for word in key.split("_"))


def in_words(key: str, capital: bool = False) -> str:
    """A key of a log, a measure or a scenario, as the rulebook or a designer would say it.

    `win_rate` is "win rate", `explore_+1+1` is "Explore +1 +1", `house.hand_limit` is "hand
    limit" and `Drop Ships.cost` is "Drop Ships' cost". Whatever is no key comes back as it is.
    With `capital` it is a label, or can begin a sentence.
    """
    path = _UNSPOKEN.sub("", key, count=1)
    owner, _, last = path.rpartition(".")
    if path.startswith("robot."):
        words = " ".join(["the robot's", *map(_words, path.split(".")[1:])])
    elif owner and _KEY.fullmatch(last):
        owner = re.sub(r"^seats\.(?=\d+$)", "seat ", owner)
        what = f"{last.capitalize()} power" if last in _PHASES else _words(last)
        words = f"{owner}'{'s' * (not owner.endswith('s'))} {what}"
    else:
        words = _words(path)
    return words[:1].upper() + words[1:] if capital else words


def worded(frame: pl.DataFrame, *columns: str) -> pl.DataFrame:
    """For a figure: with the keys in some columns as labels."""
    return frame.with_columns(
        pl.Series(name, [key and in_words(key, capital=True) for key in frame[name]], pl.String)
        for name in columns
    )


def tone(verdict: str) -> str:
    """How a verdict's badge looks: `up`, `down`, `fine`, or for any other word `open`."""
    word = verdict.partition(" as a ")[0]
    return next((tone for tone, verdicts in _TONES.items() if word in verdicts), "open")
