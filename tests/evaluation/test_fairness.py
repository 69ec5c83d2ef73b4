"""Beside another system ours get nothing of the reference unasked, and a row that did says so."""

import csv
import io
import json
from xml.etree import ElementTree

import pytest

import segviz
from segviz import samples
from segviz.cli import main
from segviz.evaluation import NO_BOUNDARIES, evaluate, paper, report
from segviz.evaluation.latex import as_latex
from segviz.evaluation.selection import errors_csv
from segviz.evaluation.slices import slices
from segviz.figures.paper import scores_figure, slices_figure
from segviz.topics import Settings

LONG_NAME = "a method with a very long name"


@pytest.fixture(scope="module")
def article():
    return samples.load("article")


def halves(document):
    return [len(document.sentences) // 2, len(document.sentences)]


@pytest.mark.parametrize("is_function", [False, True])
@pytest.mark.parametrize("method", [Settings(), Settings(min_length=30)])
def test_our_own_output_entered_as_another_system_ties(article, method, is_function):
    own = segviz.segment(article, min_length=method.min_length)
    if is_function:
        evaluation = evaluate(article, {"ours": method, "mine": lambda _: own})
    else:
        evaluation = evaluate(article, {"ours": method}, predictions={"mine": {article.name: own}})
    found = evaluation.texts[article.name].predictions
    assert found["ours"].levels == found["mine"].levels
    assert evaluation.given == {"ours": "", "mine": "", NO_BOUNDARIES: ""}


def test_the_commands_default_output_ties_with_guided(corpus, tmp_path, capsys):
    text, mine = str(corpus / "a.txt"), str(tmp_path / "a.json")
    assert main(["segment", text, "-o", mine]) == 0

    def scores(*flags):
        assert main(["evaluate", text, f"--predictions=mine={mine}", "--format=json", *flags]) == 0
        rows = json.loads(capsys.readouterr().out)["scores"]
        return [
            [(row["given"], row["pk"], row["segments"]) for row in rows if row["method"] == name]
            for name in ("guided", "mine")
        ]

    guided, unasked = scores()
    assert guided == unasked != []
    told, asked = scores("--durations=reference")
    assert asked == unasked
    assert [(given, count) for given, _, count in told] == [("true lengths", n) for n in (2, 4)]


@pytest.mark.parametrize(
    ("method", "options", "given"),
    [
        ("uniform", {}, "true lengths"),
        ("uniform", {"references": {"a.txt": [10, 34]}}, "true lengths"),
        ("uniform", {"durations": "auto"}, ""),
        ("uniform", {"durations": [5]}, ""),
        (Settings("uniform", keep_headings=True), {"durations": "auto"}, "true headings"),
    ],
)
def test_what_a_method_was_given_is_recorded(corpus, method, options, given):
    assert evaluate(corpus / "a.txt", {"ours": method}, **options).given["ours"] == given


def test_no_boundaries_has_the_levels_of_the_deepest_system(corpus):
    evaluation = evaluate(corpus / "a.txt", {"flat": halves, "deep": lambda text: text.reference})
    assert [s.depth for s in evaluation.scores if s.method == NO_BOUNDARIES] == [1, 2]


def test_every_format_marks_the_rows_that_were_given_the_truth(corpus):
    methods = {"mine": halves, "even": "uniform"}
    evaluation = evaluate(corpus, methods, durations="reference", levels=1)
    tables = paper.all_tables(evaluation)
    for text in (report.as_table(evaluation), paper.as_markdown(tables), as_latex(tables)):
        rows = [
            line.lstrip("| ").removeprefix("\\raggedright ")
            for line in text.splitlines()
            if "(true lengths)" in line
        ]
        assert [row[:19] for row in rows] == ["even (true lengths)"] * 2  # Mean and difference.

    saved = json.loads(report.as_json(evaluation))
    spreadsheets = report.as_csv(evaluation), errors_csv(evaluation)
    records = [saved[part] for part in ("means", "differences", "scores")]
    for rows in (*records, *(csv.DictReader(io.StringIO(text)) for text in spreadsheets)):
        marked = {(row["method"], row["given"]) for row in rows if row["given"]}
        assert marked == {("even", "true lengths")}


def test_a_base_that_was_given_the_truth_is_marked(corpus):
    evaluation = evaluate(corpus, "uniform")
    assert "differences from uniform (true lengths)" in report.as_table(evaluation)
    assert "minus uniform (true lengths)" in paper.tables(evaluation, "uniform")[1].caption
    differences = json.loads(report.as_json(evaluation))["differences"]
    assert {row["minus_given"] for row in differences} == {"true lengths"}


def test_a_figure_marks_them_without_its_caption_however_long_the_name(corpus):
    evaluation = evaluate(corpus, {"mine": halves, LONG_NAME: "uniform"}, durations="reference")
    for svg in (
        scores_figure(evaluation, "mine", "f1", None, "svg"),
        slices_figure(evaluation, slices(evaluation.boundaries, "miss"), "miss", None, "svg"),
    ):
        groups = ElementTree.fromstring(svg).iterfind(".//{*}g[{*}text]")
        labels = [
            " ".join("".join(g.itertext()).split()) for g in groups if g.get("id") != "caption"
        ]
        assert {label for label in labels if LONG_NAME in label} == {f"{LONG_NAME} (true lengths)"}
