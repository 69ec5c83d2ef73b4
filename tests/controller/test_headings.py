"""The switch that keeps a file's headings."""

import pytest

import segviz
from segviz import samples
from segviz.controller import sliders
from segviz.controller.protocol import Cut, KeepHeadings, Undo, Write
from segviz.readers import as_document
from segviz.storage.work import Work
from segviz.topics import Settings
from tests.controller.helpers import send, titles

TEXTBOOK = samples.load("textbook")


def of_the_file(result):
    return [s for s in segviz.outline(result) if "file" in (s.placed_by, s.titled_by)]


@pytest.mark.parametrize("is_edited_first", [True, False])
def test_headings_come_and_go_around_a_persons_edits(texts, is_edited_first):
    controller, edits = texts.add(Work.of(TEXTBOOK)), [Cut(2, 0), Write(2, 0, "title", "Mine")]
    for command in (
        [*edits, KeepHeadings(True)] if is_edited_first else [KeepHeadings(True), *edits]
    ):
        send(controller, command)
        kept = controller.result()
    assert kept.levels[-1] == TEXTBOOK.reference[-1]
    assert of_the_file(kept)
    send(controller, KeepHeadings(False), KeepHeadings(False))
    freed = controller.result()
    assert not of_the_file(freed)
    assert [each[1:] for each in titles(freed)] == [(2, "Mine")]
    assert controller.work.settings == Settings()
    send(controller, Undo())
    assert controller.result().segmentation == kept.segmentation


@pytest.mark.parametrize(
    ("document", "settings", "shown"),
    [
        (TEXTBOOK, Settings(), False),
        (TEXTBOOK, Settings(keep_headings=True), True),
        (as_document("Ships sail. Bees hum."), Settings(keep_headings=True), True),
        (as_document("# Title\n\nShips sail. Bees hum."), Settings(), None),
    ],
)
def test_the_switch_is_offered_where_it_does_something(document, settings, shown):
    work = Work("Mine", document, settings=settings)
    assert sliders.controls(work, (2.0,), None).keeps_headings is shown
