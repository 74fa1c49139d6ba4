"""A build takes the flags of its own compiler, and says why when it cannot compile."""

import os
import shutil
import subprocess
import sys

import pytest

from simkit.core.compiling.engine import slow_reason
from tests.paths import ROOT
from tests.runs.support import command, python
from tools import compilers
from tools.compilers import Compiler

ENGINE, NET = "simkit.rftg.kernel", "simkit_bots.expert.kernel"
needs_cc = pytest.mark.skipif(not shutil.which("cc"), reason="no C compiler")


def answering(about, target):
    script = f"import sys; print({about!r} if sys.argv[1] == '--version' else {target!r})"
    return Compiler.of([sys.executable, "-S", "-c", script])


GNU = "\nCopyright (C) 2022 Free Software Foundation, Inc."


@pytest.mark.parametrize(
    ("about", "target", "family"),
    [
        ("cc (Debian 12.2.0-14) 12.2.0" + GNU, "x86_64-linux-gnu", "gcc"),
        ("gcc.exe (Rev3, Built by MSYS2 project) 14.1.0" + GNU, "x86_64-w64-mingw32", "gcc"),
        ("Apple clang version 17.0.0 (clang-1700.0.13.5)", "arm64-apple-darwin24.5.0", "clang"),
        ("Intel(R) oneAPI DPC++/C++ Compiler 2025.0.0", "x86_64-unknown-linux-gnu", "other"),
    ],
)
def test_flags_go_by_what_the_compiler_says_it_is(about, target, family):
    compiler = answering(about, target)
    engine, net = compiler.flags(ENGINE), compiler.flags(NET)
    assert compiler.family == family
    for flags in (engine, net):
        assert flags.index("-fno-fast-math") < flags.index("-ffp-contract=off")
        assert ("-DMS_WIN64=" in flags) == ("mingw" in target)
    assert any(flag.startswith("--param") for flag in engine) == (family == "gcc")
    assert not any("vectorize" in flag for flag in net)


def test_microsofts_compiler_gets_none_of_gccs_flags():
    assert Compiler("msvc", "").flags(ENGINE) == ["/O2", "/fp:precise"]


@pytest.mark.parametrize(
    ("platform", "cure"),
    [("darwin", "xcode-select"), ("win32", "Build Tools"), ("linux", "apt"), ("freebsd", "clang")],
)
def test_each_platform_has_its_own_cure(platform, cure):
    assert cure in compilers.no_compiler("", platform)


def build(tmp_path, **variables):
    """The smallest kernel, in a folder of links to the checkout, which is left as it is."""
    for path in ROOT.iterdir():
        if path.name != "build":
            (tmp_path / path.name).symlink_to(path)
    arguments = [sys.executable, "setup.py", "--quiet", "build_ext", "--only=simkit_bots.kernel"]
    environment = os.environ | {"SIMKIT_ENGINE": ""} | variables
    return subprocess.run(arguments, cwd=tmp_path, env=environment, capture_output=True, text=True)


HIDES_PYTHON = """#!/bin/sh
for word; do shift; case $word in -I*include*) ;; *) set -- "$@" "$word";; esac; done
exec cc "$@"
"""


@needs_cc
@pytest.mark.skipif(sys.platform == "win32", reason="needs links and a shell")
@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"CC": "no-such-compiler"}, "there is no C compiler that works"),
        ({"CC": "sh hides_python"}, "Python's C headers are missing"),
        ({"CFLAGS": "-Dfloor_divide=7"}, "failed on simkit_bots.kernel"),
    ],
)
def test_a_build_that_cannot_compile_fails_and_names_the_cause(variables, cause, tmp_path):
    (tmp_path / "hides_python").write_text(HIDES_PYTHON)
    done = build(tmp_path, **variables)
    assert done.returncode == 1
    assert cause in done.stderr
    assert "SIMKIT_ENGINE" in done.stderr.splitlines()[-1]
    assert "Traceback" not in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
def test_plain_python_needs_no_compiler(tmp_path):
    assert build(tmp_path, CC="no-such-compiler", SIMKIT_ENGINE="python").returncode == 0


def test_an_install_without_its_kernels_plays_nothing(tmp_path):
    unbuilt = shutil.ignore_patterns("*.so", "*.pyd")
    shutil.copytree(ROOT / "simkit", tmp_path / "simkit", ignore=unbuilt)
    environment = os.environ | {"SIMKIT_ENGINE": ""}
    done = subprocess.run(
        command("run", "base"), cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 2
    (message,) = done.stderr.splitlines()
    assert "holds no compiled build (install simkit again" in message
    assert "SIMKIT_ENGINE to python" in message
    assert not (tmp_path / "runs").exists()


def test_every_kernel_runs_in_the_smallest_stack_of_any_platform(tmp_path):
    """That of a thread under musl."""
    if slow_reason():
        pytest.skip(slow_reason())
    script = f"""
        import sys, threading
        from concurrent.futures import ThreadPoolExecutor
        sys.path.append({str(ROOT)!r})
        from tools.checksums import checksums
        import simkit.lab.annotate, simkit.rl.vector
        threading.stack_size(128 * 1024)
        print(len(ThreadPoolExecutor().submit(dict, checksums()).result()))
    """
    assert python(script, tmp_path) == "5\n"
