"""What a run keeps when a bot's failure stops it."""

import itertools
import shutil
from pathlib import Path

from simkit.core.errors import BotError
from simkit.core.files.held_files import move
from simkit.core.files.own_files import OwnFiles, write_aside
from simkit.runs.storage.store import CARD_INFO, MANIFEST

SET_ASIDE = "before-mending"


def _positions(folder: Path) -> list[OwnFiles]:
    return OwnFiles.matching(folder, "failed-game-*", "position")


def save_failure(folder: Path, error: BotError) -> Path:
    """Write the position at which a bot failed."""
    usual = folder / f"failed-game-{error.game_id}.json"
    return write_aside(usual, "position", lambda path: {path.name: error.position.encode()})[0]


def was_stopped_by_a_bot(folder: Path) -> bool:
    """Whether the run has not got past a failure."""
    return bool(_positions(folder))


def clear_failures(folder: Path) -> None:
    """Remove the positions of failures, once the run has got past them. An edited one stays."""
    for position in _positions(folder):
        position.remove()


def set_aside(folder: Path) -> Path:
    """Move a run's games into a folder inside it, where they open as a run of their own."""
    names = (SET_ASIDE + f"-{number}" * (number > 1) for number in itertools.count(1))
    aside = folder / next(name for name in names if not (folder / name).exists())
    aside.mkdir()
    for name in (MANIFEST, CARD_INFO):
        if (folder / name).is_file():
            shutil.copy2(folder / name, aside)
    move(folder / "shards", aside / "shards")
    clear_failures(folder)
    return aside
