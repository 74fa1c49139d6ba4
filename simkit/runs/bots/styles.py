"""The expert's skills, and its styles, which stand for a game's strategies."""

from pathlib import Path

from simkit.core.errors import InputError
from simkit.core.game import Game
from simkit.runs import defaults
from simkit.runs.bots.seating import find_bot

STYLES = ("military", "consume", "develop")


def expert_at(skill: int) -> str:
    """The bot's name."""
    return f"expert:skill={skill}"


def style_bots(game: Game, bot: str = defaults.TUNING_BOT) -> dict[str, str]:
    """By style, the name of `bot` playing it. Empty unless it can play this game in them all.

    A net that was trained without styles cannot, nor can a bot that has no `style`.
    """
    bots = {style: f"{bot}:style={style}" for style in STYLES}
    try:
        for name in bots.values():
            find_bot(name, game, Path())
    except InputError:
        return {}
    return bots
