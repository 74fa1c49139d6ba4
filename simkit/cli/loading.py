"""Importing what a command needs."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def loading() -> Iterator[None]:
    """For a block of imports. What they make stays to the end, so the collector can pass it over.

    It would go through all of it many times, and again at exit: a fifth of the time to start.
    Never run a user's code before the block ends, since a file that it left open might not close.
    """
    modules, collecting = len(sys.modules), gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if len(sys.modules) > modules:
            gc.freeze()
        if collecting:
            gc.enable()
