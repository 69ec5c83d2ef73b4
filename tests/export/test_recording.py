import base64
import gzip
import json

import segviz
from segviz import samples
from segviz.export import recording
from segviz.figures.viewer import Paragraphs

SENTENCES = samples.load("article").sentence_texts()[:50]


def recorded(result):
    return recording.record(result, Paragraphs([], []), shows_paragraphs=False)


def opened(stop):
    fit = json.loads(gzip.decompress(base64.b64decode(stop.fit)))
    return fit | {update["kind"]: update for update in fit["updates"]}


def levels_of(fit):
    return [[section["end"] for section in row] for row in fit["Sections"]["rows"]]


def test_every_stop_is_the_librarys_fit_with_the_edits_and_is_explained():
    result = segviz.segment(SENTENCES, [8, 20]).cut(3, 1).rename("2", "Mine")
    found = recorded(result)
    assert [len(stops) for stops in found.sliders] == [3, 2, 2]
    assert len({stop.values for stop in found.stops}) == 12
    assert levels_of(opened(found.stops[0])) == result.levels
    for stop in found.stops[1:]:
        *durations, alpha = stop.values
        alpha = {} if alpha == result.alpha else {"alpha": alpha}
        expected, fit = segviz.refit(result, durations=durations, **alpha), opened(stop)
        assert levels_of(fit) == expected.levels
        assert fit["Sections"]["rows"][1][1]["title"] == "Mine"
        assert len(fit["explanations"]) == sum(len(ends) - 1 for ends in expected.levels)


def test_settings_that_cannot_be_met_have_no_stop():
    found = recorded(segviz.segment(SENTENCES, [10, 11]))
    assert 1 < len(found.stops) < 12
    assert all(stop.values[0] <= stop.values[1] for stop in found.stops)


def test_the_fits_keep_within_their_room(monkeypatch):
    result = segviz.segment(SENTENCES, [8])
    monkeypatch.setattr(recording, "ROOM", room := 5 * len(recorded(result).stops[1].fit))
    monkeypatch.setattr(recording, "_SPARE_FITS", 0)
    found = recorded(result)
    assert 1 < len(found.stops) <= 6
    assert sum(len(stop.fit) for stop in found.stops[1:]) <= room


def test_given_boundaries_are_not_fitted_and_a_baseline_has_no_alpha():
    assert len(recorded(segviz.from_levels(SENTENCES, [[20, 50]])).stops) == 1
    assert len(recorded(segviz.segment(SENTENCES, [8], method="uniform")).sliders) == 1
