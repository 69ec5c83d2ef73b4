"""A PDF's pages stay with its sections, through corrections, saving and the exports."""

import csv
import io
import json
from pathlib import Path

import pytest

import segviz
from segviz.errors import InputError
from segviz.export.formats import EXPORTS
from segviz.figures.reading import text_data
from segviz.readers import read_bytes
from segviz.text.rewording import reworded

INPUTS = Path(__file__).parents[1] / "inputs" / "pdf"


@pytest.fixture(scope="module")
def result():
    return segviz.segment(segviz.read(INPUTS / "04_bookmarks_not_on_page.pdf"), keep_headings=True)


def pages(result):
    return [each.pages for each in segviz.outline(result) if each.parent is None]


def test_a_sentence_may_run_over_a_page():
    document = segviz.read(INPUTS / "03_footnote_in_sentence.pdf")
    assert document.pages == [(1, 1)] * 9 + [(1, 2)] + [(2, 2)] * 5
    assert text_data(document).pages == document.pages
    assert reworded(document, 9, "They wait. So do carts.").new.pages[9:12] == [
        (1, 2),
        (1, 2),
        (2, 2),
    ]
    assert reworded(document, 9, "").new.pages == [(1, 1)] * 9 + [(2, 2)] * 5


def test_pages_are_saved_and_checked(result, tmp_path):
    segviz.save(result, tmp_path / "a.json")
    assert pages(segviz.load(tmp_path / "a.json")) == pages(result) == [(1, 1), (2, 2), (3, 3)]
    saved = json.loads(EXPORTS["json"].render(result))
    saved["document"]["pages"].pop()
    with pytest.raises(InputError, match="pages are not one per sentence"):
        read_bytes(json.dumps(saved).encode())


def test_a_revision_in_plain_text_keeps_the_pages(result):
    sentences = result.document.sentence_texts()
    sentences[6:7] = ["A storm once carried off the middle arch.", "Nobody was hurt."]
    assert pages(segviz.revise(result, sentences)) == pages(result)


def test_exports_name_the_pages(result):
    for name in ("outline", "summary"):
        assert "The bridge  (p. 2; sentences 6-10)" in EXPORTS[name].render(result)
    assert "The bridge (p. 2)\n" in EXPORTS["markdown"].render(result)
    last = list(csv.DictReader(io.StringIO(EXPORTS["csv"].render(result))))[-1]
    assert (last["first_page"], last["last_page"]) == ("3", "3")


def test_other_texts_have_none(result):
    plain = segviz.segment(result.document.text)
    assert set(pages(plain)) == {None}
    assert "first_page" not in EXPORTS["csv"].render(plain)
    assert "pages" not in json.loads(EXPORTS["json"].render(plain))["document"]
