"""Games left unfinished in another default folder, before the scenario or the bots changed."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from simkit.core.errors import InputError
from simkit.runs.storage.folder import default_folder, differences
from simkit.runs.storage.lock import locked
from simkit.runs.storage.saved_games import SAVED, saved_ids, saved_path, unfinished_ids
from simkit.runs.storage.store import Manifest, read_manifest

MOST_SHOWN = 3


def _bring(other: Path, folder: Path, manifest: Manifest) -> Iterator[str]:
    old, left = read_manifest(other), unfinished_ids(other)
    if not left or (old.name, old.seed) != (manifest.name, manifest.seed):
        return
    changes = [
        change.removeprefix("settings.")
        for key, place in (("rules", ""), ("bots", "bots"))
        for change in differences(place, getattr(old, key), getattr(manifest, key))
    ]
    if changes:
        yield (
            f"A game that you left unfinished is in {other}, and stays there. It has other rules or"
            f" players: {'; '.join(changes[:MOST_SHOWN])}. Put those back to go on with it."
        )
        return
    with locked(other):
        for game_id in set(left) - set(saved_ids(folder)):
            (folder / SAVED).mkdir(exist_ok=True)
            saved_path(other, game_id).rename(saved_path(folder, game_id))
            yield f"Game {game_id}, which you left unfinished in {other}, moves to {folder}."


def bring_unfinished(folder: Path, manifest: Manifest) -> list[str]:
    """Move here those that differ only in the code that plays them. The result is what to say."""
    notes: list[str] = []
    if folder.name.startswith(default_folder(manifest).name):
        for other in sorted(path.parent for path in folder.parent.glob(f"*/{SAVED}")):
            with suppress(InputError):  # It is damaged, or being played.
                notes += _bring(other, folder, manifest) if other != folder else ()
    return notes
