"""The notebook's viewer, with a stand-in for the browser."""

import json
import queue
import subprocess
import sys
import threading

import numpy as np
import pytest

import segviz
from segviz import samples
from segviz.controller import outline
from segviz.controller.protocol import Commands, Cut, Explain, SetLength, Undo, Write
from segviz.figures.browser import to_json
from segviz.notebook import widget
from segviz.topics.scoring import embeddings
from tests.controller.helpers import HUNG, numbered


class Page:
    """The browser's end of a viewer's comm."""

    def __init__(self, result):
        self.viewer = segviz.view(result)
        self.heard = queue.Queue()
        self.viewer.comm.send = lambda data, buffers: self.heard.put(data["content"])
        self.tell("open")

    def tell(self, kind, body="", view="a"):
        self.viewer._handle_custom_msg({"view": view, "kind": kind, "body": body}, [])

    def command(self, *commands, view="a"):
        self.tell("request", to_json(Commands(numbered(*commands))), view)

    def next(self, kind, view="a"):
        """Wait for a message, or an update, of this kind."""
        while True:
            message = self.heard.get(timeout=HUNG)
            found = json.loads(message["body"]) if message["kind"] == "update" else message
            if (message["view"], found["kind"]) == (view, kind):
                return found

    def levels(self, view="a"):
        return [[section["end"] for section in row] for row in self.next("Sections", view)["rows"]]


@pytest.fixture
def show():
    pages = []
    yield lambda result: pages.append(Page(result)) or pages[-1]
    for page in pages:
        page.viewer.close()


@pytest.fixture(scope="module")
def result():
    return segviz.segment(samples.load("article"), [12, 35])


GIVEN = {
    "fitted": lambda result: result,
    "edited": lambda result: result.cut(2).join(result.levels[1][0]).rename("1.1", "Mine"),
    "from levels": lambda result: segviz.from_levels(result.document, [[3, 9, 199], [9, 199]]),
    "counted, then cut": lambda result: segviz.refit(result, counts=[8, 3]).cut(2),
    "with headings": lambda result: segviz.refit(result, keep_headings=True),
    "a baseline": lambda result: segviz.refit(result, method="c99"),
}


@pytest.mark.parametrize("name", GIVEN)
def test_it_opens_on_the_very_result_with_no_fit(name, result, show, monkeypatch):
    given = GIVEN[name](result)
    monkeypatch.delattr(outline, "fitted")
    page = show(given)
    assert page.levels() == given.levels
    page.next("Paragraphs")  # The last of the slow parts, which come from another thread.
    shown = page.viewer.result
    assert (shown.segmentation, shown.settings) == (given.segmentation, given.settings)
    assert shown.trace is given.trace


def test_the_result_follows_edits_sliders_and_undo(result, show):
    page = show(result)
    page.command(Cut(2, 0), Write(2, 0, "title", "Mine"))
    edited = result.cut(2).rename("1.2", "Mine")
    assert page.viewer.result.segmentation == edited.segmentation
    page.command(SetLength(0, "sentences", 6))
    assert page.viewer.result.levels == segviz.refit(edited, durations=[6, 35]).levels
    page.command(Undo(), Undo(), Undo())
    assert page.viewer.result.segmentation == result.segmentation


def test_sliders_and_explanations_keep_a_term(result, show):
    def fifths(document, level, starts, ends):
        return np.where(starts % 5 == 0, 0.0, -1000.0)

    given = segviz.refit(result, at_paragraphs=False, terms={"<fifths>": fifths})
    page = show(given)
    page.command(SetLength(0, "sentences", 6))
    ends = page.viewer.result.levels[0]
    assert len(ends) > len(given.levels[0])
    assert {end % 5 for end in ends[:-1]} == {0}
    page.tell("request", to_json(Explain(7, 0)))
    assert "&lt;fifths&gt;" in page.next("Explanation")["html"]


def test_sliders_use_a_model_of_ones_own_only_if_it_is_here(result, show, tmp_path, monkeypatch):
    vectors = np.random.default_rng(0).normal(size=(199, 8))
    monkeypatch.setattr(embeddings, "embed", lambda *arguments: vectors)
    given = segviz.refit(result, method="semantic", embedding_model=tmp_path)
    absent = show(given)
    for name in ("tokenizer.json", "model.onnx"):
        (tmp_path / name).touch()
    for page, durations in [(absent, (12, 35)), (show(given), (6, 35))]:
        page.command(SetLength(0, "sentences", 6))
        assert page.viewer.result.durations == durations


def test_two_displays_share_their_edits_and_two_viewers_do_not(result, show):
    page, other = show(result), show(result)
    page.tell("open", view="b")
    page.next("dropped", view="a")
    page.tell("reopen", view="a")
    assert page.levels("a") == result.levels
    page.command(Cut(2, 0), view="b")
    assert page.levels("a") == result.cut(2).levels
    assert other.viewer.result.levels == result.levels


def test_reloads_leave_no_threads_behind_and_closing_ends_the_last(result, show):
    before = set(threading.enumerate())
    page = show(result)
    page.command(Cut(2, 0))
    page.tell("open", view="b")
    earlier = set(threading.enumerate()) - before
    page.tell("open", view="c")
    assert page.levels("c") == result.cut(2).levels
    (last,) = set(threading.enumerate()) - before - earlier
    for thread in earlier:
        thread.join(HUNG)
    assert set(threading.enumerate()) - before == {last}
    page.viewer.close()
    last.join(HUNG)
    assert not last.is_alive()
    assert page.viewer.result.levels == result.cut(2).levels


def test_plotly_comes_from_the_kernel_when_it_is_asked_for(result, show):
    page = show(result)
    assert len(json.dumps(page.viewer.get_state())) < 500_000
    page.tell("plotly")
    assert "plotly.js v" in page.next("plotly")["body"][:200]


def test_the_still_picture_is_of_the_result_as_it_stands(result, show, monkeypatch):
    shown = []
    monkeypatch.setattr(widget, "display", lambda data, **options: shown.append(data))
    page = show(result)
    page.command(Write(0, 0, "title", "<b>$x$"))
    page.viewer._ipython_display_()
    assert "&lt;b&gt;$x$" in shown[0]["text/html"]


def test_a_mistake_is_named():
    with pytest.raises(segviz.InputError, match="not a result"):
        segviz.view("A text.")


def test_without_the_extra_view_says_how_to_get_it_and_a_result_still_shows(result, monkeypatch):
    monkeypatch.setitem(sys.modules, "anywidget", None)
    with pytest.raises(segviz.InputError, match=r"pip install '\.\[notebook\]'"):
        segviz.view(result)
    assert "Subtopics" in result._repr_html_()


def test_the_extra_is_not_imported_until_it_is_used():
    program = "import sys, segviz; segviz.view; assert 'ipywidgets' not in sys.modules"
    subprocess.run([sys.executable, "-c", program], check=True)
