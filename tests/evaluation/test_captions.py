"""Systems are compared on the texts that all have, and a caption tells any two runs apart."""

import csv
import io
import json
import shutil
from dataclasses import replace
from statistics import fmean

import pytest

from segviz.evaluation import NO_BOUNDARIES, evaluate, paper, report
from segviz.evaluation.captions import texts_note
from segviz.evaluation.curves import precision_recall
from segviz.evaluation.selection import errors_csv
from segviz.evaluation.slices import common_slices
from segviz.topics import Settings

SAID = "Compared on the 2 texts that all systems have, of 3 (mine has 2)."
MINE = {"a.txt": [15, 34], "b.txt": [3, 27]}


@pytest.fixture
def partial(corpus):
    return evaluate(corpus, "uniform", predictions={"mine": MINE}, levels=1, durations=[8])


def test_the_numbers_are_those_of_a_corpus_of_the_common_texts(corpus, partial):
    both = [corpus / name for name in MINE]
    alone = evaluate(both, "uniform", predictions={"mine": MINE}, levels=1, durations=[8])
    assert report.means(partial) == report.means(alone)
    assert report.differences(partial, "uniform") == report.differences(alone, "uniform")
    assert common_slices(partial, "miss", None) == common_slices(alone, "miss", None)
    assert partial.mean("uniform", "pk").documents == 3
    assert texts_note(alone, None) == ""


def test_every_format_says_so(partial):
    assert all(SAID in table.caption for table in paper.all_tables(partial))
    assert paper.all_tables(partial)[0].caption.startswith("Means over 2 texts")
    assert report.as_table(partial).count(SAID) == 2
    saved = json.loads(report.as_json(partial))
    (compared,) = saved["compared"]
    assert (compared["note"], [name[-5:] for name in compared["documents"]]) == (SAID, [*MINE])
    assert {row["pk"]["documents"] for row in saved["means"] + saved["differences"]} == {2}
    rows = csv.DictReader(io.StringIO(report.as_csv(partial)))
    kept = [float(r["pk"]) for r in rows if (r["method"], r["compared"]) == ("uniform", "1")]
    assert fmean(kept) == pytest.approx(saved["means"][0]["pk"]["mean"])


def test_with_no_text_in_common_nothing_is_best(corpus):
    systems = {"one": {"a.txt": [15, 34]}, "other": {"b.txt": [3, 27]}}
    means = paper.all_tables(evaluate(corpus, predictions=systems))[0]
    assert not any(cell.is_bold for row in means.rows for cell in row)
    assert "No text was scored by every system" in means.caption


def test_annotators_of_a_few_texts_do_not_shrink_the_comparison(corpus):
    evaluation = evaluate(corpus, "uniform", references=MINE, levels=1)
    counts = {row.method: row.documents for row in report.means(evaluation)}
    assert counts == {"uniform": 3, "annotators": 2, NO_BOUNDARIES: 3}
    assert texts_note(evaluation, None) == "The row annotators has only 2 of those texts."


def test_a_flat_system_costs_the_others_no_finer_table(corpus):
    methods = {"deep": lambda text: text.reference, "flat": lambda text: text.reference[-1]}
    evaluation = evaluate(corpus, methods)
    assert [row.documents for row in report.means(evaluation, 2)] == [2, 2]
    assert texts_note(evaluation, 2) == ""
    assert texts_note(evaluation, None) == "Only the levels that all systems have are counted."


def test_curves_are_over_the_texts_for_which_all_have_scores(corpus):
    def scored(most):
        def system(text):
            count = len(text.sentences)
            return {"ends": [count], "scores": [*range(count - 1)] if count < most else None}

        return system

    evaluation = evaluate(corpus, {"all": scored(99), "short": scored(30)})
    assert [precision_recall(evaluation, name).documents for name in ("all", "short")] == [2, 2]


def test_systems_keep_their_order_in_every_slice(corpus):
    methods = {
        "late": lambda text: [len(text.sentences) - 1, len(text.sentences)],
        "even": "uniform",
    }
    found = common_slices(evaluate(corpus, methods, durations=[2]), "false cut", None)
    last = [each.method for each in found if each.label == "Last fifth"]
    assert last == ["late", "even"]


def test_runs_with_other_numbers_get_other_captions(corpus, tmp_path):
    def caption(sources=corpus, method="uniform", mine=MINE, **options):
        evaluation = evaluate(sources, {"ours": method}, predictions={"mine": mine}, **options)
        return paper.all_tables(evaluation)[0].caption

    captions = [
        caption(),
        caption(method="c99"),
        caption(method=Settings("c99", own_count=True)),
        caption(mine=MINE | {"b.txt": [4, 27]}),
        caption(corpus / "a.txt"),
        caption(corpus / "b.txt"),
        caption(levels=1),
        caption(language="de"),
    ]
    assert len(set(captions)) == len(captions)
    assert "ours has method=c99, own_count=true." in captions[2]
    assert "Only the references' coarsest level is scored." in captions[-2]
    assert "Read as German." in captions[-1]
    assert caption(shutil.copytree(corpus, tmp_path / "moved")) == captions[0]


def test_every_format_counts_the_corrections_and_gives_the_settings(corpus):
    evaluation = evaluate(corpus, {"c99": Settings("c99", own_count=True)})
    assert "correction to" not in report.as_table(evaluation)
    evaluation = replace(evaluation, corrections=1)
    for text in (report.as_table(evaluation), *(t.caption for t in paper.all_tables(evaluation))):
        assert "With 1 correction to the references." in text
        assert "c99 has own_count=true." in text
    saved = json.loads(report.as_json(evaluation))
    assert (saved["corrections"], saved["settings"]) == (1, {"c99": {"own_count": True}})
    for table in (report.as_csv(evaluation), errors_csv(evaluation)):
        row = next(csv.DictReader(io.StringIO(table)))
        assert (row["corrections"], row["settings"]) == ("1", "own_count=true")


def test_a_caption_says_when_the_texts_are_too_few_for_any_verdict():
    assert "no difference can reach" in report.test_note(1, 6)
    assert "no difference can reach" not in report.test_note(1, 7)
