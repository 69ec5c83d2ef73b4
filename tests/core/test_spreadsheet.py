import csv
import io

import pytest

from segviz.core.spreadsheet import to_csv


def read_back(text):
    return list(csv.reader(io.StringIO(text, newline="")))


@pytest.mark.parametrize("formula", ["=1+1", "+1", "-x", "@SUM(A1)", "\t=1+1", " =1+1"])
def test_a_formula_gets_an_apostrophe(formula):
    assert read_back(to_csv([formula], [[formula]])) == [["'" + formula]] * 2


def test_numbers_and_plain_text_are_left_alone():
    rows = [[-0.5, None, 'a, "b"\nc 🙂']]
    assert read_back(to_csv("xyz", rows))[1] == ["-0.5", "", 'a, "b"\nc 🙂']


def test_a_carriage_return_cannot_start_a_row():
    assert read_back(to_csv(["x"], [["a\r=1+1"]])) == [["x"], ["a\n=1+1"]]
