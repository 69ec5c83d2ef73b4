import csv
import io
import json
import sys
import zipfile
from dataclasses import replace
from types import ModuleType

import joblib
import pytest

from segviz.cli import main
from segviz.errors import InputError
from segviz.evaluation import NO_BOUNDARIES, Estimate, evaluate, report
from segviz.evaluation.comparison import Comparison
from segviz.readers import as_document, read
from segviz.topics import METHODS, Settings, suggest_durations

PAIR = ["greedy-textseg", "uniform"]


def test_true_durations_and_the_no_boundaries_row(corpus):
    evaluation = evaluate(corpus, PAIR)
    assert evaluation.methods == [*PAIR, NO_BOUNDARIES]
    assert evaluation.mean("greedy-textseg", "f1") == Estimate(1, 1, 1, 3)
    assert evaluation.mean(NO_BOUNDARIES, "f1").mean == 0
    counts = evaluation.by_document("uniform", "segments", depth=2)
    assert counts == {str(corpus / "a.txt"): 4, str(corpus / "b.txt"): 3}
    gain = evaluation.difference("uniform", "greedy-textseg", "window_diff")
    assert gain.mean == pytest.approx(evaluation.mean("uniform", "window_diff").mean)
    assert gain.low > 0


def test_levels_pair_from_the_coarsest_down(corpus):
    def counts(name, **options):
        scores = evaluate(corpus / name, "uniform", **options).scores
        return [
            (s.depth, s.segments, s.reference_segments) for s in scores if s.method == "uniform"
        ]

    assert counts("a.txt", levels=1) == [(1, 2, 2)]
    assert counts("a.txt", durations=[11]) == [(1, 3, 2)]
    assert counts("c.txt", durations=[2, 7]) == [(1, 2, 2)]
    coarsest = suggest_durations(read(corpus / "a.txt"))[-1]
    assert counts("a.txt", durations="auto")[0] == (1, int(34 / coarsest + 0.5), 2)


def test_words_widen_the_window(corpus):
    score = evaluate(corpus / "c.txt", "uniform", unit="words").scores[0]
    assert score.window == 14 * 8 // 4


def test_bad_files_are_named_and_the_rest_go_on(corpus):
    (corpus / "empty.txt").write_bytes(b"")
    (corpus / "plain.txt").write_text("There is no heading here. Nor is there one here.")
    crossed = replace(as_document(["a", "b", "c"]), name="crossed", reference=[[1, 3], [2, 3]])
    short = replace(crossed, name="short", reference=[[1, 2]])
    seen = []
    evaluation = evaluate(
        [corpus, corpus / "gone.txt", ("broken.zip", b"PK"), crossed, short],
        "uniform",
        on_progress=lambda done, total, name: seen.append((done, total)),
    )
    reasons = {f.document.removeprefix(f"{corpus}/"): f.reason for f in evaluation.failures}
    assert list(reasons) == ["empty.txt", "plain.txt", "gone.txt", "broken.zip", "crossed", "short"]
    assert "no reference" in reasons["plain.txt"]
    assert "do not nest" in reasons["crossed"]
    assert "covers 2 sentences" in reasons["short"]
    assert evaluation.mean("uniform", "pk").documents == 3
    assert seen == [(done, 9) for done in range(1, 10)]


def test_a_method_that_refuses_a_text_leaves_the_others(corpus, monkeypatch):
    monkeypatch.setitem(METHODS, "uniform", replace(METHODS["uniform"], max_sentences=30))
    evaluation = evaluate(corpus, PAIR)
    assert [failure.method for failure in evaluation.failures] == ["uniform"]
    assert evaluation.mean("greedy-textseg", "pk").documents == 3
    assert evaluation.difference(*PAIR, "pk").documents == 2


def test_a_reference_without_boundaries_is_scored():
    document = replace(as_document(["One.", "Two.", "Three."]), reference=[[3]])
    assert evaluate(document, "uniform").mean("uniform", "f1").mean == 1


