"""Formulas become MathML, and their colours are those of the picture."""

import re

import pytest

from segviz.learn import LESSONS
from segviz.learn.board import COLORS
from segviz.learn.formulas import term, typeset


def bare(markup):
    return re.sub(r' [\w-]+="[^"]*"', "", markup)


def colors(markup):
    return set(" ".join(re.findall(r'class="([^"]*)"', markup)).split()) & set(COLORS)


def test_scripts_fractions_and_signs_are_typeset():
    assert bare(typeset(r"log \frac{x_{i1}}{2.5} < y^2")) == (
        "<math><mi>log</mi><mfrac><mrow><msub><mi>x</mi><mrow><mi>i</mi><mn>1</mn></mrow></msub>"
        "</mrow><mrow><mn>2.5</mn></mrow></mfrac><mo>&lt;</mo><msup><mi>y</mi><mn>2</mn></msup></math>"
    )


def test_a_terms_label_is_text_and_not_notation():
    assert "&lt;u&gt;x_{1}" in term("x", "green", "<u>x_{1}")


@pytest.mark.parametrize("name", LESSONS)
def test_every_colour_of_a_formula_is_in_its_picture(study, name):
    for track in LESSONS[name].draw(study(name)).tracks:
        assert all("<math" in frame.formula for frame in track.frames)
        terms = colors("".join(frame.formula for frame in track.frames))
        pictures = "".join(frame.picture for frame in track.frames)
        # The picture of training gets its colours as values, with its run.
        sent = {color for color, value in COLORS.items() if value in pictures}
        assert terms and terms <= colors(pictures) | sent
