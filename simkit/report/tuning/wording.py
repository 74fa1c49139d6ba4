"""A study's measures and bots in words."""

import polars as pl

from simkit.lab.tune.targets import SKILL, STRATEGY
from simkit.lab.tune.tuning import Tuned
from simkit.report.parts.labels import in_words
from simkit.report.parts.tables import CardName, Key, Text, number_text
from simkit.report.parts.words import Row
from simkit.runs import defaults
from simkit.runs.bots.styles import STYLES
from simkit.runs.progress import counted

MOST_DRAWN = 15
MOST_NAMED = 3
EDIT = Text("edit", "Edit")
_NOUNS = {"effect": "effect on winning", "claimed": "rate of being claimed"}
_STYLE_BOTS = {f"{defaults.TUNING_BOT}:style={style}": f"the {style} style" for style in STYLES}


def what(row: Row) -> str:
    """Such as `Old Earth's win rate`, or `the number of rounds`."""
    measure, subject = row["measure"], row["subject"]
    if measure == SKILL.name:
        return "the stronger player's win rate"
    if measure == STRATEGY.name:
        return f"the {subject} style's win rate"
    noun = _NOUNS.get(measure) or in_words(measure)
    if subject:
        return f"{subject}'{'s' * (not subject.endswith('s'))} {noun}"
    return "the player's win rate" if measure == "win_rate" else f"the {noun}"


def named(frame: pl.DataFrame) -> pl.DataFrame:
    """With each row's `name`, for a figure."""
    names = [in_words(what(row).removeprefix("the "), capital=True) for row in frame.to_dicts()]
    return frame.with_columns(pl.Series("name", names, pl.String))


def what_columns(frame: pl.DataFrame) -> list[Text]:
    """The measure, and what it is of, where rows differ in them."""
    columns = CardName("subject", "Of"), Key("measure", "Measure")
    return [column for column in columns if frame[column.key].n_unique() > 1]


def level(value: float, row: Row) -> str:
    """Such as `25.0%`, `+1.5 points` or `40.20 VP`."""
    unit = {"effect": " points", "winning_score": " VP", "margin": " VP"}.get(row["measure"], "")
    return number_text(value, row["unit"]) + unit


def player(bots: str) -> str:
    """A bot's name, or `the consume style`."""
    return _STYLE_BOTS.get(bots, bots)


def effort(found: Tuned) -> str:
    """What the search or the sweep played."""
    runs = found.candidates.unique("run")
    dropped = len(runs.filter(pl.col("games") < pl.col("games").max()))
    games = counted(int(runs["games"].sum()), "game")
    games += " at each table" * any(target.is_contest for target in found.study.targets)
    early = f"; {dropped} were dropped early" * (dropped > 1)
    return f"{counted(len(runs), 'candidate')} played {games} with {found.bots}{early}."
