"""Each processor's form of the net's arithmetic gives the bits of the Python one."""

import ctypes
import platform
import shutil
import subprocess

import numpy as np
import pytest

from simkit.core.compiling import vectors
from tests.paths import ROOT
from tools.compilers import Compiler

SIGNATURES = {
    "void clear_units": "short *a, int b",
    "void add_units": "short *a, short *b, short *c, int d",
    "void sum_rows": "short *a, short *b, short *c, int d, short *e, short *f, int g",
    "void pool": "short *a, short *b, int c, short *d, int e",
    "int dot_rectified": "short *a, short *b, int c",
    "int dot_integers": "short *a, short *b, int c",
    "int list_positive": "short *a, int b, int c, short *d, short *e",
    "void fill_zero": "float *a, int b",
    "void add_scaled": "float *a, float *b, float c, int d",
    "void add_rectified": "float *a, short *b, float c, int d",
    "void gate": "float *a, short *b, short *c, float *d, int e",
    "float dot": "float *a, float *b, int c",
    "void round_weights": "short *a, float *b, int c",
    "void add_to_rows": "float *a, float *b, int c, short *d, short *e, int f",
}
RESULTS = {"void": None, "int": ctypes.c_int, "float": ctypes.c_float}
NARROW = """
int narrow_to(int bits) {
    prepare_vectors();
#ifdef AVX2
    if (bits > vector_bits) return 0;
    vector_bits = bits;
    return 1;
#else
    return bits == 0;
#endif
}
"""


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    if not shutil.which("cc") or platform.system() == "Windows":
        pytest.skip("no C compiler")
    source = '#include "vectors.h"\n' + NARROW
    for head, arguments in SIGNATURES.items():
        (result, name), names = head.split(), ", ".join(a[-1] for a in arguments.split(","))
        source += f"{result} call_{name}({arguments}) {{ return {name}({names}); }}\n"
    path = tmp_path_factory.mktemp("vectors") / "vectors.so"
    flags = Compiler.of(["cc"]).flags("simkit_bots.expert.kernel")
    flags += ["-shared", "-fPIC", f"-I{ROOT / 'tools'}"]
    subprocess.run(["cc", *flags, "-o", path, "-x", "c", "-"], input=source, text=True, check=True)
    functions = ctypes.CDLL(path)
    for result, name in map(str.split, SIGNATURES):
        getattr(functions, f"call_{name}").restype = RESULTS[result]
    return functions


@pytest.fixture(params=[0, 256, 512], ids=["first", "avx2", "avx512"])
def compiled(request, library):
    """The first form is plain C, or on ARM, NEON."""
    if not library.narrow_to(request.param):
        pytest.skip("this processor lacks those instructions")

    def call(name, *arguments):
        floats = (ctypes.c_float(a) if isinstance(a, float) else a for a in arguments)
        return getattr(library, f"call_{name}")(*(getattr(a, "ctypes", a) for a in floats))

    return call


def arguments_for(name, width, largest, count):
    rng = np.random.default_rng([width, count])

    def shorts(size=width):
        return rng.integers(-largest, largest, size, np.int16, endpoint=True)

    def floats(size=width):
        return rng.normal(0, largest / 4000, size).astype(np.float32)

    rows, units = rng.integers(0, 50, 41, np.int16), shorts()
    return {
        "clear_units": [units, width],
        "add_units": [units, shorts(), shorts(), width],
        "sum_rows": [units, shorts(), shorts(50 * width), width, rows, shorts(41), count],
        "pool": [units, abs(shorts()), 32767 // (1 + count), abs(shorts()), width],
        "dot_rectified": [units, shorts(), width],
        "dot_integers": [units, shorts(), width],
        "list_positive": [units, width, count, *np.zeros((2, width + 8), np.int16)],
        "fill_zero": [floats(), width],
        "add_scaled": [floats(), floats(), 0.3, width],
        "add_rectified": [floats(), units, 0.3, width],
        "gate": [floats(), units, np.maximum(units, shorts()), floats(), width],
        "dot": [floats(), floats(), width],
        "round_weights": [units, floats(), width],
        "add_to_rows": [floats(), floats(50 * width), width, rows, shorts(41), count],
    }[name]


@pytest.mark.parametrize("function", vectors.PRIMITIVES, ids=lambda function: function.__name__)
def test_the_c_form_gives_the_same_bits(compiled, function):
    name = function.__name__
    for width in range(64, 513, 64):
        for largest, count in [(2000, 0), (2000, 1), (300, 40), (32767, 41)]:
            found, wanted = (arguments_for(name, width, largest, count) for _ in range(2))
            result = compiled(name, *found)
            assert result == function(*wanted)
            end = result if name == "list_positive" else None
            for one, other in zip(found, wanted, strict=True):
                assert np.atleast_1d(one)[:end].tobytes() == np.atleast_1d(other)[:end].tobytes()


def test_rows_add_up_to_what_their_integers_stand_for():
    weights = np.repeat(np.int16([1, -0.25, 3] * np.array(vectors.WEIGHT_ONE)), 64)
    total, base = np.zeros(64, np.int16), np.full(64, 10 * vectors.UNIT_ONE, np.int16)
    values = np.int16([0.5, 2] * np.array(vectors.INPUT_ONE))
    vectors.sum_rows(total, base, weights, 64, np.int16([2, 1]), values, 2)
    assert set(total / vectors.UNIT_ONE) == {10 + 3 * 0.5 - 0.25 * 2}


def test_a_unit_is_listed_if_it_is_over_a_sixteenth_and_counts_for_at_most_8(compiled):
    units, (rows, values) = np.zeros(64, np.int16), np.zeros((2, 72), np.int16)
    units[:5] = -32768, 32, 33, 768, 32767
    assert compiled("list_positive", units, 64, 7, rows, values) == 3
    assert rows[:3].tolist() == [9, 10, 11]
    assert values[:3] / vectors.INPUT_ONE == pytest.approx([33 / 512, 1.5, 8], rel=1e-3)


def test_every_pattern_of_eight_units_is_listed(compiled):
    units = np.unpackbits(np.arange(256, dtype=np.uint8)) * np.arange(100, 2148, dtype=np.int16)
    rows, values = np.zeros((2, 2056), np.int16)
    assert compiled("list_positive", units, 2048, 100, rows, values) == 1024
    assert rows[:1024].tolist() == (values[:1024] // 8).tolist() == units[units > 0].tolist()


def test_a_dot_product_is_numpys():
    first, second = np.random.default_rng(0).normal(size=(2, 192)).astype(np.float32)
    assert vectors.dot(first, second, 192) == pytest.approx(first @ second, 1e-3)


def test_weights_round_to_the_nearest_step_within_8():
    cells, found = np.zeros(64, np.float32), np.zeros(64, np.int16)
    cells[:5] = 1, -0.25, 100, -100, -0.6 / 4096
    vectors.round_weights(found, cells, 64)
    assert found[:5].tolist() == [4096, -1024, 32767, -32767, -1]
