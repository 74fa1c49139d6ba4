"""Spreading shards over joblib's worker processes."""

import os
import pickle
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from multiprocessing import resource_tracker

from joblib import Parallel, delayed, parallel_config
from joblib.externals.loky.backend import resource_tracker as loky_tracker

from simkit.core.errors import InputError, SimkitError
from simkit.core.play.watchdog import bot_seconds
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


def play_in_workers(
    job: Job, shards: Iterable[Shard], jobs: int, finished: Callable[[Played], None]
) -> None:
    """After an error or Ctrl-C, the workers are dead before this returns."""
    # Workers that have held a user's code are used again only until that code is loaded anew.
    loaded = sorted({bot.token for bot in job.bots if not bot.built_in})
    generation = repr([sys.path, bot_seconds(), job.manifest.engine, loaded])
    with parallel_config(backend="loky", inner_max_num_threads=1), warnings.catch_warnings():
        warnings.filterwarnings("ignore", message=r".*(tasks|kill subprocesses)", module="joblib")
        parallel = Parallel(
            n_jobs=jobs,
            return_as="generator_unordered",
            batch_size=1,
            pre_dispatch="n_jobs",
            max_nbytes=None,
            initializer=start_worker,
            initargs=(os.getpid(), generation),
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
