"""Spreading shards over joblib's worker processes."""

import functools
import os
import pickle
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from multiprocessing import Pipe, resource_tracker
from typing import Any

from joblib import Parallel, delayed, parallel_config
from joblib.externals.loky.backend import resource_tracker as loky_tracker

from simkit.core.errors import InputError, SimkitError
from simkit.runs.crew import Crew
from simkit.runs.storage.store import Shard
from simkit.runs.worker import Job, Played, play_shard, start_worker


@contextmanager
def _deferring_interrupts() -> Iterator[None]:
    """Ctrl-C waits for the end of the block, so that no worker is left half started or alive."""
    handler = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(handler):
        yield
        return
    caught: list[int] = []
    signal.signal(signal.SIGINT, lambda number, frame: caught.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
    if caught:
        handler(signal.SIGINT, None)


@contextmanager
def _shielding_children() -> Iterator[None]:
    """Workers inherit a blocked SIGINT, so Ctrl-C never breaks into one that is importing."""
    if sys.platform == "win32":
        yield
        return
    # Starting either tracker unblocks the signal, so they go first.
    resource_tracker.ensure_running()
    loky_tracker.ensure_running()
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


@functools.cache
def _lifeline(process: int) -> tuple[Any, Any]:
    """The two ends of a pipe that carries nothing. Workers get the first.

    Only this process holds the second, which any system closes when it ends, however it ends.
    """
    watched, held = Pipe(duplex=False)
    if sys.platform != "win32":
        os.register_at_fork(after_in_child=held.close)
    return watched, held


def play_in_workers(
    crew: Crew, job: Job, shards: Iterable[Shard], jobs: int, finished: Callable[[Played], None]
) -> None:
    """The workers stay for the next run. After an error or Ctrl-C, they are dead on return."""
    with parallel_config(backend="loky", inner_max_num_threads=1), warnings.catch_warnings():
        warnings.filterwarnings("ignore", message=r".*(tasks|kill subprocesses)", module="joblib")
        parallel = Parallel(
            n_jobs=jobs,
            return_as="generator_unordered",
            batch_size=1,
            pre_dispatch="n_jobs",
            max_nbytes=None,
            initializer=start_worker,
            initargs=(_lifeline(os.getpid())[0], crew.name),
        )
        results = None
        try:
            with _deferring_interrupts(), _shielding_children():
                results = parallel(delayed(play_shard)(job, shard) for shard in shards)
            for played in results:
                finished(played)
        except pickle.PicklingError as error:
            raise InputError(
                "a bot class refers to something that cannot be sent to a worker process, such as "
                "an open file; put the bot in a file, or use one job"
            ) from error
        except BrokenExecutor as error:
            raise SimkitError(
                "a worker process died: a bot crashed or could not be loaded there, or memory ran "
                "out. Finished games are kept; --jobs 1 plays without workers"
            ) from error
        finally:
            if results is not None:
                with _deferring_interrupts():
                    results.close()
