"""Scores on the clock, and the agreement of several references."""

import csv
import io
import json
import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import segviz
from segviz.cli import main
from segviz.core.segmentation import Segmentation
from segviz.evaluation import paper, report
from segviz.evaluation.curves import precision_recall
from segviz.evaluation.selection import Selection, errors_csv, select
from segviz.metrics.annotators import agreement
from segviz.metrics.clock import time_scores
from segviz.readers import read_bytes

# Ten sentences, which start at 4 s and then at each full minute.
STARTS = [4, *range(60, 600, 60)]
TALK = "WEBVTT\n" + "".join(
    f"\n{s // 60:02}:{s % 60:02}.000 --> {s // 60:02}:55.000\nThe bees fill frame {s} today.\n"
    for s in STARTS
)
UPLOAD = "talk.vtt", TALK.encode()


def evaluate(reference, mine, seconds=15, source=UPLOAD, **more):
    """Each side is a file's name and content, or else what a dict of predictions holds."""
    true, own = (each if isinstance(each, tuple) else {"talk": each} for each in (reference, mine))
    return segviz.evaluate(
        source, [], references=true, predictions={"mine": own}, tolerance_seconds=seconds, **more
    )


def mine(evaluation, depth=1):
    return next(s for s in evaluation.scores if (s.method, s.depth) == ("mine", depth))


def test_times_are_scored_as_given_and_not_at_their_sentences():
    assert mine(evaluate({"times": [85]}, {"times": [95]})).f1 == 1  # At different gaps.
    assert mine(evaluate({"times": [100]}, {"times": [140]})).f1 == 0  # At one gap.
    twice = mine(evaluate({"times": [120]}, {"times": [118, 122]}))
    assert (twice.precision, twice.recall, twice.segments) == (0.5, 1, 3)


def test_a_boundary_between_sentences_is_at_the_start_of_the_next():
    assert mine(evaluate({"times": [135]}, {"ends": [2, 10]})).f1 == 1
    assert mine(evaluate({"times": [135.01]}, {"ends": [2, 10]})).f1 == 0
    assert mine(evaluate({"ends": [2, 10]}, {"ends": [3, 10]}, seconds=60)).f1 == 1
    assert mine(evaluate({"ends": [2, 10]}, {"ends": [3, 10]}, seconds=0)).f1 == 0


@pytest.mark.parametrize("opening", [[], [0], [4]])
def test_the_first_chapter_opens_no_boundary(opening):
    assert mine(evaluate({"times": [0, 130]}, {"times": [*opening, 130]})).f1 == 1


FEED = [{"startTime": 0, "title": "Intro"}, {"startTime": 130}, {"startTime": 425, "title": "End"}]
FORMS = [
    {"times": np.array([425, 130])},
    {"times": ["2:10", "7m05s"]},
    {"chapters": FEED},
    FEED,
    "0:00 Intro\n2:10 Frames\n7:05 End",
    ("talk.txt", "[0:00] Intro\n[2:10] Frames\n[7:05] End"),
    ("talk.txt", "0:00\n2:10\n7:05\n"),
    (
        "talk.md",
        "# Bees\n\nA talk.\n\n## Chapters\n\n- Frames (2:10)\n- End (7:05)\n\n## Links\n\nNone.",
    ),
    ("talk.vtt", "WEBVTT\n\n02:10.000 --> 07:05.000\nFrames\n\n07:05.000 --> 09:00.000\nEnd\n"),
    ("talk.json", json.dumps({"version": "1.2.0", "chapters": FEED})),
    ("talk.json", '[{"start": "00:02:10.000", "title": "A"}, {"start": "00:07:05", "title": "B"}]'),
    ("all.jsonl", '{"name": "talk", "times": [130, 425]}\n'),
    ("all.csv", "name,time,title\ntalk,0,Intro\ntalk,2:10,Frames\ntalk,425.0,End\n"),
]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_times(form):
    form = (form[0], form[1].encode()) if isinstance(form, tuple) else form
    (text,) = evaluate(form, form).texts.values()
    assert text.reference_times == text.predictions["mine"].times == [[130, 425]]
    assert text.reference == [[2, 7, 10]]


