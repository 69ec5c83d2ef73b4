"""The chapter list is ready to paste."""

from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import segviz
from segviz.cli import main
from segviz.core import edits
from segviz.core.document import Document, Heading
from segviz.core.reference import reference_of
from segviz.export.formats import exported
from segviz.readers import as_document

NAMES = ["Hive", "Honey", "Market", "Winter", "Flowers", "Smoke"]


def talk(*edges):
    """A chapter of one word between each two times."""
    words = as_document([f"{name}." for name in NAMES[: len(edges) - 1]], "en")
    document = Document(words.text, words.sentences, times=list(pairwise(edges)))
    return segviz.from_levels(document, [list(range(1, len(edges)))])


@pytest.mark.parametrize(
    ("first", "second", "note"),
    [
        (4, "01:04", None),
        (95, "02:35", "keep their times"),
        (3604, "01:04", "editor's clock"),
        (50525, "01:00", "time of day"),
    ],
)
def test_the_list_starts_at_zero(first, second, note):
    text, notes = exported(talk(*range(first, first + 240, 60)), "chapters")
    assert text.splitlines()[:2] == ["00:00 - Hive", f"{second} - Honey"]
    assert [note in each for each in notes] == ([True] if note else [])


def test_a_short_chapter_gives_way_unless_a_person_named_it():
    result = talk(0, 60, 67, 120, 180, 185)
    text, (note,) = exported(result, "chapters")
    assert text == "00:00 - Hive\n01:00 - Market\n02:00 - Winter\n"
    assert "“Honey”, “Flowers”" in note
    assert "01:00 - Mine\n" in exported(result.rename("2", "Mine"), "chapters")[0]


@pytest.fixture
def nested():
    return segviz.from_levels(talk(0, 20, 40, 60, 80).document, [[1, 2, 3, 4], [2, 4]])


def titles(result, level=0):
    """Every chapter format must have the same."""
    listed = [line[8:] for line in exported(result, "chapters", level)[0].splitlines()]
    assert exported(result, "vtt", level)[0].splitlines()[3::3] == listed
    return listed


def test_a_title_typed_at_any_level_names_the_chapter_that_starts_there(nested):
    assert titles(nested.rename("2", "Selling")) == ["Hive", "Honey", "Selling", "Winter"]
    assert titles(nested.rename("2.1", "Stalls"), level=1)[1] == "Stalls"
    assert "Frost" not in titles(nested.rename("2.2", "Frost"), level=1)
    both = nested.rename("2", "Selling").rename("2.1", "Stalls")
    assert (titles(both)[2], titles(both, level=1)[1]) == ("Stalls", "Selling")


def test_a_promoted_chapter_keeps_its_title(nested):
    promoted = edits.set_level(nested.rename("1.2", "Jars").segmentation, 1, 1)
    assert titles(replace(nested, segmentation=promoted)) == ["Hive", "Jars", "Market", "Winter"]


def test_a_persons_title_comes_before_the_files_and_that_before_an_automatic_one(nested):
    headings = (Heading(0, 1, "Spring"), Heading(2, 1, "Autumn"), Heading(2, 2, "Fairs"))
    document = replace(nested.document, headings=headings, reference=nested.levels)
    result = replace(nested, segmentation=reference_of(document))
    assert titles(result) == ["Spring", "Honey", "Fairs", "Winter"]
    assert titles(result.rename("2", "Selling"))[2] == "Selling"


@given(st.lists(st.floats(0, 59), min_size=2, max_size=7))
def test_no_chapter_is_under_ten_seconds_in_any_order_of_times(edges):
    lines = exported(talk(*edges), "chapters")[0].splitlines()
    starts = [int(line[3:5]) for line in lines]
    assert starts[0] == 0
    assert all(b - a >= 10 for a, b in pairwise(starts))
    assert len(starts) == 1 or max(edges[1:]) - starts[-1] >= 10


def test_the_person_chooses_the_level(tmp_path, capsys):
    result = segviz.from_levels(talk(0, 20, 40, 60, 80).document, [[1, 2, 3, 4], [3, 4]])
    result, file = result.rename("1", "Bees"), tmp_path / "list.txt"
    assert segviz.save(result, file, "chapters") == []
    (note,) = segviz.save(result, file, "chapters", level=1)
    assert file.read_text() == "00:00 - Bees\n01:00 - Winter\n"
    assert "only 2 chapters" in note
    assert exported(result, "vtt", 1)[0].count("-->") == 2
    for name, level in (("chapters", 2), ("outline", 0)):
        with pytest.raises(segviz.InputError, match="level"):
            segviz.save(result, file, name, level)

    segviz.save(result, tmp_path / "talk.json")
    command = ["segment", str(tmp_path / "talk.json"), "--format", "chapters", "--chapter-level"]
    for level in ("topic", "2"):
        assert main([*command, level]) == 0
        out, err = capsys.readouterr()
        assert out == file.read_text() and note in err
    assert main([*command, "part"]) == 2
    assert "subtopic (1), topic (2)" in capsys.readouterr().err
