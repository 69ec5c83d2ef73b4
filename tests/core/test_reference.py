import pytest

from segviz import samples
from segviz.core import edits
from segviz.core.reference import reference_of, with_reference
from segviz.readers import read_text
from segviz.readers.prose.markers import write_markers

TEXT = "========,1,Sea\nA.\nB.\n========,2,Tides\nC.\nD.\n========,1,Land\nE.\nF.\n"


def titles_after(edit, *arguments):
    document = read_text(TEXT)
    document = with_reference(document, edit(reference_of(document), *arguments))
    assert read_text(write_markers(document, document.reference)).reference == document.reference
    return [(heading.sentence, heading.depth, heading.title) for heading in document.headings]


def test_titles_follow_their_boundaries():
    assert titles_after(edits.move, 4, 5)[-1] == (5, 1, "Land")
    assert titles_after(edits.set_level, 2, 1)[1] == (2, 1, "Tides")
    assert titles_after(edits.set_level, 4, 0)[-1] == (4, 2, "Land")
    assert titles_after(edits.with_level_count, 3, 1) == [
        (0, 1, "Sea"),
        (2, 2, "Tides"),
        (4, 1, "Land"),
    ]


@pytest.mark.parametrize("name", samples.SAMPLES)
def test_a_reference_comes_back_as_it_was(name):
    document = samples.load(name)
    if document.reference:
        assert with_reference(document, reference_of(document)) == document
    else:
        assert reference_of(document).levels == [[len(document.sentences)]]


def test_the_texts_own_title_names_no_section():
    document = read_text("# Book\n\n## Sea\n\nShips sail.\n\n## Land\n\nCarts roll.\n")
    assert [section.title for section in reference_of(document).rows[0]] == ["Sea", "Land"]
