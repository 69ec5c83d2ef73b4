from dataclasses import replace

import pytest

from segviz import samples
from segviz.controller import protocol
from segviz.controller.breaks import BreaksSubject
from segviz.controller.open_texts import OpenTexts
from segviz.controller.subject import Fit
from segviz.core import edits
from segviz.core.segmentation import Segmentation
from segviz.paragraphs import find_paragraphs
from segviz.paragraphs.model import shipped_model
from segviz.paragraphs.truth import same_gaps
from segviz.readers import as_document
from segviz.storage.work import ParagraphSettings, Work, key_of
from segviz.storage.workspace import Workspace
from segviz.topics.result import unfitted

FINE = as_document(["A title", "It rained.", "We ran.", "We hid.", "It ended."], "en")
FLAT = as_document(["A  title It rained.", "We ran.", "We hid.", "It ended."], "en")


@pytest.fixture
def story():
    return samples.load("story")


def send(controller, command):
    number = controller.applied.get("tab", 0) + 1
    controller.receive("breaks", [protocol.Numbered("tab", number, command)])


def ends(controller):
    return controller.result("breaks").levels[0]


def test_gaps_are_matched_by_their_place_in_the_words():
    assert same_gaps(FLAT, FINE) == {1: 2, 2: 3, 3: 4, 4: 5}
    assert same_gaps(FINE, FLAT) == {2: 1, 3: 2, 4: 3, 5: 4}


def test_corrections_outlast_a_change_in_the_models_breaks():
    subject = BreaksSubject()
    work = replace(Work.of(FINE), breaks=edits.cut(edits.join(Segmentation.of([[2, 3, 5]]), 3), 1))
    assert work.breaks.levels == [[1, 2, 5]]
    fit = Fit(subject.request(work), unfitted(FINE, Segmentation.of([[3, 4, 5]])))
    assert subject.adopted(work, fit).breaks.levels == [[1, 4, 5]]

    overtaken = replace(work, paragraph_settings=ParagraphSettings(length=2))
    assert subject.adopted(overtaken, fit) is overtaken


def test_undo_takes_back_an_edit_and_not_the_setting_after_it(story, tmp_path):
    controller = OpenTexts(Workspace(tmp_path)).add(Work.of(story))
    before, after = ends(controller), find_paragraphs(story, 8).ends
    first, second = [gap for gap in range(1, 30) if gap not in {*before, *after}][:2]
    send(controller, protocol.Cut(first, 0))
    send(controller, protocol.Cut(second, 0))
    controller.update(paragraph_settings=ParagraphSettings(length=8))
    assert ends(controller) == sorted({*after, first, second})
    send(controller, protocol.Undo())
    assert ends(controller) == sorted({*after, first})


def test_a_corrected_text_outlasts_its_model_until_it_is_released(story, tmp_path):
    workspace, model = Workspace(tmp_path), shipped_model("en", "slides")
    workspace.save_model("Mine", model.to_bytes())
    settings = ParagraphSettings("own", model_key=key_of(model.to_bytes()))
    controller = OpenTexts(workspace).add(replace(Work.of(story), paragraph_settings=settings))
    first, *others = find_paragraphs(story, model=model).ends
    send(controller, protocol.Join(first))

    workspace.delete_model(settings.model_key)
    controller = OpenTexts(workspace).get(controller.work.id)
    assert ends(controller) == others
    send(controller, protocol.Release())
    assert ends(controller) == find_paragraphs(story).ends


def test_a_text_corrected_under_other_weights_opens_with_all_its_breaks(story, tmp_path):
    earlier = find_paragraphs(story, model=shipped_model("en", "slides")).ends
    assert earlier[1:] != find_paragraphs(story).ends[1:]
    breaks = edits.join(Segmentation.of([earlier]), earlier[0])
    text_id = OpenTexts(Workspace(tmp_path)).add(replace(Work.of(story), breaks=breaks)).work.id

    controller = OpenTexts(Workspace(tmp_path)).get(text_id)
    assert ends(controller) == earlier[1:]
    controller.update(paragraph_settings=ParagraphSettings(length=8))
    assert ends(controller) == [e for e in find_paragraphs(story, 8).ends if e != earlier[0]]
