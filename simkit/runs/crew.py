"""The workers that a process keeps from one run to the next, and when they are worth starting."""

import sys
import uuid
from collections.abc import Sequence
from dataclasses import dataclass, field

from simkit.core.play.watchdog import bot_seconds
from simkit.runs.arguments import thread_count
from simkit.runs.bots.seating import BotSpec, next_load
from simkit.runs.schedule import SHORTEST_SHARD_SECONDS, Cost

WORKER_START_SECONDS = 0.7


@dataclass
class Crew:
    """Workers that may play any bot which was loaded before they were called up."""

    setting: object
    """What they take from this process as they start."""
    called_up: int = field(default_factory=next_load)
    name: str = field(default_factory=lambda: uuid.uuid4().hex)
    seconds: float = 0
    """Of the games that they have played, or could have."""

    def jobs_for(self, asked: int | None, games: int, cost: Cost) -> int:
        """Every core by default, but no more workers than would repay their start.

        Earlier runs count too, so an experiment of many short runs comes to use every core.
        """
        if asked is not None:
            return max(1, min(asked, games))
        if (seconds := games * cost.seconds) < 2 * SHORTEST_SHARD_SECONDS:
            return 1
        self.seconds += seconds
        repaid = min(games, int(self.seconds / WORKER_START_SECONDS))
        return min(repaid, thread_count(None)) if repaid > 1 else 1


_crew = Crew(None)


def crew_for(bots: Sequence[BotSpec], engine: str) -> Crew:
    """The last one, unless its workers could hold older code or data than these bots have read."""
    global _crew
    setting = sorted(map(str, sys.path)), bot_seconds(), engine
    newer = any(not bot.built_in and bot.load > _crew.called_up for bot in bots)
    if newer or setting != _crew.setting:
        _crew = Crew(setting)
    return _crew
