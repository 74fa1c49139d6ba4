"""Monte Carlo simulation and strategy analytics for Race for the Galaxy and New Frontiers."""

from typing import TYPE_CHECKING

from simkit.core.lazy import lazy_attributes

if TYPE_CHECKING:
    from simkit import frontiers, rftg
    from simkit.analysis.entry import open, run
    from simkit.analysis.run import Run
    from simkit.core.bot import Bot
    from simkit.core.decision import Decision, Option
    from simkit.core.errors import BotError, EngineError, InputError, SimkitError
    from simkit.lab.chances import analyze, explain
    from simkit.lab.tournament import tournament
    from simkit.lab.training import train
    from simkit.report.balance.page import balance, write_report
    from simkit.report.comparison import compare
    from simkit.report.difficulty import difficulty
    from simkit.report.tuning import tune
    from simkit.runs.bench import bench
    from simkit.runs.cluster import cluster
    from simkit.runs.listing import listing

    __version__: str

__all__ = [
    "Bot",
    "BotError",
    "Decision",
    "EngineError",
    "InputError",
    "Option",
    "Run",
    "SimkitError",
    "__version__",
    "analyze",
    "balance",
    "bench",
    "cluster",
    "compare",
    "difficulty",
    "explain",
    "frontiers",
    "listing",
    "open",
    "rftg",
    "run",
    "tournament",
    "train",
    "tune",
    "write_report",
]
__getattr__ = lazy_attributes(
    __name__,
    {
        "Bot": "simkit.core.bot:Bot",
        "BotError": "simkit.core.errors:BotError",
        "Decision": "simkit.core.decision:Decision",
        "EngineError": "simkit.core.errors:EngineError",
        "InputError": "simkit.core.errors:InputError",
        "Option": "simkit.core.decision:Option",
        "Run": "simkit.analysis.run:Run",
        "SimkitError": "simkit.core.errors:SimkitError",
        "__version__": "simkit.runs.version:VERSION",
        "analyze": "simkit.lab.chances:analyze",
        "explain": "simkit.lab.chances:explain",
        "tournament": "simkit.lab.tournament:tournament",
        "train": "simkit.lab.training:train",
        "bench": "simkit.runs.bench:bench",
        "cluster": "simkit.runs.cluster:cluster",
        "listing": "simkit.runs.listing:listing",
        "open": "simkit.analysis.entry:open",
        "frontiers": "simkit.frontiers",
        "rftg": "simkit.rftg",
        "run": "simkit.analysis.entry:run",
        "write_report": "simkit.report.balance.page:write_report",
        "balance": "simkit.report.balance.page:balance",
        "compare": "simkit.report.comparison:compare",
        "difficulty": "simkit.report.difficulty:difficulty",
        "tune": "simkit.report.tuning:tune",
    },
)


def __dir__() -> list[str]:
    return __all__
