"""Exits with the reason if any kernel would run uncompiled."""

import importlib
import sys

from simkit.core.compiled import slow_reason

if __name__ == "__main__":
    importlib.import_module("simkit.rftg.kernel.batch")
    importlib.import_module("simkit_bots.kernel.heuristic")
    importlib.import_module("simkit_bots.expert.kernel.search")
    sys.exit(slow_reason())
