import base64
import json
from dataclasses import replace

import numpy as np
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

import segviz
from segviz import samples
from segviz.core.wording import clock
from segviz.export import report
from segviz.figures import runs, viewer
from segviz.figures.browser import to_json, utf16_offsets
from segviz.figures.evidence import evidence_highlights, evidence_html
from segviz.figures.reading import text_data
from segviz.topics import explain, outline

BYTE = 1 / 255


@pytest.fixture(scope="module")
def result():
    return segviz.segment(samples.load("article"), [10, 40], method="hierbayes", alpha=0.05)


def track_of(result):
    return json.loads(to_json(runs.ascent_part(result)))["track"]


def gamma_at(track, step):
    packed = track["gammas"][track["steps"][step]["gamma"]]
    values = np.frombuffer(base64.b64decode(packed["shares"]), np.uint8)
    return values.reshape(-1, packed["width"]) * BYTE, packed["stride"]


def test_every_step_carries_its_own_boundaries_and_gamma(result):
    track = track_of(result)
    for index, step in enumerate(result.steps):
        assert track["outlines"][track["steps"][index]["outline"]]["ends"] == step.levels
        np.testing.assert_allclose(gamma_at(track, index)[0], step.gamma, atol=BYTE)


def test_a_long_history_is_averaged_but_the_result_is_not(result, monkeypatch):
    monkeypatch.setattr(runs, "FIT_BYTES", result.gamma.size // 2)
    monkeypatch.setattr(runs, "LONG_TEXT_TOKENS", 0)
    track = track_of(result)
    first, stride = gamma_at(track, 0)
    assert stride > 1
    np.testing.assert_allclose(first[0], result.steps[0].gamma[:stride].mean(axis=0), atol=BYTE)
    np.testing.assert_allclose(gamma_at(track, -1)[0], result.gamma, atol=BYTE)
    final = track["outlines"][track["steps"][-1]["outline"]]
    expected = [(each.end, list(each.keywords)) for each in outline(result) if each.level == 1]
    assert list(zip(final["ends"][1], final["keywords"][1], strict=True)) == expected


def test_a_start_reads_the_same_in_the_page_and_the_exports():
    document = replace(segviz.segment(["Bees hum."]).document, times=[(1019.96, 1021.0)])
    assert clock(text_data(document).times[0]) == clock(1019.96) == "16:59"


@given(st.text(st.characters() | st.sampled_from("😀𝔸")))
def test_offsets_count_as_javascript_does(text):
    offsets = range(len(text) + 1)
    expected = [len(text[:end].encode("utf-16-le", "surrogatepass")) // 2 for end in offsets]
    assert utf16_offsets(text, offsets).tolist() == expected


def test_the_headline_counts_each_level():
    uniform = segviz.segment(["Bees make honey."] * 12, [3, 12], method="uniform")
    assert viewer.headline(uniform) == "12 sentences · 1 topic · 4 subtopics"


def test_evidence_shows_its_total_and_marks_words_of_the_affected_text(result):
    evidence = explain(result, result.levels[0][1], 0)
    assert f"{abs(evidence.total):.1f}" in evidence_html(result, evidence)
    first = result.document.sentences[evidence.start][0]
    last = result.document.sentences[evidence.end - 1][1]
    highlights = evidence_highlights(result, evidence)
    assert {highlight.line for highlight in highlights} == {"solid", "dashed"}
    assert all(first <= highlight.start < highlight.end <= last for highlight in highlights)


def test_markup_from_a_user_stays_text_in_evidence_notebook_and_report(result):
    markup = "</script><blink>"
    evidence = explain(result, 5, 0)
    evidence = replace(evidence, words=(replace(evidence.words[0], word=markup),))
    text, (*others, (start, _)) = result.document.text + markup, result.document.sentences
    sentences = [*others, (start, len(text))]
    document = replace(result.document, name=markup, text=text, sentences=sentences)
    marked = replace(result, document=document, trace=replace(result.trace, notes=(markup,)))
    for html in (evidence_html(result, evidence), marked._repr_html_(), report.render(marked)):
        assert "<blink>" not in html
        assert "&lt;blink&gt;" in html


def test_a_notebook_shows_every_segment_without_a_script(result):
    html = result._repr_html_()
    assert "<script" not in html
    bars = [bar.parent for bar in BeautifulSoup(html, "html.parser")("b")]
    shown = {bar.b.text: (bar.div.text, bar["title"].splitlines()[1]) for bar in bars}
    assert shown == {s.number: (s.title, ", ".join(s.keywords)) for s in outline(result)}


def test_an_automatic_title_is_not_sent_as_someones_own(result):
    named = result.rename("1.1", "Mine")
    first, second = viewer.sections_part(named.segmentation, viewer.topic_levels(2)).rows[0][:2]
    titles = [each.title for each in outline(result) if each.level == 0]
    assert (first.title, second.title) == ("Mine", "")
    assert viewer.titles_part(named).titles[0][:2] == titles[:2]
