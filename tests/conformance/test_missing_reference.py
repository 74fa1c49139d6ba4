"""Without the reference data, a user's tests skip and say so, and CI fails."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.conformance import reference

CI = Path(__file__).parents[2] / ".ci" / "run"
needs_bash = pytest.mark.skipif(
    os.name != "posix" or not shutil.which("bash"), reason="CI runs under bash"
)


@pytest.mark.parametrize(
    ("required", "outcome"), [("", pytest.skip.Exception), ("1", pytest.fail.Exception)]
)
def test_a_missing_file_is_named(tmp_path, monkeypatch, required, outcome):
    monkeypatch.setattr(reference, "FOLDER", tmp_path)
    monkeypatch.setenv("SIMKIT_REFERENCE_REQUIRED", required)
    with pytest.raises((pytest.skip.Exception, pytest.fail.Exception)) as raised:
        reference.records("games/base.jsonl.gz")
    assert raised.type is outcome
    raised.match("no reference data: set SIMKIT_REFERENCE .* games/base.jsonl.gz")


def run_ci(folder, failing="nothing"):
    """With a `make` that only says how it was called, and a browser that needs no installing."""
    for program in ("make", "chromium"):
        (folder / program).write_text(
            '#!/bin/sh\nfor target; do echo "$target:$SIMKIT_REFERENCE_REQUIRED"\n'
            f'[ "$target" != {failing} ] || exit 2; done\n'
        )
        (folder / program).chmod(0o755)
    env = {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}", "SIMKIT_REFERENCE": str(folder)}
    return subprocess.run(["bash", CI], env=env, capture_output=True, text=True, timeout=60)


@needs_bash
def test_ci_stops_at_once_without_the_folder_and_requires_each_file_with_it(tmp_path):
    done = run_ci(tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert "no reference data" in done.stderr
    (tmp_path / "games").mkdir()
    done = run_ci(tmp_path)
    assert done.returncode == 0
    assert "test:1" in done.stdout.split()


@needs_bash
@pytest.mark.parametrize("target", ["build", "lint", "test", "test-checked"])
def test_ci_fails_with_any_of_its_steps(target, tmp_path):
    (tmp_path / "games").mkdir()
    done = run_ci(tmp_path, failing=target)
    assert done.returncode == 2
    assert f"{target}:1" in done.stdout.split()
