"""Fits that are overtaken, cancelled, or need a model."""

import pytest

from segviz.controller import interrupting, outline
from segviz.controller.interrupting import Cancelled, Overtaken
from segviz.controller.protocol import Cut, SetLength
from segviz.core import cache
from segviz.errors import InputError
from segviz.topics import Settings
from segviz.topics.methods.method import NeedsDownload
from segviz.topics.scoring import embeddings
from tests.controller.helpers import send


def fit_while(controller, happening):
    """Fit other settings, and let something happen once that has begun."""
    cache.forget()
    send(controller, SetLength(0, "sentences", 5))
    waiting = [happening]
    controller.fit("outline", lambda label, share: waiting and waiting.pop()())


def test_an_overtaken_fit_stops(lecture, monkeypatch):
    monkeypatch.setattr(interrupting, "PATIENCE", 0)
    with pytest.raises(Overtaken):
        fit_while(lecture, lambda: send(lecture, SetLength(0, "sentences", 9)))
    assert lecture.result().durations[0] == 9


def test_a_quick_fit_is_shown_although_the_drag_has_gone_on(lecture, monkeypatch):
    monkeypatch.setattr(interrupting, "PATIENCE", float("inf"))
    fit_while(lecture, lambda: send(lecture, SetLength(0, "sentences", 9)))
    assert lecture.fits["outline"].result.durations[0] == 5
    assert not lecture.is_current("outline")


def test_a_change_that_needs_no_new_fit_stops_none(lecture, monkeypatch):
    monkeypatch.setattr(interrupting, "PATIENCE", 0)
    fit_while(lecture, lambda: lecture.update(name="Renamed"))
    assert lecture.is_current("outline")


@pytest.mark.parametrize(
    "go_on", [lambda each: each.resume(), lambda each: send(each, SetLength(0, "sentences", 9))]
)
def test_a_cancelled_fit_waits_for_resume_or_other_settings(lecture, connect, go_on):
    before = lecture.result()
    with pytest.raises(Cancelled):
        fit_while(lecture, lecture.cancel)
    send(lecture, Cut(2, 0))
    lecture.update(name="Renamed")
    viewer = connect(lecture).settled()
    assert viewer.remarks == "Cancelled. The previous result is still shown."
    assert viewer.levels == before.cut(2).levels
    go_on(lecture)
    assert viewer.settled().updates["Status"]["isCurrent"]
    assert viewer.levels == lecture.result().levels != before.cut(2).levels


def test_deleting_a_text_stops_its_fit(lecture, texts):
    with pytest.raises(Cancelled):
        fit_while(lecture, lambda: texts.delete(lecture.work.id))


def test_a_failed_fit_is_tried_again_when_its_settings_come_back(lecture, monkeypatch):
    def fail(*arguments):
        raise InputError("No memory just now.")

    with monkeypatch.context() as patch, pytest.raises(InputError):
        patch.setattr(outline, "fitted", fail)
        fit_while(lecture, None)
    send(lecture, SetLength(0, "sentences", 9), SetLength(0, "sentences", 5))
    assert lecture.result().durations[0] == 5


@pytest.fixture
def embedded(monkeypatch):
    """The models that a fit went to fetch. None is on this machine, and none arrives."""
    names = []

    def embed(document, name, *others):
        names.append(name)
        raise InputError("There is no network.")

    monkeypatch.setattr(embeddings, "is_downloaded", lambda name: False)
    monkeypatch.setattr(embeddings, "embed", embed)
    return names


def test_an_embedding_model_is_never_read_from_a_path(lecture, embedded, tmp_path):
    lecture.update(settings=Settings("semantic", embedding_model=str(tmp_path)))
    for _ in range(2):
        with pytest.raises(InputError, match="does not offer"):
            lecture.result()
        lecture.resume()
    assert not embedded


def test_a_model_is_downloaded_only_once_its_offer_is_accepted(lecture, embedded):
    def offer():
        lecture.update(settings=Settings("semantic"))
        with pytest.raises(NeedsDownload):
            lecture.result()

    offer()
    lecture.update(settings=Settings())
    lecture.resume()  # The offer is no longer on screen.
    offer()
    lecture.cancel()
    lecture.resume()  # This one is "Start again".
    offer()
    assert not embedded
    lecture.resume()
    with pytest.raises(InputError, match="no network"):
        lecture.result()
    assert embedded == [embeddings.default_model("en")]
