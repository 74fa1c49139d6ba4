"""Starting a simkit command, and watching its processes. Linux only."""

import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path


def start(*arguments: object) -> subprocess.Popen[bytes]:
    """The command leads a process group of its own, as it would in a terminal."""
    return subprocess.Popen(
        [sys.executable, "-m", "simkit", *map(str, arguments)],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def members(group: int) -> dict[int, str]:
    """The command line of each living process of a group."""
    found = {}
    for pid in filter(str.isdecimal, os.listdir("/proc")):
        with suppress(OSError):
            state, _, own = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[:3]
            if int(own) == group and state != "Z":
                found[int(pid)] = Path(f"/proc/{pid}/cmdline").read_text()
    return found


def workers(group: int) -> list[int]:
    return [pid for pid, line in members(group).items() if "LokyProcess" in line]


def peak_megabytes(pid: int) -> float:
    """The most memory that a process has held so far, or 0 if it has ended."""
    with suppress(OSError):
        if found := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text()):
            return int(found[1]) * 1024 / 1e6
    return 0
