"""The build step is loud about what it cannot type, and a stale build is noticed."""

import ctypes
import importlib
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import simkit
import tools
from simkit.core.compiling.engine import slow_reason
from tools.translate import TranslationError, Unit

HEAD = """from typing import Annotated
from simkit.core.compiling.native import *
TABLE = [1]
HALF = 0.5
"""
RECORD = "class R(Record):\n x: Real\n key: Key\n cells: Annotated[list[int], 4]\n"


@pytest.fixture
def translate(tmp_path, monkeypatch):
    def source_of(text):
        name = f"kernel_{tmp_path.name}"
        (tmp_path / f"{name}.py").write_text(HEAD + RECORD + text)
        monkeypatch.syspath_prepend(tmp_path)
        unit = Unit([])
        unit.function(importlib.import_module(name).f)
        return unit.functions[-1]

    return source_of


def test_only_a_tracing_build_calls_a_traced_function(translate):
    source = translate("@traced\ndef log(r: R) -> None:\n r.key = 1\ndef f(r: R) -> None:\n log(r)")
    assert source.splitlines()[1:] == ["    pass"]


def test_a_variable_takes_the_type_of_its_first_value(translate):
    body = " a = r.cells[0]\n b = r.key + 1\n c = a / 2\n d = r.x\n e = d > HALF\n g = a * HALF"
    source = translate(f"def f(r: R) -> None:\n{body}")
    declared = [
        "long long a",
        "unsigned long long b",
        "double c",
        "double d",
        "long long e",
        "double g",
    ]
    assert [line.strip() for line in source.splitlines()[1:7]] == [f"cdef {d}" for d in declared]
    assert "d = (<double>r.x)" in source


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("def f(a) -> int:\n return a", r"f\(a\): needs an int"),
        ("def f(a: int):\n return a", "f: needs an int"),
        ("def f() -> int:\n return TABLE[0]", "TABLE has no C equivalent"),
        ("def f() -> int:\n return 'a'", "'a' is not a number"),
        ("def f() -> None:\n a: int = 1", "takes its type from its first value"),
    ],
)
def test_what_has_no_c_form_is_refused_with_its_place(text, message, translate):
    with pytest.raises(TranslationError, match=message):
        translate(text)


@pytest.mark.parametrize(
    ("quotient", "quick"),
    [
        ("a // 100", True),
        ("a // (10 * 10)", True),
        ("a // -100", False),
        ("a // r.cells[0]", False),
        ("r.key // 100", False),
        ("r.x // 100", False),
    ],
)
def test_only_an_integer_over_a_positive_constant_takes_the_quick_division(
    quotient, quick, translate
):
    source = translate(f"def f(r: R, a: int) -> None:\n b = {quotient}")
    assert ("floor_divide(a, 100)" if quick else "//") in source
    assert ("//" in source) != quick


@pytest.mark.parametrize(
    ("condition", "branchless"),
    [
        ("a > 0 and r.key == 1", True),
        ("r.cells[a] > 0 or not flag", True),
        ("flag and (a < 0 or a > 9)", True),
        ("a < 4 and r.cells[a] > 0", False),
        ("a != 0 and 7 % a == 0", False),
        ("a > 0 and whole(r.x) > 0", False),
        ("r is not None and r.key > 0", False),
        ("a or r.key", False),
    ],
)
def test_only_harmless_conditions_lose_their_short_circuit(condition, branchless, translate):
    source = translate(f"def f(r: R, a: int, flag: bool) -> None:\n b = {condition}")
    assert (" and " not in source and " or " not in source) == branchless


@pytest.mark.parametrize(
    ("statement", "branchless"),
    [
        ("if r.cells[0]: a += 2", True),
        ("if a > 1: a |= a + 1", True),
        ("if a < 4: a += r.cells[a]", False),
        ("if a > 1: r.cells[a] += 1", False),
        ("if a > 1: x += 1", False),
        ("if a > 1: a *= 2", False),
        ("if a > 1: a += 1\n else: a += 2", False),
    ],
)
def test_only_a_harmless_addition_loses_its_if(statement, branchless, translate):
    source = translate(f"def f(r: R, a: int, x: float) -> None:\n {statement}")
    assert ("\n    if " not in source) == branchless


def test_the_quick_division_rounds_down_as_python_does(tmp_path):
    if not (compiler := shutil.which("cc")):
        pytest.skip("no C compiler")
    wrapper = '#include "basics.h"\nlong long f(long long a, long long b) '
    (tmp_path / "f.c").write_text(wrapper + "{ return floor_divide(a, b); }")
    flags = ["-shared", "-fPIC", "-O2", f"-I{Path(tools.__file__).parent}"]
    subprocess.run([compiler, *flags, "f.c", "-o", "f.so"], cwd=tmp_path, check=True)
    divide = ctypes.CDLL(str(tmp_path / "f.so")).f
    divide.argtypes, divide.restype = [ctypes.c_longlong] * 2, ctypes.c_longlong
    for number in [*range(-201, 202), -(2**63), 2**63 - 1]:
        for divisor in (1, 2, 3, 100):
            assert divide(number, divisor) == number // divisor


def test_an_edit_after_the_build_is_reported_and_takes_effect(tmp_path):
    if slow_reason():
        pytest.skip(f"no compiled engine to go stale: {slow_reason()}")
    shutil.copytree(Path(simkit.__file__).parent, tmp_path / "simkit")
    keys = tmp_path / "simkit/core/kernel/keys.py"
    keys.write_text(keys.read_text().replace("return bits ^ (bits >> 31)", "return 7"))
    code = "from simkit.core.compiling import engine; from simkit.core.kernel import keys\n"
    code += "print(keys.derive(1, 2), engine.slow_reason())"
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stdout.startswith("7 keys.py changed after the last build")
