"""joblib's Dask backend, on a connection of simkit's own. Only `cluster` imports this."""

import logging
import pickle
import threading
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from distributed import Client, Future, KilledWorker
from distributed.client import FutureCancelledError
from distributed.versions import VersionMismatchWarning
from joblib import Parallel, delayed, parallel_config
from joblib._dask import DaskDistributedBackend

from simkit.core.compiling.engine import slow_reason
from simkit.core.errors import InputError, SimkitError
from simkit.runs.cluster.worker_bundle import work
from simkit.runs.version import installation, python_version

CONNECT_SECONDS = 10
WORKER_SECONDS = 60
"""To wait for a first worker."""
NO_WORKERS_SECONDS = 30
"""To wait for another, once every worker is lost."""
POLL_SECONDS = 1.0


class _Backend(DaskDistributedBackend):  # type: ignore[misc]
    """It hands each result to `keep` as it comes, so that results cannot pile up in memory."""

    def __init__(self, client: Client, keep: Callable[[Any], Any]) -> None:
        super().__init__(client=client)
        self.keep: Callable[[Any], Any] | None = keep
        self.keeping = threading.Lock()

    def effective_n_jobs(self, n_jobs: int) -> int:
        """With 1, joblib would do the work here."""
        return max(2, n_jobs)

    def submit(self, func: Any, callback: Any = None) -> Any:
        """joblib's own waits for ever on a task that the scheduler has given up."""
        future = super().submit(func, callback)
        future.add_done_callback(lambda done: done.exception() and callback(done.exception()))
        return future

    def retrieve_result_callback(self, out: Any) -> Any:
        results = super().retrieve_result_callback(out)
        with self.keeping:
            return [self.keep and self.keep(result) for result in results]

    def close(self) -> None:
        """Nothing is kept after this."""
        with self.keeping:
            self.keep = None


def _check_pythons(client: Client, address: str) -> None:
    """This goes first, since code that another Python pickled can crash the one that loads it."""
    versions = client.get_versions()
    others = {f"the worker {name}": found for name, found in versions["workers"].items()}
    for name, found in {"the scheduler": versions["scheduler"], **others}.items():
        python = ".".join(found["host"]["python"].split(".")[:2])
        if python != python_version():
            raise InputError(
                f"scheduler {address}: {name} runs Python {python}, and this is Python"
                f" {python_version()}; use the same on every machine"
            )


def _check_workers(client: Client, address: str) -> None:
    def find_installation() -> str:
        """Being nested, it goes by value, and so runs where simkit is not installed."""
        try:
            from simkit.runs.version import installation
        except ImportError:
            return "no simkit, or an older one"
        return f"simkit {installation()}"

    _check_pythons(client, address)
    for worker, found in client.run(find_installation).items():
        if found != f"simkit {installation()}":
            raise InputError(
                f"scheduler {address}: the worker {worker} has {found}, and this is simkit"
                f" {installation()}; install the same on both"
            )


class _Client(Client):  # type: ignore[misc]
    """Dask leaves a client half open if its address is at fault, and that hangs the exit."""

    def start(self, **options: Any) -> None:
        try:
            super().start(**options)
        except Exception:
            self.close()
            raise


def _open_client(address: str) -> Client:
    try:
        return _Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError, ImportError) as error:
        cause = str(error).partition("\n")[0]
        if "ssl_context" in cause:
            cause = (
                "TLS needs certificates; name them under distributed.comm.tls in Dask's settings"
            )
        raise InputError(f"scheduler {address}: cannot connect: {cause}") from None


def connect(address: str) -> Client:
    """A client whose scheduler has a worker, and none of another version."""
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    with warnings.catch_warnings(action="ignore", category=VersionMismatchWarning):
        client = _open_client(address)
    try:
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError:
            raise InputError(f"scheduler {address}: no worker in {WORKER_SECONDS} s") from None
        _check_workers(client, address)
    except BaseException:
        client.close()
        raise
    return client


class _WorkerWatchdog(threading.Thread):
    """Cancels the tasks when no worker is left, since Dask would wait for one for ever."""

    def __init__(self, client: Client) -> None:
        super().__init__(daemon=True)
        self.client, self.done, self.deserted = client, threading.Event(), False

    def run(self) -> None:
        last_seen = time.monotonic()
        while not self.done.wait(POLL_SECONDS):
            try:
                if self.client.nthreads():
                    last_seen = time.monotonic()
            except Exception:
                # A lost scheduler cancels the tasks by itself.
                return
            if time.monotonic() - last_seen > NO_WORKERS_SECONDS:
                self.deserted = True
                self.client.cancel([Future(key, self.client) for key in list(self.client.futures)])
                return


def spread(
    client: Client, bundle: bytes, calls: Iterable[Any], at_once: int, keep: Callable[[Any], Any]
) -> Iterator[Any]:
    """What `keep` makes of each call's result, in any order. `keep` runs in another thread."""
    backend, compiled = _Backend(client, keep), slow_reason() is None
    tasks = (delayed(work)(installation(), bundle, pickle.dumps(call), compiled) for call in calls)
    with parallel_config(backend=backend):
        parallel = Parallel(
            at_once, return_as="generator_unordered", batch_size=1, pre_dispatch=at_once
        )
    watchdog = _WorkerWatchdog(client)
    watchdog.start()
    try:
        yield from parallel(tasks)
    except KilledWorker:
        raise SimkitError(
            "one task killed several workers: a bot crashed, or memory ran out"
        ) from None
    except FutureCancelledError:
        raise SimkitError(
            f"every worker was lost, and none joined in {NO_WORKERS_SECONDS} s; start some, and run"
            " the same command again"
            if watchdog.deserted
            else "the connection to the scheduler was lost"
        ) from None
    finally:
        watchdog.done.set()
        backend.close()