def test_times_beside_sentences_are_no_boundaries():
    table = "name,time,end_label\n" + "".join(f"talk,{s},{int(s == 60)}\n" for s in STARTS)
    marked = "".join(
        f"{'# Part' * (s in (4, 120))}\n\n[{s // 60}:{s % 60:02}] The bees fill a frame.\n\n"
        for s in STARTS
    )
    forms = ("a.csv", table.encode()), ("a.md", marked.encode()), {"ends": [2, 10], "times": STARTS}
    for form in forms:
        for seconds in (None, 15):
            assert mine(evaluate({"ends": [2, 10]}, form, seconds)).f1 == 1
    longer = "a.md", f"{marked}[9:30] They rest.".encode()
    assert "covers 11 sentences" in evaluate({"times": [130]}, longer).failures[0].reason


def test_a_name_may_spell_its_accents_either_way():
    table = "all.csv", "name,time\ncaf\xe9,130\ncafe\u0301,425\n".encode()
    (text,) = evaluate(table, table, source=("cafe\u0301.vtt", TALK.encode())).texts.values()
    assert text.reference_times == [[130, 425]]


def test_a_function_may_answer_in_times():
    document = replace(read_bytes(TALK.encode(), "talk.vtt"), reference=[[2, 10]])
    methods = {"mine": lambda _: "0:00 Intro\n2:10 Frames", "guided": "guided"}
    evaluation = segviz.evaluate(document, methods, tolerance_seconds=10)
    assert (mine(evaluation).f1, evaluation.failures) == (1, [])


@pytest.mark.parametrize(
    ("message", "arguments"),
    [
        ("has no times", {"source": ("talk.md", b"# A\n\nOne bee.\n\n# B\n\nTwo bees.")}),
        ("tolerance in seconds", {"seconds": None}),
        ("the text's from 0:04 to 9:55", {"mine": {"times": [130_000, 425_000]}}),
    ],
)
def test_what_cannot_be_scored_says_why(message, arguments):
    sides = {"reference": {"ends": [2, 10]}, "mine": {"times": [130]}}
    assert message in evaluate(**sides | arguments).failures[0].reason


@pytest.mark.parametrize(
    ("message", "times"),
    [("not a list", 5), ("-1 is not a time", [-1]), ("do not nest", [[60, 120], [130]])],
)
def test_bad_times_are_refused(message, times):
    with pytest.raises(segviz.InputError, match=message):
        evaluate({"times": [60]}, {"times": times})


def test_the_curve_pairs_as_the_score_does():
    scores = [0, 0.9, 0, 0, 0.5, 0, 0.7, 0, 0]
    evaluation = evaluate({"times": [130, 320, 425]}, {"ends": [2, 5, 10], "scores": scores})
    curve = precision_recall(evaluation, "mine")
    assert curve.own == (mine(evaluation).recall, mine(evaluation).precision) == (1 / 3, 1 / 2)
    assert (curve.thresholds, curve.recall) == ([0.9, 0.7], [1 / 3, 2 / 3])


def test_every_output_states_the_tolerance():
    evaluation = evaluate({"times": [130]}, {"times": [140]}, seconds=12.5)
    assert "within 12.5 s" in report.as_table(evaluation)
    assert report.as_table(evaluation).count("F1 ±12.5 s") == 2
    assert all("within 12.5 s" in table.caption for table in paper.all_tables(evaluation))
    assert all("F1 ±12.5 s" in table.header[4] for table in paper.all_tables(evaluation))
    saved = json.loads(report.as_json(evaluation))
    assert (saved["tolerance"], saved["tolerance_seconds"]) == (None, 12.5)
    rows = csv.DictReader(io.StringIO(report.as_csv(evaluation).lstrip("\ufeff")))
    assert {(row["tolerance"], row["tolerance_seconds"]) for row in rows} == {("", "12.5")}


