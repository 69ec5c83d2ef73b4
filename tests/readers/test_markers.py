import pytest
from hypothesis import given
from hypothesis import strategies as st

from segviz.errors import InputError
from segviz.readers import as_document, read_text
from segviz.readers.prose.markers import write_markers

WIKI = """========,1,
Lead. Still the lead
========,1,Life, and work
========,2,Youth
Born.
========,2,Age
Died.
"""


def test_levels_run_finest_first_and_leave_no_trace():
    document = read_text(WIKI)
    assert document.sentence_texts() == ["Lead. Still the lead", "Born.", "Died."]
    assert document.reference == [[1, 2, 3], [1, 3]]
    assert [heading.title for heading in document.headings] == [
        "",
        "Life, and work",
        "Youth",
        "Age",
    ]
    assert document.text == "Lead. Still the lead\nBorn.\nDied."
    assert document.paragraphs is None


@pytest.mark.parametrize(
    "text",
    [
        "==========\nOne .\nTwo .\n==========\nThree .\n==========\n",
        "One .\nTwo .\n==========\nThree .",
        "==========\n\nOne .\nTwo .\n\n==========\n\nThree .",
    ],
)
def test_choi_lines(text):
    document = read_text(text)
    assert (document.text, document.reference) == ("One .\nTwo .\nThree .", [[2, 3]])


def test_ten_equals_signs_under_a_title_are_markdown():
    assert read_text("Ten letter\n==========\n\nOne. Two.").format == "markdown"


def test_a_ruled_line_in_prose_is_no_marker():
    document = read_text("Notes follow. Read them.\n\n==========\n\nFirst comes this. Then that.")
    assert (document.format, document.sentence_texts()[-1]) == ("text", "Then that.")


def test_titles_survive_writing():
    document = read_text(WIKI)
    assert write_markers(document, document.reference) == WIKI.replace(",\n", ",\n========,2,\n", 1)


AWKWARD = st.sampled_from(["==========", "========,1,x", "\\========,", "# a", "WEBVTT", "a\n\nb"])
LINES = st.text(st.characters(categories=["L", "N", "P", "S", "Zs"])).filter(str.strip)


@given(st.lists(st.tuples(AWKWARD | LINES, st.integers(0, 3)), min_size=1), st.integers(1, 3))
def test_what_is_written_reads_back(rows, level_count):
    sentences = [sentence for sentence, _ in rows]
    inner = list(enumerate(rows[:-1], 1))
    levels = [
        [end for end, (_, height) in inner if height > level] + [len(rows)]
        for level in range(level_count)
    ]
    document = read_text(write_markers(as_document(sentences, "en"), levels), "en")
    assert document.reference == levels
    assert [s.split() for s in document.sentence_texts()] == [s.split() for s in sentences]


@pytest.mark.parametrize("levels", [[], [[2]], [[1, 3], [2, 3]], [[3, 4]]])
def test_levels_that_do_not_fit_are_refused(levels):
    with pytest.raises(InputError, match=r"no levels|the text has 3|do not nest"):
        write_markers(read_text(WIKI), levels)
