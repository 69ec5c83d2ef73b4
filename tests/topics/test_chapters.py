"""Chapters that already exist become the outline, and come out again as they went in."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import segviz
from segviz import samples
from segviz.cli import main
from segviz.export.formats import exported
from segviz.readers import as_document
from segviz.readers.chapters import Chapter, parse_chapters

FORMATS = ["chapters", "vtt", "podcast", "podlove", "ffmetadata"]
LECTURE = str(Path(samples.__file__).parent / "lecture.vtt")
LIST = "00:00 - Welcome\n01:13 - Why bees swarm\n04:05 - Q&A\n09:41 - Goodbye\n"


def talk(first=0):
    """Twelve sentences, one every ten seconds, each eight seconds long."""
    document = as_document([f"Bee number {n} flies." for n in range(12)], "en")
    return replace(document, times=[(first + 10 * n, first + 10 * n + 8) for n in range(12)])


def opening(result, level=0):
    return {section.start: section.title for section in result.segmentation.rows[level]}


def written(result, name="podcast", level=None):
    return parse_chapters(exported(result, name, level)[0])


@pytest.fixture(scope="module")
def lecture():
    return segviz.from_chapters(segviz.read(LECTURE), LIST)


@pytest.mark.parametrize(("time", "gap"), [(30, 3), (33, 3), (35, 4), (39, 4), (113, 11)])
def test_a_sentence_goes_with_the_chapter_that_has_most_of_it(time, gap):
    result = segviz.from_chapters(talk(), f"0s A\n{time}s B")
    assert (opening(result), result.notes) == ({0: "A", gap: "B"}, ())


def test_a_chapter_in_a_pause_starts_with_the_next_words():
    document = talk()
    document = replace(document, times=[*document.times[:3], *talk(100).times[3:]])
    assert segviz.from_chapters(document, "0:00 A\n0:29 B").levels == [[3, 12]]


@pytest.mark.parametrize("name", FORMATS)
def test_they_come_out_as_they_went_in(lecture, name, tmp_path):
    segviz.save(lecture, tmp_path / "saved.json")
    assert written(segviz.load(tmp_path / "saved.json"), name) == parse_chapters(LIST)


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("first", [0.9, 95, 3604.3, 50525.3])
def test_every_export_gives_the_outline_back_on_any_clock(name, first):
    result = segviz.from_levels(talk(first), [[2, 7, 9, 12]])
    text = exported(result, name)[0]
    back = segviz.from_chapters(result.document, text)
    assert (back.levels, exported(back, name)[0]) == (result.levels, text)


def test_a_path_or_the_text_will_do_for_either(lecture, tmp_path):
    (path := tmp_path / "at 10:30").write_text(LIST, "utf-16")
    for chapters in (path, str(path)):
        result = segviz.from_chapters(Path(LECTURE).read_text(), chapters)
        assert result.segmentation == lecture.segmentation
    for line in ("0:00 Only", '[{"startTime":0,"title":"Only"}]'):
        assert opening(segviz.from_chapters(talk(), line)) == {0: "Only"}


def test_a_fit_keeps_them_and_finds_subtopics_inside(lecture):
    assert segviz.refit(lecture).segmentation == lecture.segmentation
    finer = segviz.refit(lecture, durations=[8, *lecture.durations])
    assert written(finer, level=1) == parse_chapters(LIST)
    assert set(written(finer)) > set(parse_chapters(LIST))
    assert written(segviz.refit(finer, counts=[4])) == parse_chapters(LIST)


def test_a_chapter_keeps_its_time_until_it_or_its_words_move():
    result = segviz.from_chapters(talk(), "0:00 A\n0:33 B")
    assert written(result.rename("2", "C"))[1] == Chapter(33, "C")
    assert written(result.move(3, 5))[1] == Chapter(50, "B")
    assert written(segviz.revise(result, talk(0.5)))[1] == Chapter(33, "B")
    assert written(segviz.revise(result, talk(40)))[1] == Chapter(70, "B")


def test_sub_chapters_are_a_finer_level():
    result = segviz.from_chapters(talk(), "0:00 A\n  0:20 A2\n1:00 B\n  1:00 B1\n  1:30 B2")
    assert (opening(result, 1), result.notes) == ({0: "A", 6: "B"}, ())
    assert [each.title for each in written(result)] == ["A", "A2", "B1", "B2"]


SILENT = [{"startTime": 0, "title": "A"}, {"startTime": 50, "title": "B", "toc": False}]


@pytest.mark.parametrize(
    ("chapters", "sections", "note"),
    [
        ("0:40 A\n1:00 B", {0: "", 4: "A", 6: "B"}, "first chapter starts at 0:40"),
        ("0:00 A\n0:30 B\n0:32 C", {0: "A", 3: "B", 4: "C"}, "opens “C” at 0:32 with the next"),
        ("0:00 A\n0:30 B\n0:32 C\n0:40 D", {0: "A", 3: "C", 4: "D"}, "leaves out “B” at 0:30"),
        ("0:00 A\n0:30 B\n0:30 C", {0: "A", 3: "B"}, "leaves out “C” at 0:30"),
        ("0:00 A\n0:30 B\n2:10 Music", {0: "A", 3: "B", 11: "Music"}, "before “Music” at 2:10"),
        ("0:00 A\n0:30 B\n9:00 {C}", {0: "A", 3: "B"}, "leaves out “{C}” at 9:00"),
        (json.dumps(SILENT), {0: "A"}, '1 entry with "toc": false'),
        ('[{"startTime": 0, "title": "A", "img": "a.png"}]', {0: "A"}, "pictures"),
    ],
)
def test_a_note_names_whatever_is_not_as_given(chapters, sections, note):
    result = segviz.from_chapters(talk(), chapters)
    assert opening(result) == sections
    assert [note in each for each in result.notes] == [True]


@given(st.lists(st.tuples(st.integers(0, 200), st.integers(0, 5)), max_size=8))
def test_every_chapter_is_exported_at_its_time_or_named_in_a_note(entries):
    rows = list(enumerate(sorted(entries)))
    text = "".join(f"{'  ' * depth}{time}s Part{n}\n" for n, (time, depth) in rows)
    try:
        result = segviz.from_chapters(talk(), f"0s Start\n{text}")
    except segviz.InputError as error:
        assert "same recording" in str(error) and max(entries)[0] > 118
        return
    out = {each for level in range(len(result.levels)) for each in written(result, level=level)}
    for n, (time, _) in rows:
        assert Chapter(time, f"Part{n}") in out or f"“Part{n}”" in " ".join(result.notes)


REFUSED = {
    "ends at 1:58, before 2 of the 3 chapters": (talk(), "0:00 A\n9:00 B\n20:00 C"),
    "need times": ("No times here. None at all.", LIST),
    'Cannot read "episode 2.txt"': (talk(), "episode 2.txt"),
    "It has no chapters": (talk(), ""),
    "A path is needed": (talk(), None),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_refusal_names_its_cause(message):
    with pytest.raises(segviz.InputError, match=message):
        segviz.from_chapters(*REFUSED[message])


def test_the_command(tmp_path, capsys):
    (path := tmp_path / "chapters.txt").write_text(f"{LIST}99:00 - Late\n")
    command = ["segment", "--chapters", str(path), "--format", "chapters", LECTURE]
    for more in ([], ["--counts", "12,4", "--chapter-level", "topic"]):
        assert main([*command, *more]) == 0
        out, err = capsys.readouterr()
        assert out == LIST and "leaves out “Late”" in err
    for more, cause in ((["-o", str(path)], "input"), ([LECTURE], "for one recording")):
        assert main([*command, *more]) == 2
        assert cause in capsys.readouterr().err
