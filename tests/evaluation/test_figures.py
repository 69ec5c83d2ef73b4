"""The figures for a paper."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import pytest
from matplotlib.figure import Figure
from pypdfium2 import PdfDocument

from segviz.cli import main
from segviz.evaluation import evaluate, report
from segviz.evaluation.curves import precision_recall
from segviz.evaluation.slices import common_slices
from segviz.figures.paper import curves_figure, scores_figure, slices_figure
from segviz.topics import Settings

AWKWARD = r"_$\nope{$ <i>& α 深"
FIGURES = {
    "scores": lambda each, kind: scores_figure(each, "c99", "f1", None, kind),
    "slices": lambda each, kind: slices_figure(
        each, common_slices(each, "miss", None), "miss", None, kind
    ),
    "curves": lambda each, kind: curves_figure(
        each, {AWKWARD: precision_recall(each, AWKWARD)}, None, kind
    ),
}


@pytest.fixture
def evaluation(corpus):
    def scored(document):
        assert len(document.sentences) > 20
        return {"levels": document.reference, "scores": [*range(len(document.sentences) - 1)]}

    methods = {"c99": Settings("c99", own_count=True), AWKWARD: scored}
    return replace(evaluate(corpus, methods), corrections=2)


@pytest.fixture
def saved(monkeypatch):
    """The matplotlib figures that have been saved."""
    figures, save = [], Figure.savefig
    monkeypatch.setattr(Figure, "savefig", lambda f, *a, **k: figures.append(f) or save(f, *a, **k))
    return figures


@pytest.mark.parametrize("name", FIGURES)
def test_a_figure_keeps_a_name_as_text_and_states_its_run(evaluation, name):
    root = ElementTree.fromstring(FIGURES[name](evaluation, "svg"))
    assert AWKWARD in [text.text for text in root.findall(".//{*}text")]
    caption = " ".join("".join(root.find(".//{*}g[@id='caption']").itertext()).split())
    for fact in ("2 texts that all systems have, of 3", "c99 has own_count=true", "2 corrections"):
        assert fact in caption


def text_of(pdf):
    with PdfDocument(pdf) as document:
        (page,) = document
        return " ".join(page.get_textpage().get_text_range().split())


def test_a_pdf_has_real_text_and_no_type_3_font(evaluation):
    data = FIGURES["scores"](evaluation, "pdf")
    fonts = set(re.findall(rb"/Type /Font\s+/Subtype /(\w+)", data))
    assert fonts == {b"Type0", b"CIDFontType2"}  # The second is the first's descendant.
    assert AWKWARD.replace("深", "Shen") in text_of(data)


def test_the_bytes_are_the_same_on_any_thread_with_any_settings(evaluation):
    had_pyplot = "matplotlib.pyplot" in sys.modules
    first = [FIGURES["curves"](evaluation, kind) for kind in ("svg", "pdf")]
    with matplotlib.rc_context({"text.usetex": True}), ThreadPoolExecutor(4) as pool:
        again = list(pool.map(FIGURES["curves"], [evaluation] * 4, ["svg", "pdf"] * 2))
        assert matplotlib.rcParams["text.usetex"]
    assert again == first * 2
    assert b"<dc:date>" not in first[0]
    assert b"CreationDate" not in first[1]
    assert ("matplotlib.pyplot" in sys.modules) == had_pyplot


def test_the_marks_are_at_the_tables_means(evaluation, saved):
    FIGURES["scores"](evaluation, "svg")
    tables = report.means(evaluation), report.differences(evaluation, "c99")
    for axes, rows in zip(saved[0].axes, tables, strict=True):
        marks = [line.get_xdata()[0] for line in axes.lines if len(line.get_xdata()) == 1]
        assert marks == [row.estimates["f1"].mean for row in rows]


def test_slices_keep_the_systems_order_and_colours_and_their_labels_apart(corpus, saved):
    rows = {
        f"a system with a long name, {n}": Settings("uniform", durations=(n,)) for n in (9, 2, 3)
    }
    evaluation = evaluate(corpus, rows)
    found = common_slices(evaluation, "false cut", None)
    slices_figure(evaluation, found, "false cut", None, "svg")
    (figure,) = saved
    marks = [line for axes in figure.axes for line in axes.lines if len(line.get_xdata()) == 1]
    looks = {(each.method, mark.get_color()) for each, mark in zip(found, marks, strict=True)}
    assert len(looks) == len({color for _, color in looks}) == len(rows)
    for (one, above), (other, below) in combinations(zip(found, marks, strict=True), 2):
        if (one.aspect, one.index) == (other.aspect, other.index):
            assert [*rows].index(one.method) < [*rows].index(other.method)
            assert above.get_ydata()[0] < below.get_ydata()[0]
    figure.draw_without_rendering()
    panels = [each for axes in figure.axes for each in (axes, *axes.child_axes)]
    boxes = [label.get_window_extent() for axes in panels for label in axes.get_yticklabels()]
    assert len(boxes) > len(found)
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


def test_the_pages_and_the_command_load_without_the_libraries_for_papers():
    program = (
        "import sys, segviz.cli.evaluate, segviz.ui.compare.paper;"
        "assert not {'matplotlib', 'pylatexenc', 'anyascii'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True, cwd=Path(__file__).parents[2])


def test_with_nothing_to_slice_the_figure_says_so(evaluation):
    assert b"no such boundary" in slices_figure(evaluation, [], "miss", None, "svg")


def test_the_command_writes_a_pdf_only_to_a_file(corpus, tmp_path, capsys):
    command = ["evaluate", str(corpus), "--method=uniform"]
    assert main([*command, "-o", str(tmp_path / "scores.pdf")]) == 0
    assert "Mean F1 over 3 texts" in text_of(tmp_path / "scores.pdf")
    assert main([*command, "--format=pdf"]) == 2
    assert "-o scores.pdf" in capsys.readouterr().err
