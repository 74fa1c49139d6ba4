"""joblib's Dask backend, on a connection of simkit's own. Only `cluster` imports this."""

import logging
import pickle
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from distributed import Client, KilledWorker
from distributed.client import FutureCancelledError
from joblib import Parallel, delayed, parallel_config
from joblib._dask import DaskDistributedBackend

from simkit.core.compiled import slow_reason
from simkit.core.errors import InputError, SimkitError
from simkit.runs.parcel import edition, work

CONNECT_SECONDS = 10
WORKER_SECONDS = 60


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


def _check_workers(client: Client, address: str) -> None:
    def find_edition() -> str:
        """Being nested, it goes by value, and so runs where simkit is not installed."""
        try:
            from simkit.runs import parcel
        except ImportError:
            return "no simkit that can join a cluster"
        return f"simkit {parcel.edition()}"

    for worker, found in client.run(find_edition).items():
        if found != f"simkit {edition()}":
            raise InputError(
                f"scheduler {address}: the worker {worker} has {found}, and this is simkit"
                f" {edition()}; install the same on both"
            )


def connect(address: str) -> Client:
    """A client whose scheduler has a worker, and none of another version."""
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"scheduler {address}: cannot connect: {error}") from None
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


def spread(
    client: Client, parcel: bytes, calls: Iterable[Any], at_once: int, keep: Callable[[Any], Any]
) -> Iterator[Any]:
    """What `keep` makes of each call's result, in any order. `keep` runs in another thread."""
    backend, compiled = _Backend(client, keep), slow_reason() is None
    tasks = (delayed(work)(edition(), parcel, pickle.dumps(call), compiled) for call in calls)
    with parallel_config(backend=backend):
        parallel = Parallel(
            at_once, return_as="generator_unordered", batch_size=1, pre_dispatch=at_once
        )
    try:
        yield from parallel(tasks)
    except KilledWorker:
        raise SimkitError(
            "one task killed several workers: a bot crashed, or memory ran out"
        ) from None
    except FutureCancelledError:
        raise SimkitError("the connection to the scheduler was lost") from None
    finally:
        backend.close()
