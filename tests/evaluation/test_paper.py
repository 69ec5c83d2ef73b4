from dataclasses import astuple
from itertools import product
from xml.etree import ElementTree

import numpy as np
import pytest
from markdown_it import MarkdownIt
from scipy import stats

from segviz.evaluation import Estimate, evaluate, paper, report
from segviz.evaluation.significance import holm, sign_flip_p

AWKWARD = "[a_b] <i>|50% & \\x"


@pytest.fixture
def evaluation(corpus):
    def scored(document):
        return {"levels": document.reference, "scores": [*range(len(document.sentences) - 1)]}

    return evaluate(corpus, {"even": "uniform", AWKWARD: scored}, durations="reference")


def test_few_documents_get_the_exact_p():
    values = np.array([0.3, 0.1, -0.05, 0.2, 0.0, 0.15, 0.4, -0.12])
    means = [abs(values @ signs) for signs in product((1, -1), repeat=len(values))]
    assert sign_flip_p(values) == pytest.approx(np.mean(means >= abs(values.sum()) - 1e-12))
    assert sign_flip_p([0.0] * 30) == sign_flip_p([0.5]) == 1


def test_many_documents_get_a_seeded_estimate_of_it():
    values = [1.0] * 26 + [-1.0] * 14
    assert sign_flip_p(values) == pytest.approx(stats.binomtest(26, 40).pvalue, abs=0.01)
    assert sign_flip_p(values) == Estimate.of(values).p_value
    assert len(astuple(Estimate.of(values))) == 4


def test_holm():
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])
    assert holm([0.6, 0.7]) == [1, 1]
    assert [report.spell_p(p) for p in (0.0002, 0.05, 0.0501)] == ["0.001", "0.050", "0.051"]


def test_a_tables_tests_are_corrected_together(evaluation):
    rows = report.differences(evaluation, AWKWARD)
    raw = [row.estimates[metric].p_value for row in rows for metric in report.HEADLINE_METRICS]
    assert [p for row in rows for p in row.corrected.values()] == holm(raw) != raw


def test_markdown_and_the_preview_keep_a_name_as_text(evaluation):
    tables = paper.tables(evaluation, AWKWARD)
    rendered = MarkdownIt().enable("table").render(paper.as_markdown(tables))
    for page in (rendered, "".join(map(paper.as_html, tables))):
        root = ElementTree.fromstring(f"<div>{page}</div>")
        assert AWKWARD in [cell.text.strip() for cell in root.iter("td") if cell.text]
        assert f"minus {AWKWARD}," in "".join(root.itertext())
