from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from segviz import InputError
from segviz.core import edits
from segviz.core.levels import check_levels
from segviz.core.segmentation import Segmentation

BASE = Segmentation.of([[5, 14, 22, 30], [14, 30]])


def writing(segmentation):
    return {
        number: (section.title, section.note, section.tags)
        for numbers, row in zip(segmentation.numbers, segmentation.rows, strict=True)
        for number, section in zip(numbers, row, strict=True)
        if section.has_writing
    }


def test_a_cut_brings_the_finer_ones_and_a_join_takes_the_coarser():
    assert edits.cut(BASE, 9, 1).levels == [[5, 9, 14, 22, 30], [9, 14, 30]]
    assert edits.join(BASE, 14).levels == [[5, 22, 30], [30]]
    assert edits.join(BASE, 14, 1).levels == [[5, 14, 22, 30], [30]]
    assert edits.move(BASE, 14, 21).levels == [[5, 21, 22, 30], [21, 30]]
    assert BASE.levels == [[5, 14, 22, 30], [14, 30]]


def test_a_section_goes_with_the_boundary_that_opens_it():
    named = edits.rename(BASE, "2.1", " Dredging\nthe port ")
    assert writing(edits.cut(named, 18)) == {"2.1": ("Dredging the port", "", ())}
    assert list(writing(edits.cut(named, 2, 1))) == ["3.1"]
    moved = edits.move(named, 14, 7)
    assert moved.section_at(0, 7).id == BASE.section_at(0, 14).id
    assert writing(edits.rename(named, "2.1", "")) == {}


def test_a_join_keeps_all_that_was_written():
    first = edits.annotate(edits.rename(BASE, "1.1", "Quays"), "1.1", "old", ["port"])
    both = edits.annotate(edits.rename(first, "1.2", "Cranes"), "1.2", "new", ["port", "steel"])
    assert writing(edits.join(both, 5)) == {
        "1.1": ("Quays", "old\nJoined with “Cranes”.\nnew", ("port", "steel"))
    }
    assert writing(edits.join(edits.rename(BASE, "1.2", "Cranes"), 5))["1.1"][0] == "Cranes"


def test_annotate_leaves_what_is_not_given():
    noted = edits.annotate(edits.annotate(BASE, "2", note="check"), "2", tags=["a", "a", " "])
    assert writing(noted) == {"2": ("", "check", ("a",))}


def test_a_title_goes_up_and_down_with_its_boundary():
    promoted = edits.set_level(edits.rename(BASE, "1.2", "Cranes"), 5, 1)
    assert writing(promoted) == {"2": ("Cranes", "", ())}
    assert writing(edits.set_level(promoted, 5, 0)) == {"1.2": ("Cranes", "", ())}


def test_a_cut_lifts_a_join_only_as_far_as_its_level():
    assert edits.cut(edits.join(BASE, 14), 14).joined == ((14, 1),)
    assert edits.cut(edits.join(BASE, 14), 14, 1).joined == ()


def test_a_move_lifts_a_join_at_its_target_and_leaves_one_where_it_was():
    assert edits.move(edits.join(BASE, 22), 14, 22).joined == ((14, 0),)
    assert edits.move(edits.move(BASE, 14, 17), 17, 14).joined == ((17, 0),)


def test_a_demoted_boundary_stays_demoted_when_it_moves():
    assert edits.move(edits.join(BASE, 14, 1), 14, 17).joined == ((14, 0), (17, 1))


def test_release_frees_boundaries_and_keeps_writing():
    released = edits.release(edits.rename(edits.join(edits.cut(BASE, 9), 22), "1.2", "Cranes"))
    assert [section.start for row in released.rows for section in row if section.is_kept] == [5]
    assert released.joined == ()


@pytest.mark.parametrize(
    ("edit", "arguments", "cause"),
    [
        (edits.cut, (0,), "no gap 0.* 1 to 29"),
        (edits.cut, (30,), "no gap 30"),
        (edits.cut, (2.5,), "no gap 2.5"),
        (edits.cut, (True,), "no gap True"),
        (edits.cut, (3, 2), "no level 2"),
        (edits.join, (6,), "Gap 6 has no boundary at level 0.* 5"),
        (edits.join, (5, 1), "no boundary at level 1.* 14"),
        (edits.move, (14, 22), "leave section 2.1 with no sentences.* sections 1.2 and 2.1"),
        (edits.move, (14, 5), "leave section 1.2 with no sentences"),
        (edits.move, (13, 12), "no boundary"),
        (edits.rename, ("3", "x"), "no section '3'.*'2.2'"),
        (edits.rename, (2.1, "x"), "as a string"),
        (edits.rename, ("1", None), "Give a string"),
        (edits.annotate, ("1", None, "budget"), "tags are 'budget'.* list"),
    ],
)
def test_an_impossible_edit_names_its_cause(edit, arguments, cause):
    with pytest.raises(InputError, match=cause):
        edit(BASE, *arguments)


gaps, levels = st.sampled_from([3, 5, 9, 14, 22, 25]), st.integers(0, 2)
any_edit = st.one_of(
    st.tuples(st.sampled_from([edits.cut, edits.join, edits.set_level]), gaps, levels),
    st.tuples(st.just(edits.move), gaps, gaps),
    st.tuples(st.just(edits.with_level_count), st.integers(1, 4)),
    st.tuples(st.just(edits.release)),
)


@given(st.lists(any_edit, max_size=12))
def test_any_edits_nest_and_lose_no_writing(steps):
    segmentation = BASE
    numbers = [number for row in BASE.numbers for number in row]
    for number in numbers:
        segmentation = edits.rename(segmentation, number, f"<title {number}>")
        segmentation = edits.annotate(segmentation, number, f"<note {number}>", [f"<tag {number}>"])
    for edit, *arguments in steps:
        with suppress(InputError):
            segmentation = edit(segmentation, *arguments)
    check_levels(segmentation.levels, sentence_count=30)
    ids = [section.id for row in segmentation.rows for section in row]
    assert len(ids) == len(set(ids))
    assert all(segmentation.height(gap) <= level for gap, level in segmentation.joined)
    written = str(writing(segmentation))
    assert all(f"<{kind} {n}>" in written for kind in ("title", "note", "tag") for n in numbers)
