"""What `simkit.run` and `simkit.open` return."""

from typing import TYPE_CHECKING

from simkit.analysis.dataset.replay import Replay, replay_game
from simkit.analysis.dataset.tables import Dataset
from simkit.analysis.summary import summary_html
from simkit.core.errors import InputError
from simkit.core.state import State

if TYPE_CHECKING:
    import polars as pl


class Run(Dataset):
    """A run: each table is a Polars `LazyFrame`, and a view in `sql`.

    A folder that holds several runs opens as one, with a `run` column.
    """

    def _replay(self, game_id: int) -> Replay:
        part = self._only_part()
        return replay_game(part.folder, part.manifest, part.shards, game_id)

    def replay(self, game_id: int) -> str:
        """One game, told round by round from its stored picks. No bot is asked or loaded."""
        replay = self._replay(game_id)
        if replay.problem:
            raise InputError(replay.problem)
        return replay.text

    def estimate(self, query: str) -> "pl.DataFrame":
        """The mean of a query's `value`, with a 95% interval that counts only deals as independent.

        The query gives `game_id` and `value`. Any other columns are groups, each of which gets a
        row with `value`, `value_low`, `value_high` and `value_n`.
        """
        from simkit.analysis.estimate import estimate

        return estimate(self, query)

    def state(self, game_id: int, step: int) -> State:
        """The position before a game's decision of this number, with every hand showing."""
        return self._replay(game_id).state(step)

    def __repr__(self) -> str:
        games = sum(part.games for part in self._parts)
        what = f"{len(self._parts)} runs" if self._several else self._parts[0].manifest.description
        return f"<Run {self.path}: {games:,} games{', partial' * self.partial}; {what}>"

    def _repr_html_(self) -> str:
        return summary_html(self)
