"""The text is corrected under an outline, a reference and paragraph breaks."""

import random
from dataclasses import replace

import pytest

from segviz import samples
from segviz.controller.protocol import (
    Cut,
    Join,
    KeepHeadings,
    NameSpeaker,
    Redo,
    Reword,
    SetLength,
    SetLevelCount,
    Undo,
    Write,
)
from segviz.readers import as_document
from segviz.storage.work import Work
from tests.controller.helpers import numbered, restarted, send, titles

LECTURE = samples.load("lecture")
SENTENCES = LECTURE.sentence_texts()
SPLIT = Reword(0, SENTENCES[0], "Good morning. Sit down.")


def shifted(levels, by=1):
    return [[end + by for end in ends] for ends in levels]


def test_an_unedited_outline_stays_as_shown_over_undo_redo_and_a_restart(lecture, disk):
    before, name = lecture.result().levels, lecture.work.name
    for command, levels in ((SPLIT, shifted(before)), (Undo(), before), (Redo(), shifted(before))):
        send(lecture, command)
        assert lecture.segmentation("outline").levels == levels  # Before any new fit.
        for each in (lecture, restarted(lecture, disk)):
            assert each.result().levels == levels
            assert len(each.work.original.sentences) == levels[0][-1]
    assert disk.names() == {lecture.work.id: name}


def test_a_viewer_gets_the_new_text_with_its_sections(lecture, connect):
    viewer = connect(lecture).settled()
    before = viewer.levels
    assert viewer.send(SPLIT).levels == shifted(before)
    assert "Sit down." in str(viewer.settled().updates["Text"])
    assert viewer.levels == shifted(before)


def test_a_correction_before_the_first_fit_keeps_that_fit(lecture, disk):
    controller = restarted(lecture, disk)
    send(controller, SPLIT)
    assert controller.result().levels == shifted(lecture.result().levels)


def test_a_length_that_was_asked_for_is_still_fitted(lecture):
    send(lecture, SetLength(0, "sections", 20), SPLIT)
    assert len(lecture.result().levels[0]) == 20


def test_a_text_that_shrinks_keeps_its_levels(texts):
    controller = texts.add(Work.of(as_document(SENTENCES[:61])))
    before = controller.result().levels
    send(controller, Reword(0, SENTENCES[0], ""))
    assert controller.result().levels == shifted(before, -1)


def test_a_stale_correction_is_refused_with_its_wording(lecture):
    send(lecture, SPLIT, Reword(1, SENTENCES[1], "My own words."), SetLevelCount(1, "sentences"))
    assert "“My own words.”" in lecture.refusal
    assert "My own" not in lecture.work.original.text


def test_a_correction_that_changes_nothing_is_no_step(lecture):
    send(lecture, Reword(3, SENTENCES[3], f" {SENTENCES[3]} "))
    assert not (lecture.histories["outline"].past or lecture.work.is_edited)


def test_what_had_no_place_is_told_until_it_is_undone(lecture, connect):
    send(lecture, Write(2, 0, "title", "Short"), Cut(3, 0), Reword(2, SENTENCES[2], ""))
    (note,) = lecture.unplaced
    assert "“Short”" in note
    assert note in connect(lecture).settled().remarks
    send(lecture, Undo())
    assert (lecture.unplaced, titles(lecture.result())) == ((), [(0, 2, "Short")])


@pytest.mark.parametrize("name", ["reference", "breaks"])
def test_the_other_subjects_follow_and_keep_later_edits_over_an_undo(lecture, name):
    def cuts():
        row = lecture.result(name).segmentation.rows[0]
        return [section.start for section in row if section.placed_by == "person"]

    lecture.receive(name, numbered(Cut(2, 0)))
    send(lecture, SPLIT)
    lecture.receive(name, numbered(Undo()))
    assert cuts() == [3]
    lecture.receive(name, numbered(Cut(6, 0)))
    send(lecture, Undo())
    assert cuts() == [2, 5]
    send(lecture, Redo())
    assert cuts() == [3, 6]


def test_a_language_models_titles_follow(lecture):
    start, end = lecture.result().levels[0][:2]
    lecture.update(suggested={(start, end): "Written"})
    send(lecture, SPLIT)
    assert lecture.result().suggested == {(start + 1, end + 1): "Written"}


def test_a_speaker_is_named(lecture, disk):
    send(lecture, NameSpeaker(0, "Ada", True))
    assert restarted(lecture, disk).work.original.speakers[0] == "Ada"


def test_a_corrected_sample_is_the_persons_own(texts):
    controller = texts.unedited_sample("lecture")
    send(controller, SPLIT)
    assert controller.work.id in texts.names()
    assert texts.unedited_sample("lecture").work.original == LECTURE
    send(controller, Undo())
    assert not texts.names()


def test_a_new_version_is_one_step_and_is_no_sample(texts, disk):
    controller = texts.unedited_sample("lecture")
    send(controller, Write(50, 0, "title", "Mine"))
    controller.revise(as_document(["A new opening.", *SENTENCES]))
    saved = restarted(controller, disk)
    assert (titles(saved.result()), saved.work.origin) == ([(0, 51, "Mine")], "")
    send(controller, Undo())
    assert (controller.work.original, controller.work.origin) == (LECTURE, "lecture")


def test_a_change_of_language_keeps_the_correction_and_ends_undo(lecture):
    send(lecture, SPLIT)
    lecture.update(original=replace(lecture.work.original, language="de"), language="de")
    send(lecture, Undo())
    assert lecture.refusal == "There is nothing to undo."
    assert lecture.result().document.text.startswith("Good morning. Sit down.")


@pytest.mark.parametrize("seed", range(4))
def test_any_mix_with_splits_and_deletions_is_undone_and_redone(texts, disk, seed):
    rng, controller = random.Random(seed), texts.add(Work.of(LECTURE))

    def state():
        return controller.work.original, controller.result().segmentation

    first = state()
    for number in range(30):
        at, old = rng.randrange(1, 9), controller.work.original.sentence_texts()
        wordings = [Reword(at, old[at], text) for text in ("", f"Take {number}. Then go.")]
        edits = [Cut(at, 1), Join(at), Write(at, 0, "note", f"Note {number}")]
        others = [KeepHeadings(rng.random() < 0.5), NameSpeaker(at, f"No. {number}", False)]
        send(controller, rng.choice([*wordings, *wordings, *edits, *others, Undo(), Redo()]))
        if rng.random() < 0.1:
            controller.revise(as_document([*old[at:], *old[:at]]))
        document, outline = state()
        assert outline.length == len(document.sentences)
        assert disk.load(controller.work.id).work.original == document
    last, steps = state(), len(controller.histories["outline"].past)
    send(controller, *[Undo()] * steps)
    assert state() == first
    send(controller, *[Redo()] * steps)
    assert state() == last
