from collections import Counter

import pytest

from segviz.figures import paragraphs as figures
from segviz.figures.paragraph_play import alternative_data
from segviz.paragraphs import Paragraphs
from segviz.paragraphs.alternatives import overturned
from segviz.paragraphs.candidates import weigh
from segviz.paragraphs.corrected import Corrected
from segviz.paragraphs.explanation import explain_gap
from segviz.paragraphs.truth import hide_breaks
from segviz.readers import read_text

TEXT = "It rained. We left.\n\nIt cleared. A <b>bold</b> bird sang.\n\nWe sat. We ate."


@pytest.fixture(scope="module")
def truth():
    return hide_breaks(read_text(TEXT, "en"))


def test_hits_false_breaks_and_misses_are_marked_in_words(truth):
    marks = figures.reader_marks(Paragraphs(truth.document, [2, 3, 6]), truth)
    assert [(mark.gap, mark.kind, mark.label) for mark in marks] == [
        (2, "break", "✓"),
        (3, "break", "✕ false"),
        (4, "badge", "¶ missed"),
    ]


@pytest.mark.parametrize(
    "given",
    [
        "- Who is there?\n\n- Only the baker.\n\n- Come in, then.",
        "1. Buy flour.\n2. Heat the oven.\n3. Wait.",
        "# Later\n\n```\nbake(bread)\n```",
    ],
)
def test_the_marks_and_the_score_leave_out_the_same_gaps(given):
    text = f"{TEXT}\n\n{given}\n\nNight fell. We slept."
    truth = hide_breaks(read_text(text, "en"), keep_blocks=True)
    candidates = weigh(truth.document)
    assert truth.breaks & candidates.forced
    for offset, expected in [(-50, (0, 0, 2)), (50, (2, 4, 0))]:
        found = Paragraphs(truth.document, candidates.ends(offset))
        marks = Counter(mark.label for mark in figures.reader_marks(found, truth))
        tally = truth.tally(found.ends)
        assert (marks["✓"], marks["✕ false"], marks["¶ missed"]) == expected
        assert (tally.hits, tally.false, tally.missed) == expected


def test_a_text_whose_breaks_are_all_given_has_no_score(truth):
    listed = "It rained. We left.\n\n- Who is there?\n\n- Only the baker.\n\nWe sat. We ate."
    assert not hide_breaks(read_text(listed, "en"), keep_blocks=True).can_score
    assert truth.can_score


def test_every_gap_has_one_point_and_its_text_is_inert(truth):
    candidates = weigh(truth.document)
    found = Paragraphs(truth.document, candidates.ends(0))
    points = figures.margin_figure(found, candidates.margins(0), truth, None).data[1:]
    assert sorted(gap for trace in points for gap in trace.x) == [1, 2, 3, 4, 5]
    assert not any("<b>" in text for trace in points for text in trace.text)


def test_the_bars_of_the_reasons_add_up_to_the_margin(truth):
    candidates = weigh(truth.document)
    bars = figures.reasons_figure(explain_gap(candidates, 0.5, 2)).data[0]
    assert sum(bars.x) == pytest.approx(candidates.margins(0.5)[2])
    assert dict(zip(bars.y, bars.x, strict=True))["Your settings"] == 0.5


def test_the_costs_on_show_add_up_by_feature_and_by_theme(truth):
    candidates = weigh(truth.document)
    themes = alternative_data(overturned(candidates, 0.5, 2))["themes"]
    for _, change, features in themes:
        assert sum(part for _, part in features) == pytest.approx(change)
    assert any(name.endswith(" more") for *_, features in themes for name, _ in features)
    total = sum(change for _, change, _ in themes)
    assert total == pytest.approx(-abs(candidates.margins(0.5)[2]))


def test_lengths_are_counted_in_their_ranges():
    bars = figures.lengths_figure({"model": [1, 2, 9, 50]}).data[0]
    assert {x: y for x, y in zip(bars.x, bars.y, strict=True) if y} == {"1": 2, "6–7": 1, "26+": 1}


@pytest.mark.parametrize("second_end", [".", ""])
def test_the_marks_are_the_corrected_breaks_even_inside_a_sentence_of_the_model_s(second_end):
    document = read_text(TEXT.replace("left.", f"left{second_end}"), "en")
    truth = hide_breaks(document, keep_blocks=True)
    count = len(truth.document.sentences)
    assert (len(document.sentences), count) == (6, 6 if second_end else 5)
    found, own = Paragraphs(truth.document, [1, count - 2, count]), Paragraphs(document, [2, 4, 6])
    corrected = Corrected.of(found, own)
    assert corrected.paragraphs.to_text() == own.to_text()
    assert corrected.paragraphs.document.text == truth.document.text
    marks = figures.reader_marks(found, truth, corrected)
    assert [(mark.gap, mark.kind, mark.label) for mark in marks] == [
        (1, "badge", "✎ joined"),
        (2, "break", "✎ cut"),
        (4, "break", "✓"),
    ]
    assert figures.outcomes(found, truth, corrected)[1] == "corrected: no break"
