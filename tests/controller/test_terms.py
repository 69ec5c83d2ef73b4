"""A user's terms under a controller, with their functions and without."""

import segviz
from segviz import samples
from segviz.controller.protocol import Cut, SetAlpha, SetLength, SetLevelCount
from segviz.storage import analysis, saved_work
from segviz.storage.work import Work
from segviz.topics import Settings
from tests.controller.helpers import restarted, send

TERMS = {"mine": lambda document, level, starts, ends: 1000.0 * (starts == 41)}


def test_the_sliders_and_edits_keep_them(texts):
    controller = texts.add(Work("Mine", samples.load("lecture"), settings=Settings(terms=TERMS)))
    for command in (
        SetLength(0, "sentences", 9),
        SetAlpha(0.5),
        Cut(7, 0),
        SetLevelCount(3, "sentences"),
    ):
        send(controller, command)
        assert 41 in controller.result().levels[0]
    assert segviz.explain(controller.result(), 41, 0).parts["mine"] >= 1000


def test_a_workspace_gives_the_outline_back_with_a_note(texts, disk, tmp_path):
    result = segviz.segment(samples.load("lecture"), terms=TERMS)
    controller = texts.add(saved_work.from_analysis(analysis.to_json(result).encode()))
    ((_, listed),) = segviz.workspace(tmp_path)
    for opened in (controller.result(), restarted(controller, disk).result(), listed):
        assert opened.levels == result.levels
        assert "term “mine” is missing" in opened.notes[-1]
    send(controller, SetLength(0, "sentences", 30))
    assert 41 not in controller.result().levels[0]
    assert "term “mine” is missing" in controller.result().notes[-1]