def test_zips_open_and_equal_names_stay_apart(corpus):
    data = (corpus / "a.txt").read_bytes()
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as file:
        file.writestr("=a.txt", data)
    evaluation = evaluate([("all.zip", archive.getvalue()), ("=a.txt", data)], "uniform")
    assert list(evaluation.by_document("uniform", "pk")) == ["=a.txt", "=a.txt (2)"]
    assert next(csv.DictReader(io.StringIO(report.as_csv(evaluation))))["document"] == "'=a.txt"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"methods": ["nope"]}, "no method"),
        ({"methods": {"mine": Settings(durations=(9, 3))}}, "decrease"),
        ({"durations": [9, 3]}, "decrease"),
        ({"durations": "true"}, "durations"),
        ({"unit": "pages"}, "unit"),
        ({"levels": 0}, "levels"),
        ({"tolerance": -1}, "tolerance"),
        ({"jobs": 0}, "jobs"),
        ({"language": "klingon"}, "language"),
    ],
)
def test_bad_options_are_refused(corpus, options, cause):
    with pytest.raises(InputError, match=cause):
        evaluate(corpus, **options)


def test_the_interval_is_about_two_standard_errors():
    estimate = Estimate.of([0, 1] * 200)
    assert (estimate.low, estimate.high) == pytest.approx((0.451, 0.549), abs=0.006)
    assert Estimate.of([0.3]) == Estimate(0.3, 0.3, 0.3, 1)


def test_the_strip_covers_exactly_the_erring_windows():
    comparison = Comparison(as_document(["Word."] * 20), "", [[10, 20]], [[20]])
    assert comparison.window_errors(0) == [(7.5, 12.5)]
    assert comparison.scores[0].window_diff == 5 / 15


def test_a_dask_cluster_gives_the_same_scores(corpus, monkeypatch):
    distributed = pytest.importorskip("distributed")
    # A new process imports the main module again, and AppTest leaves app.py in that place.
    monkeypatch.setitem(sys.modules, "__main__", ModuleType("__main__"))
    cluster = distributed.LocalCluster(
        n_workers=1,
        host="127.0.0.1",
        dashboard_address=None,
        worker_dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )
    with cluster, distributed.Client(cluster) as client:
        with joblib.parallel_config(backend="dask", n_jobs=-1):
            remote = evaluate(corpus, PAIR)
        executed = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert sum(executed.values()) > 0
    assert remote == evaluate(corpus, PAIR)


def test_the_command_agrees_with_the_library_in_every_format(corpus, tmp_path, capsys):
    (corpus / "empty.txt").write_bytes(b"")
    command = ["evaluate", str(corpus), "--method", PAIR[0], "--method", PAIR[1]]
    expected = evaluate(corpus, PAIR)

    assert main(command) == 0
    table, messages = capsys.readouterr()
    assert all(part in table for part in ("no boundaries", "sentences", "Paired differences"))
    assert "empty.txt" in messages
    assert "Scored 3 of 4." in messages

    assert main([*command, "--format", "json", "--jobs", "2"]) == 0
    assert json.loads(capsys.readouterr().out)["scores"] == [vars(s) for s in expected.scores]

    assert main([*command, "-o", str(tmp_path / "scores.csv")]) == 0
    assert (tmp_path / "scores.csv").read_text() == report.as_csv(expected)


def test_the_command_refuses_in_one_line(corpus, capsys):
    text = corpus / "a.txt"
    before = text.read_text()
    for arguments, cause in [
        ([str(corpus / "gone.txt")], "gone.txt"),
        ([str(text), "--durations", "x"], "durations"),
        ([str(corpus), "-o", str(text)], "is the input"),
    ]:
        assert main(["evaluate", *arguments, "--method", "uniform"]) == 2
        output, message = capsys.readouterr()
        assert (output, message.count("\n")) == ("", 1)
        assert cause in message
    assert text.read_text() == before


def test_the_command_names_the_files_that_it_passes_over(tmp_path, capsys):
    (tmp_path / "a.md").write_text("# Ships\n\nShips sail. Ships dock.\n\n# Bees\n\nBees hum. So.")
    (tmp_path / "scores.csv").write_text("a,b\n1,2\n")
    assert main(["evaluate", str(tmp_path), "--method", "uniform"]) == 0
    assert "scores.csv" in capsys.readouterr().err
