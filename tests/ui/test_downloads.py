import codecs

import pytest

import segviz
from segviz.controller.open_texts import OpenTexts
from segviz.storage.memory import MemoryWorkspace
from segviz.ui.explore import downloads


@pytest.mark.parametrize("name", ["csv", "gamma"])
def test_a_pages_csv_has_a_byte_order_mark_and_the_librarys_has_none(name, tmp_path):
    controller = OpenTexts(MemoryWorkspace()).sample("story")
    segviz.save(controller.result(), tmp_path / "saved.csv", name)
    header = (tmp_path / "saved.csv").read_bytes().splitlines()[0]
    assert header.isascii()
    assert downloads._file(name, controller, None).startswith(codecs.BOM_UTF8 + header)
