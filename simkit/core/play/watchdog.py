"""Stopping a bot that never returns."""

import ctypes
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

from simkit.core.errors import InputError

T = TypeVar("T")
VARIABLE = "SIMKIT_BOT_SECONDS"
USUAL_SECONDS = 300.0
POLL_SECONDS = 0.1


def bot_seconds() -> float:
    """The longest that a bot may take over one decision, or 0 for no limit."""
    text = os.environ.get(VARIABLE) or str(USUAL_SECONDS)
    try:
        if (seconds := float(text)) >= 0:
            return seconds
    except ValueError:
        pass
    raise InputError(f"{VARIABLE}: should be a number of seconds, or 0, not {text!r:.60}")


class _Abandoned(BaseException):
    """Raised inside a thread that nobody waits for any more."""


class _Watched(threading.Thread, Generic[T]):
    def __init__(self, call: Callable[[], T]) -> None:
        super().__init__(daemon=True)
        self.call = call
        self.results: list[T] = []
        self.error: BaseException | None = None
        self.question: tuple[float, Callable[[str], Exception]] | None = None
        """When a bot was asked, if it has not answered, and how to name it."""

    def run(self) -> None:
        try:
            self.results.append(self.call())
        except BaseException as error:
            self.error = error

    def abandon(self) -> None:
        """This stops Python code. A thread that is blocked ends with its process."""
        thread, error = ctypes.c_ulong(self.ident or 0), ctypes.py_object(_Abandoned)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)


@contextmanager
def asking(failure: Callable[[str], Exception]) -> Iterator[None]:
    """Around one question to a bot. `failure` makes the error for a problem."""
    thread = threading.current_thread()
    if not isinstance(thread, _Watched):
        yield
        return
    thread.question = time.monotonic(), failure
    try:
        yield
    finally:
        thread.question = None


def watched(call: Callable[[], T]) -> T:
    """Make a call in a thread of its own, and give up on it if a bot takes too long."""
    if not (limit := bot_seconds()):
        return call()
    thread = _Watched(call)
    thread.start()
    try:
        while thread.is_alive():
            thread.join(POLL_SECONDS)
            if (question := thread.question) and time.monotonic() - question[0] > limit:
                raise question[1](f"did not answer in {limit:g} s ({VARIABLE} sets the limit)")
    except BaseException:
        thread.abandon()
        raise
    if thread.error is not None:
        raise thread.error
    return thread.results[0]
