import csv
import io
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simkit.core.files.csv_text import to_csv, unguarded


def test_each_type_of_value():
    row = [None, ["a", 2], b"\x00\xff", -3, -0.5, Decimal(-2), 'say "hi", twice']
    assert to_csv("abcdefg", [row]) == 'a,b,c,d,e,f,g\n,a; 2,00ff,-3,-0.5,-2,"say ""hi"", twice"\n'


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1"])
def test_text_that_a_spreadsheet_would_run_is_guarded(text):
    rows = list(csv.reader(io.StringIO(to_csv([text], [[text], [[text, "x"]]]), newline="")))
    assert rows == [["'" + text], ["'" + text], [f"'{text}; x"]]


@settings(derandomize=True, deadline=None)
@given(st.text("'=-a ,\"\r\n\t", max_size=6))
def test_any_text_reads_back(text):
    _, row = csv.reader(io.StringIO(to_csv(["a", "b"], [[text, 1]]), newline=""))
    assert unguarded(row[0]) == text
