"""The table that `simkit bench` prints."""

import platform

from simkit.analysis.text_table import text_table
from simkit.runs.bench import Bench

_COLUMNS = ["game", "bot", "log", "games/s", "at yardstick", "rounds/s", "x peer", "bytes/game"]


def speed_table(bench: Bench) -> str:
    """Each case's rates, then the yardstick and the checksum."""
    rows = []
    for timing in bench.timings:
        peer = timing.peer_rounds_per_second
        rows.append(
            [
                timing.name,
                timing.bot,
                timing.log,
                f"{timing.games_per_second:,.0f}",
                f"{timing.games_per_second * bench.scale:,.0f}",
                f"{timing.rounds_per_second:,.0f}",
                f"{timing.rounds_per_second * bench.scale / peer:.2f}" if peer else "",
                f"{timing.bytes_per_game:,.0f}",
            ]
        )
    version = platform.python_version()
    caveat = (
        "" if version.startswith("3.11.") else " The peer's was timed on 3.11: ratios are rough."
    )
    return (
        f"{text_table(_COLUMNS, rows, range(3, len(_COLUMNS)))}\n\n"
        f"Yardstick: {bench.yardstick:.2f} s on Python {version}, {bench.scale:.2f} times as long "
        f"as on the peer's machine.{caveat}\nChecksum: {bench.checksum}"
    )
