"""Each processor's form of the net's arithmetic gives the bits of the Python one."""

import ctypes
import platform
import shutil
import subprocess

import numpy as np
import pytest

from simkit.core.compiling import vectors
from tests.paths import ROOT

SOURCE = """
#include "vectors.h"
void call_sum_rows(SUM_ROWS_ARGUMENTS) {
    sum_rows(total, base, quantized, width, rows, values, count);
}
int call_list_positive(LIST_POSITIVE_ARGUMENTS) {
    return list_positive(source, width, first_row, rows, values);
}
void call_dot(float *found, float *first, float *second, int n) { *found = dot(first, second, n); }
void call_round_weights(short *steps, float *cells, int n) { round_weights(steps, cells, n); }
"""
# A form that this processor lacks falls back to the next.
HIDDEN = {"widest": "none", "avx512": "vnni", "avx2": "avx5", "plain": "avx"}
HIDE = '-D__builtin_cpu_supports(f)=(!__builtin_strstr(f, "{}") && __builtin_cpu_supports(f))'


@pytest.fixture(scope="module", params=HIDDEN)
def compiled(request, tmp_path_factory):
    if not shutil.which("cc") or platform.system() == "Windows":
        pytest.skip("no C compiler")
    library = tmp_path_factory.mktemp("vectors") / "vectors.so"
    flags = ["-O3", "-ffp-contract=off", "-shared", "-fPIC", HIDE.format(HIDDEN[request.param])]
    include = ROOT / "tools"
    command = ["cc", *flags, f"-I{include}", "-o", library, "-x", "c", "-"]
    subprocess.run(command, input=SOURCE, text=True, check=True)
    functions = ctypes.CDLL(library)

    def call(name, *arguments):
        return functions[f"call_{name}"](*(getattr(a, "ctypes", a) for a in arguments))

    return call


def test_rows_add_up_to_what_their_integers_stand_for():
    steps = np.repeat(np.int16([4096, -1024, 12288]), 64)
    total, base = np.zeros(64, np.float32), np.full(64, 10, np.float32)
    vectors.sum_rows(total, base, steps, 64, np.int16([2, 1]), np.int16([256, 1024]), 2)
    assert set(total) == {10 + 3 * 0.5 - 0.25 * 2}


@pytest.mark.parametrize("width", [64, 128, 192, 256])
@pytest.mark.parametrize("largest", [2000, 32767])
def test_rows_are_summed_alike(compiled, width, largest):
    rng = np.random.default_rng(width)
    steps = rng.integers(-largest, largest, 50 * width, np.int16, endpoint=True)
    for count in (0, 1, 2, 3, 40, 41):
        base = rng.normal(size=width).astype(np.float32)
        rows = rng.integers(0, 50, 41, np.int16)
        values = rng.integers(-largest, largest, 41, np.int16, endpoint=True)
        found, wanted = base.copy(), base.copy()
        compiled("sum_rows", found, found, steps, width, rows, values, count)
        vectors.sum_rows(wanted, base, steps, width, rows, values, count)
        assert found.tobytes() == wanted.tobytes()


def test_positive_numbers_are_listed_alike(compiled):
    source = np.random.default_rng(0).normal(size=192).astype(np.float32)
    source[:6] = 0, -0.0, 1e-9, 1.5, 1e12, -1e12
    found, wanted = np.zeros((2, 2, 208), np.int16)
    count = compiled("list_positive", source, 192, 7, *found)
    assert count == vectors.list_positive(source, 192, 7, *wanted) == (source > 0).sum()
    assert found[:, :count].tolist() == wanted[:, :count].tolist()
    assert found[:, :3].tolist() == [[9, 10, 11], [0, 768, 32767]]


def test_every_pattern_of_eight_signs_is_listed(compiled):
    source = np.unpackbits(np.arange(256, dtype=np.uint8)) * np.arange(1, 2049, dtype=np.float32)
    rows, values = np.zeros((2, 2064), np.int16)
    assert compiled("list_positive", source / 512, 2048, 1, rows, values) == 1024
    assert rows[:1024].tolist() == values[:1024].tolist() == source[source > 0].tolist()


@pytest.mark.parametrize("width", [64, 192])
def test_products_are_added_in_one_order(compiled, width):
    found = np.zeros(1, np.float32)
    for first, second in np.random.default_rng(0).normal(size=(20, 2, width)).astype(np.float32):
        compiled("dot", found, first, second, width)
        assert found[0] == vectors.dot(first, second, width) == pytest.approx(first @ second, 1e-3)


def test_weights_are_rounded_alike(compiled):
    cells = np.random.default_rng(0).normal(size=128).astype(np.float32)
    cells[:5] = 1, -0.25, 100, -100, -0.6 / 4096
    found, wanted = np.zeros((2, 128), np.int16)
    compiled("round_weights", found, cells, 128)
    vectors.round_weights(wanted, cells, 128)
    assert found.tolist() == wanted.tolist()
    assert found[:5].tolist() == [4096, -1024, 32767, -32767, -1]