def test_the_command_scores_lists_and_states_agreement(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    lists = {"a": "2:10 B\n7:05 C", "b": "2:00 B\n8:00 C", "mine": "2:20 B\n5:00 C"}
    for name, content in {"talk.vtt": TALK, **lists}.items():
        (tmp_path / name).write_text(content)
    command = "evaluate talk.vtt --references a --references b --predictions mine"
    main([*command.split(), "--tolerance-seconds", "15", "--format", "json"])
    saved = json.loads(capsys.readouterr().out)
    assert {s["method"]: s["f1"] for s in saved["scores"]}["mine"] == 0.5
    assert saved["agreement"] == [{"depth": 1, **vars(agreement([[[2, 7, 10], [2, 8, 10]]]))}]
    main([*command.split(), "--tolerance-seconds", "15"])
    assert "π = 0.737 and κ = 0.737 (B = 0.750, 2 annotators, 1 text)" in capsys.readouterr().out


def test_agreement_is_by_depth_over_the_texts_with_several_references(corpus):
    second = {"a": {"ends": [[6, 15, 26, 34], [15, 34]]}, "b": {"ends": [5, 27]}}
    evaluation = segviz.evaluate(corpus, {"none": lambda d: [len(d.sentences)]}, references=second)
    assert evaluation.agreement == {
        1: agreement([[[15, 34], [15, 34]], [[19, 27], [5, 27]]]),
        2: agreement([[[6, 15, 27, 34], [6, 15, 26, 34]]]),
    }
    assert f"κ = {evaluation.agreement[1].kappa:.3f}" in paper.method_note(evaluation, 1)
    assert not evaluate({"times": [60]}, {"times": [60]}).agreement


@pytest.mark.parametrize("seed", range(20))
def test_the_errors_are_those_that_the_score_counts(seed):
    generator = random.Random(seed)
    true, own = ([300, *generator.choices(range(5, 640, 5), k=8)] for _ in range(2))
    evaluation = evaluate({"times": [true, true[:3]]}, {"times": [own, own[:4]]})
    for depth, sides in enumerate([(true[:3], own[:4]), (true, own)], 1):
        listed = [each for each in evaluation.boundaries if each.depth == depth]
        kinds = Counter(each.kind for each in listed)
        paired, score = kinds["hit"] + kinds["near miss"], mine(evaluation, depth)
        assert score.f1 == time_scores(*sides, 15).f1
        assert score.recall == paired / (paired + kinds["miss"])
        assert score.precision == paired / (paired + kinds["false cut"])
        assert sorted(each.found_seconds for each in listed if each.found) == sorted(sides[1])


def test_errors_have_their_times_and_the_nearest_gaps():
    evaluation = evaluate({"times": [85, 160, 300]}, {"times": [95, 200, 310]})
    found = [(b.kind, b.gap, b.expected_seconds, b.found_seconds) for b in evaluation.boundaries]
    assert found == [
        ("near miss", 2, 85, 95),
        ("miss", 3, 160, None),
        ("false cut", 3, None, 200),
        ("hit", 5, 300, 310),
    ]
    assert errors_csv(evaluation).splitlines()[1].endswith(",85.0,95.0,15.0")


def test_a_rival_is_judged_by_its_times():
    systems = {"mine": [200, 400], "rival": [100, 210, 430]}
    evaluation = segviz.evaluate(
        UPLOAD,
        references={"talk": {"times": [100, 140]}},
        predictions={label: {"talk": {"times": times}} for label, times in systems.items()},
        tolerance_seconds=15,
    )
    errors = select(evaluation, Selection("mine", rival="rival"), {})
    assert [each.expected_seconds or each.found_seconds for each in errors] == [100, 400]


def test_a_corrected_reference_keeps_the_times_that_were_not_touched():
    corrections = {"talk.vtt": Segmentation.of([[2, 5, 10]])}
    evaluation = evaluate({"times": [140, 425]}, {"times": [150]}, corrections=corrections)
    assert [each.expected_seconds for each in evaluation.boundaries] == [140, 300]
