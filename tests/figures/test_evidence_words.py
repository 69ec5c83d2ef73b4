"""“Why this boundary?” as drawn: its sentences against its bars, its gauge and the pyramid."""

import re
from dataclasses import replace

import pytest

import segviz
from segviz import samples
from segviz.core.wording import clock
from segviz.figures.evidence import evidence_html
from segviz.topics import explain, supported
from segviz.topics.explanation.evidence import explain_all

FOR_A_CUT = ("different words", "need for more sections", "cues of a new start")
AGAINST_A_CUT = ("shared words", "cost of another section", "cues of carrying on")


def check(result, evidence):
    html = evidence_html(result, evidence)
    rows = re.findall(r"<th>(.*?)</th>.*?</td><td>(.*?)</td>", html)
    bars = {name.lower(): float(score.replace("−", "-")) for name, score in rows}
    total, words = bars.pop("total"), next(iter(bars.values()))
    for name, score in bars.items():
        assert (name in FOR_A_CUT, name in AGAINST_A_CUT) == (score > 0, score < 0)
    for side, sign in (("For a cut", 1), ("Against a cut", -1)):
        said = re.search(rf"{side}: the (.*?)\.", html)
        sizes = [sign * bars[name] for name in said[1].split(", then the ")] if said else []
        assert sizes == sorted((sign * s for s in bars.values() if sign * s > 0), reverse=True)
    assert "earlier version" not in html
    is_cut = "A new" in html
    assert is_cut == (evidence.gap in result.levels[evidence.level])
    assert ("The total is against" in html) == (is_cut and total < 0)
    assert ("The total is for" in html) == (not is_cut and total > 0)

    chance, dot = re.search(r'width:([\d.]+)%">chance.*?left:([\d.]+)%', html).groups()
    is_clear = float(dot) >= float(chance)
    assert ("case is strong" in html) == (is_clear and words > 0)
    assert ("case is weak" in html) == (not is_clear and words > 0)
    assert ("outweigh" in html) == (is_clear and words <= 0)
    return is_clear


@pytest.mark.parametrize("name", samples.SAMPLES)
@pytest.mark.parametrize(
    ("method", "alpha"), [("guided", None), ("hierbayes", 0.1), ("uniform", None)]
)
def test_the_words_match_the_numbers_at_every_boundary_and_beside_it(name, method, alpha):
    result = segviz.segment(samples.load(name), method=method, alpha=alpha)
    for level, (ends, marks) in enumerate(zip(result.levels, supported(result), strict=True)):
        found = explain_all(result, [(gap, level) for gap in ends[:-1]])
        assert [check(result, evidence) for evidence in found] == marks != []
        for evidence in explain_all(result, [(gap - 1, level) for gap in ends if gap > 1]):
            check(result, evidence)


def test_whatever_overruled_the_score_is_named():
    result = segviz.segment(samples.load("textbook"))
    gap = result.levels[0][0]
    for edited, place, words, said in (
        (result.cut(2), 2, -1.0, "against it, but you placed it"),
        (result.rename("1.2", "Mine"), gap, -1.0, "against it, but you wrote on the section"),
        (result.join(gap), gap, 1.0, "for it, but you removed it"),
        (result, 2, 1.0, "for it, but the search cut only at paragraph breaks"),
    ):
        evidence = replace(explain(edited, place, 0), parts={"words": words})
        assert said in evidence_html(edited, evidence)


def test_a_place_is_a_time_in_a_timed_text_and_any_term_is_named_by_its_sign():
    result = segviz.segment(samples.load("lecture"))
    evidence = explain(result, 32, 0)
    assert f"starts at {clock(result.document.times[32][0])}." in evidence_html(result, evidence)
    for meaning, said in (
        (2.0, "For a cut: the change of meaning, then the rhyme."),
        (-2.0, "For a cut: the rhyme. Against a cut: the shared meaning."),
    ):
        parts = {"words": 0.0, "meaning": meaning, "rhyme": 1.0}
        assert said in evidence_html(result, replace(evidence, parts=parts))
