"""A result through edits, refits, exports and saving."""

import csv
import io

import numpy as np
import pytest

import segviz
from segviz import InputError, samples
from segviz.export import EXPORTS
from segviz.storage.analysis import from_json, to_json
from segviz.topics import METHODS
from segviz.topics.inference.gamma import Layout, bound

TITLE = "Dredging <b>&</b> *more*"


@pytest.fixture(scope="module")
def fitted():
    return segviz.segment(samples.load("lecture"), [12, 45])


@pytest.fixture(scope="module")
def edited(fitted):
    first, second, third = fitted.levels[0][:3]
    result = fitted.join(first).move(second, second + 1).cut(third + 2, level=1)
    return result.rename("2.1", TITLE).annotate("2.1", note="check the date", tags=["budget"])


def named(result):
    (segment,) = (segment for segment in segviz.outline(result) if segment.title == TITLE)
    return segment


def test_levels_from_elsewhere_give_a_whole_result():
    document = samples.load("lecture")
    count = len(document.sentences)
    result = segviz.from_levels(document, [np.array([5, 14, count]), (14, count)])
    assert (result.levels, result.gamma, result.steps) == ([[5, 14, count], [14, count]], None, [])
    segments = segviz.outline(result)
    assert [(s.number, s.parent) for s in segments][:3] == [("1", None), ("1.1", "1"), ("1.2", "1")]
    for segment in segments:
        assert segment.titled_by == "method"
        assert (
            segment.title == "Introduction"
            or segment.title.split()[-1].lower() in segment.text.lower()
        )
        assert document.text[slice(*segment.span)] == segment.text
        assert segment.times == (
            document.times[segment.start][0],
            document.times[segment.end - 1][1],
        )
    assert segviz.explain(result, 5, 0).is_cut
    assert segviz.outline(from_json(to_json(result).encode())) == segments
    assert [len(ends) for ends in segviz.refit(result).levels] == [3, 2]


@pytest.mark.parametrize(
    ("levels", "cause"),
    [
        ([[1, 2]], "ends at sentence 2, and the text has 3"),
        ([[1, 3], [2, 3]], "do not nest"),
        ([1, 3], r"one flat list.*\[\[5, 14, 30\]\]"),
        ([[3]] * 5, "5 levels"),
        ([], "no levels"),
        (None, "no levels"),
        (iter([[3]]), "no levels"),
    ],
)
def test_wrong_levels_are_refused(levels, cause):
    with pytest.raises(InputError, match=cause):
        segviz.from_levels(["A.", "B.", "C."], levels)


def test_gamma_keywords_and_evidence_describe_the_edited_boundaries(fitted):
    gap = fitted.levels[1][0]
    joined = fitted.join(gap)
    layout = Layout.of(joined.tokens, joined.levels)
    assert bound(layout, joined.gamma, joined.alpha) > bound(layout, fitted.gamma, fitted.alpha) + 1
    assert segviz.outline(joined)[0].keywords != segviz.outline(fitted)[0].keywords
    assert not segviz.explain(joined, gap, 0).is_cut
    assert [len(chances) + 1 for chances in joined.probabilities] == list(map(len, joined.levels))
    assert fitted.rename("1", TITLE).gamma is fitted.gamma


@pytest.mark.parametrize("method", [name for name in METHODS if name != "semantic"])
@pytest.mark.parametrize("durations", [[4, 20], [60], [5, 15, 50], [4, 9, 30, 70]])
def test_a_refit_keeps_every_edit(fitted, edited, method, durations):
    first, second, third = fitted.levels[0][:3]
    again = segviz.refit(edited, method=method, durations=durations)
    assert {second + 1, third + 2} <= set(again.levels[0])
    assert {first, second}.isdisjoint(again.levels[0])
    segment = named(again)
    assert (segment.start, segment.tags) == (named(edited).start, ("budget",))
    assert segment.note == "check the date"


def test_a_refit_without_edits_is_a_fresh_fit(fitted):
    fresh = segviz.segment(fitted.document, counts=[9, 3], seed=2)
    assert segviz.refit(fitted, counts=[9, 3], seed=2).levels == fresh.levels


def test_a_name_alone_keeps_its_boundary(fitted):
    again = segviz.refit(fitted.rename("1.2", TITLE), durations=[150, 150])
    assert named(again).start == fitted.levels[0][0]
    assert "kept boundaries allow no fewer than 2" in " ".join(again.notes)


@pytest.mark.parametrize("name", ["outline", "markdown", "html", "chapters", "vtt", "csv", "json"])
def test_every_export_has_the_title(edited, name):
    assert "Dredging" in EXPORTS[name].render(edited)


def test_exports_carry_notes_as_text(edited):
    rows = csv.DictReader(io.StringIO(EXPORTS["csv"].render(edited)))
    (row,) = (row for row in rows if row["number"] == "2.1")
    assert (row["title"], row["note"], row["tags"]) == (TITLE, "check the date", "budget")
    markdown = EXPORTS["markdown"].render(edited)
    assert r"## 2.1 Dredging \<b\>\&\</b\> \*more\*" in markdown
    assert "> check the date  \n> Tags: budget" in markdown
    assert "> check the date" in EXPORTS["outline"].render(edited)


def test_an_edited_result_reopens_whole(edited):
    opened = from_json(to_json(edited).encode())
    assert opened.segmentation == edited.segmentation
    assert np.array_equal(opened.gamma, edited.gamma)
    assert to_json(opened) == to_json(edited)
    assert segviz.refit(opened).levels == segviz.refit(edited).levels


@pytest.mark.parametrize(
    "text",
    [
        '{"a": 1} is an object. It has one key.',
        '{"a": 1}',
        '[{"a": 1}, {"b": 2}] is a list. It has two items.',
        '{"format_version": 1} opens each file. Ours does too.',
        "WEBVTT is a format. Captions use it.",
    ],
)
def test_a_string_is_text(text):
    assert segviz.segment(text).document.text == text


def test_a_joined_boundary_does_not_come_back_a_sentence_away():
    result = segviz.segment(samples.load("lecture"), counts=[4])
    for gap in result.levels[0][:-1]:
        ends = segviz.refit(result.join(gap)).levels[0]
        assert len(ends) == 4
        assert min(abs(end - gap) for end in ends) > 5
