"""The LaTeX compiles with any name, and nothing in it is wider than the text."""

import os
import re
import shutil
import subprocess
import textwrap
from collections import Counter

import pytest

from segviz.evaluation import evaluate, paper
from segviz.evaluation.latex import as_latex
from segviz.evaluation.latex_text import as_text, is_transliterated
from segviz.evaluation.paper import Cell, Table
from segviz.evaluation.selection import ANY_TAG
from segviz.topics import Settings

NAMES = [
    "α ≥ 0.1, σ",
    "[a_b] <i>|50% & \\x #1 $^~{",
    "*Łódź, Zürich, cafe\u0301, Việt, Þór",
    "深圳の話題 Жук 🙂\x00\ud800\n\n\\end{document}",
    "W" * 60,
    "roberta-large-finetuned_on_wiki727k_lr3e-5_seed42",
]
PAGES = {
    "article": r"\documentclass{article}",
    "large type": r"\documentclass[12pt]{article}\usepackage[T1]{fontenc}",
    # ACL's page and type size. Its Times is narrower than this font.
    "ACL": r"\documentclass[11pt,a4paper,twocolumn]{article}\usepackage[margin=2.5cm]{geometry}",
}


@pytest.fixture
def faults(tmp_path):
    """Give a function that compiles some LaTeX, and returns the log's complaints."""
    if not shutil.which("pdflatex"):
        message = "Compiling LaTeX needs pdflatex on PATH, as from texlive-latex-base."
        if os.environ.get("CI"):
            pytest.fail(message)
        pytest.skip(message)

    def compiled(latex, page="article"):
        source = rf"{PAGES[page]}\begin{{document}}Text.{latex}\end{{document}}"
        (tmp_path / "paper.tex").write_text(source, "utf-8")
        # A draft sets every page, but makes no bitmaps of fonts.
        command = ["pdflatex", "-draftmode", "-interaction=batchmode", "-no-shell-escape", "paper"]
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=100)
        log = (tmp_path / "paper.log").read_text("utf-8", "replace")
        found = re.findall(r"(?m)^(?:!|Overfull|Missing character|.*Float too large).*", log)
        assert found or run.returncode == 0
        return found

    return compiled


def test_the_check_sees_a_fault(faults):
    assert "Overfull" in faults(r"\hbox to 1pt{wide}")[0]
    assert faults("α")[0].startswith("!")


@pytest.mark.parametrize("page", PAGES)
def test_tables_compile_and_fit_whatever_the_names(corpus, faults, page):
    methods = {"guided": "guided"} | dict.fromkeys(NAMES, Settings("uniform"))
    evaluation = evaluate(corpus, methods, levels=1)
    each = Counter(dict.fromkeys(methods, 12_345))
    tags = dict.fromkeys([ANY_TAG, *NAMES, *(f"tag {n}" for n in range(60))], each)
    tables = [*paper.all_tables(evaluation), paper.tags_table(evaluation, tags)]
    found = faults(as_latex(tables), page)
    if page == "large type":  # There, the header and caption with these names nearly fill a page.
        found = [fault for fault in found if "Float too large" not in fault]
    assert found == []


def test_every_character_compiles(faults):
    characters = [chr(code) for code in range(0x3000)]
    kept = [each for each in characters if not is_transliterated(each)]
    words = [each * 20 for each in kept] + textwrap.wrap("".join(characters), 20)
    tables = [Table(["Tag", word], [[Cell(word), Cell(word)]], word) for word in words]
    assert faults("\\clearpage".join(as_latex([table]) for table in tables)) == []


def test_a_very_long_caption_is_kept_whole(faults):
    latex = as_latex([Table(["a", "b"], [[Cell("c"), Cell("d")]], "word " * 800)])
    assert latex.count("word") == 800
    assert [fault for fault in faults(latex, "ACL") if "Float too large" not in fault] == []


def test_the_usual_tables_stay_in_one_piece_with_their_scores(corpus):
    methods = {"even": "uniform", "perfect": lambda document: document.reference}
    latex = as_latex(paper.tables(evaluate(corpus, methods, durations="reference"), "perfect"))
    assert latex.count(r"\begin{table*}") == 2
    assert latex.isascii()
    assert r"\textbf{1.000}\\[-2pt]\scriptsize [1.000, 1.000]" in latex
    assert r"$-$1.000 {\scriptsize (p=1.000)}" in latex
    for fact in ("within 1 sentence", "for 6 tests", "true mean lengths: even", r"SciPy \d"):
        assert re.search(fact, latex)


def test_a_name_stays_text():
    assert as_text("α ≥ é") == r"{\ensuremath{\alpha}} {\ensuremath{\geq}} {\'e}"
    assert as_text("[a_b 5% \\x --") == r"{[}a\_b 5\% \textbackslash{}x -{}-"
    latex = as_latex([Table(["Tag", "n"], [[Cell("深圳"), Cell("1")]], "Tags.")])
    assert r"ShenZhen & 1 \tabularnewline % Transliterated from: 深圳" in latex
