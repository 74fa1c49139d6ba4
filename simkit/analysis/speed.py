"""The table that `simkit bench` prints."""

import platform
from statistics import geometric_mean

from simkit.analysis.text_table import text_table
from simkit.runs.bench import Bench

_COLUMNS = ["game", "bot", "log", "games/s", "at yardstick", "rounds/s", "x peer", "bytes/game"]


def _rate(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def speed_table(bench: Bench) -> str:
    """Each case's rates, then the yardstick and the checksum."""
    rows = []
    against_ai: dict[str, list[float]] = {}
    for timing in bench.timings:
        ratio = 0.0
        if timing.peer_rounds_per_second:
            ratio = timing.rounds_per_second * bench.scale / timing.peer_rounds_per_second
        elif timing.peer_games_per_second:
            ratio = timing.games_per_second * bench.scale / timing.peer_games_per_second
            against_ai.setdefault(timing.bot, []).append(ratio)
        rows.append(
            [
                timing.name,
                timing.bot,
                timing.log,
                _rate(timing.games_per_second),
                _rate(timing.games_per_second * bench.scale),
                f"{timing.rounds_per_second:,.0f}",
                f"{ratio:,.2f}" if ratio else "",
                f"{timing.bytes_per_game:,.0f}",
            ]
        )
    means = "".join(
        f"{bot}: {_rate(geometric_mean(ratios))} times the peer's AI, as a geometric mean\n"
        for bot, ratios in against_ai.items()
    )
    version = platform.python_version()
    caveat = (
        "" if version.startswith("3.11.") else " The peer's was timed on 3.11: ratios are rough."
    )
    return (
        f"{text_table(_COLUMNS, rows, range(3, len(_COLUMNS)))}\n\n{means}"
        f"Yardstick: {bench.yardstick:.2f} s on Python {version}, {bench.scale:.2f} times as long "
        f"as on the peer's machine.{caveat}\nChecksum: {bench.checksum}"
    )
