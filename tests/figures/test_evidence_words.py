"""“Why this boundary?” as drawn: its sentences against its bars, its gauge and the pyramid."""

import re
from dataclasses import replace

import pytest

import segviz
from segviz import samples
from segviz.figures.evidence import evidence_html
from segviz.topics import explain, supported
from segviz.topics.explanation.evidence import explain_all


def check(result, evidence):
    html = evidence_html(result, evidence)
    rows = re.findall(r"<th>(.*?)</th>.*?</td><td>(.*?)</td>", html)
    bars = {name.lower(): float(score.replace("−", "-")) for name, score in rows}
    total = bars.pop("total")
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
    assert ("case is strong" in html) == (is_clear and bars["words"] > 0)
    assert ("case is weak" in html) == (not is_clear and bars["words"] > 0)
    assert ("outweigh" in html) == (is_clear and bars["words"] <= 0)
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
        (result.join(gap), gap, 1.0, "for it, but you removed it"),
        (result, 2, 1.0, "for it, but the search cut only at paragraph breaks"),
    ):
        evidence = replace(explain(edited, place, 0), parts={"words": words})
        assert said in evidence_html(edited, evidence)
