import codecs

import pytest

import segviz
from segviz import samples
from segviz.ui.explore import downloads


@pytest.mark.parametrize("name", ["csv", "gamma"])
def test_a_pages_csv_has_a_byte_order_mark_and_the_librarys_has_none(name, tmp_path):
    result = segviz.segment(samples.load("article").passage(0, 12), [4])
    segviz.save(result, tmp_path / "saved.csv", name)
    header = (tmp_path / "saved.csv").read_bytes().splitlines()[0]
    assert header.isascii()
    assert downloads._file(name, None, result, None).startswith(codecs.BOM_UTF8 + header)
