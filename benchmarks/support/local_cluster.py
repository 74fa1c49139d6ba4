"""A real Dask scheduler and workers on the loopback address, for tests and measurements."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Self

START_SECONDS = 120
_LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class LocalCluster:
    """Each worker has an empty folder of its own, and one thread."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.workers: list[subprocess.Popen[bytes]] = []
        file = folder / "scheduler.json"
        self.scheduler = self._start(
            "scheduler", {}, "scheduler", "--port", "0", "--scheduler-file", str(file)
        )
        deadline = time.monotonic() + START_SECONDS
        while not (file.exists() and file.read_text().endswith("}")):
            if time.monotonic() > deadline:
                self.close()
                raise TimeoutError("the scheduler did not start")
            time.sleep(0.05)
        self.address: str = json.loads(file.read_text())["address"]

    def _start(self, name: str, env: Mapping[str, str], *arguments: str) -> subprocess.Popen[bytes]:
        home = self.folder / name
        home.mkdir()
        with (home / "log").open("wb") as log:
            command = [sys.executable, "-m", "dask", *arguments, *_LOOPBACK]
            return subprocess.Popen(
                command, cwd=home, env={**os.environ, **env}, stdout=log, stderr=log
            )

    def add_workers(self, count: int, env: Mapping[str, str] | None = None) -> None:
        """Returns once they have joined."""
        names = [f"worker-{len(self.workers) + number}" for number in range(count)]
        for name in names:
            options = "--nthreads", "1", "--no-nanny", "--local-directory", "."
            self.workers.append(self._start(name, env or {}, "worker", self.address, *options))
        deadline = time.monotonic() + START_SECONDS
        while not all(
            "Registered to" in (self.folder / name / "log").read_text() for name in names
        ):
            if time.monotonic() > deadline:
                raise TimeoutError("a worker did not join")
            time.sleep(0.05)

    def close(self) -> None:
        """Every process ends."""
        for process in [*self.workers, self.scheduler]:
            process.kill()
            process.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
