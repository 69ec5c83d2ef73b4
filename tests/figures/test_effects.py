import re
from base64 import b64decode
from xml.etree import ElementTree

import numpy as np
import pytest
from scipy.stats import lognorm

import segviz
from segviz import samples
from segviz.figures.effects import positions_part, worth_fitting
from segviz.figures.step import step_html
from segviz.topics import Settings
from segviz.topics.explanation.runaway import alpha_ran_away
from segviz.topics.scoring.priors import SPREAD

ROUNDING = 0.03


def test_the_curves_are_the_priors_and_a_baseline_has_none():
    result = segviz.segment(samples.load("lecture"))
    methods = ("guided", "hierbayes", "uniform")
    parts = positions_part(result, 0, {m: Settings(method=m, durations=(20.0,)) for m in methods})
    lengths = np.geomspace(1, 124, 96)
    densities = (
        lognorm.pdf(lengths, SPREAD, scale=20 * np.exp(-(SPREAD**2) / 2)),
        np.exp(-lengths / 20),
    )
    for part, density in zip(parts, densities, strict=False):
        curve, mass = np.frombuffer(b64decode(part["curve"]), "u1") / 255, density * lengths
        usual = (lengths > 4) & (lengths < 56)
        assert curve[usual] == pytest.approx(mass[usual] / mass.max(), abs=ROUNDING)
    assert not np.frombuffer(b64decode(parts[0]["curve"]), "u1")[lengths > 75].any()
    assert "curve" not in parts[2]


def test_a_longer_text_gets_fewer_rows_over_the_same_range():
    labels = list(map(str, range(41)))
    assert worth_fitting(labels, 50_000) == ["0", "8", "16", "24", "32", "40"]
    assert worth_fitting(labels[:7], 100) == labels[:7]


def test_a_step_is_drawn_with_its_own_segments():
    result = segviz.segment(samples.load("lecture"), [11, 27])
    for count in (1, 2):
        image = re.search('base64,(.*?)"', step_html(result.steps[:count], result.tokens))[1]
        bars = [r for r in ElementTree.fromstring(b64decode(image)) if "230,159" in r.get("fill")]
        starts = [(float(bar.get("x")) - float(bars[0].get("x"))) * 124 / 620 for bar in bars]
        assert starts[1:] == pytest.approx(result.steps[count - 1].levels[0][:-1], abs=0.05)


@pytest.mark.parametrize(
    ("name", "alpha", "ran"),
    [("article", None, True), ("article", 50, False), ("textbook", None, False)],
)
def test_only_a_learned_alpha_that_collapses_a_level_has_run_away(name, alpha, ran):
    assert alpha_ran_away(segviz.segment(samples.load(name), None, "hierbayes", alpha)) == ran
