"""Each row has its own settings, and the exports give every one that is not the default."""

import json
from dataclasses import fields

import pytest

import segviz
from segviz.cli import main
from segviz.cli.rows import parse_rows
from segviz.evaluation import evaluate
from segviz.evaluation.rows import own_settings, spell_value
from segviz.topics import Settings

CHANGES = {
    "durations": (4.5, 9.0),
    "alpha": 0.12345678,
    "seed": 3,
    "start": "random",
    "stop_words": ("um", "uh"),
    "cues": False,
    "at_paragraphs": False,
    "exact": True,
    "own_count": True,
    "embedding_model": "C:\\models\\mine",
    "counts": (4, 2),
    "min_length": 2,
    "max_length": 20,
    "min_seconds": 1.5,
    "keep_headings": True,
    "max_words": 300,
}


def test_every_setting_is_recorded_and_can_be_typed_as_it_is_spelled(monkeypatch):
    monkeypatch.setattr("segviz.cli.rows.method_named", lambda name: None)  # Needs no extra.
    assert {each.name for each in fields(Settings)} == {*CHANGES, "method", "terms"}
    for name, value in CHANGES.items():
        method = "c99" if name == "own_count" else "semantic"
        typed = parse_rows([f"{method}:{name}={spell_value(value)}"], {})[method]
        assert own_settings(typed) == {name: value}


def test_a_setting_that_the_method_ignores_is_not_claimed():
    assert own_settings(Settings("texttiling", alpha=0.1, seed=4, own_count=True)) == {}


def test_a_row_keeps_its_own_lengths_or_counts(corpus):
    rows = {
        "uniform": "uniform",
        "short": Settings("uniform", durations=(2, 4)),
        "five": Settings("uniform", counts=(5,)),
    }
    evaluation = evaluate(corpus / "a.txt", rows)
    (text,) = evaluation.texts.values()
    alone = segviz.segment(text.document, method="uniform", durations=(2, 4))
    assert text.predictions["short"].levels == alone.levels
    assert len(text.predictions["five"].levels[0]) == 5
    assert [evaluation.given[label] for label in rows] == ["true lengths", "", ""]
    assert evaluation.fitting == (
        "Given each text's true mean lengths: uniform. Settings are the defaults, except that "
        "short has method=uniform, durations=2,4; five has method=uniform, counts=5."
    )


def test_one_rows_alpha_leaves_the_others_alone(corpus, capsys):
    def run(*flags):
        assert main(["evaluate", str(corpus), "--format=json", *flags]) == 0
        output, messages = capsys.readouterr()
        scores = json.loads(output)["scores"]
        return [row for row in scores if row["method"] == "greedy-bayes"], messages

    baseline = "--method=greedy-bayes", "--own-count"
    plain, _ = run("--method=guided", *baseline)
    own, quiet = run("--method=guided:alpha=100", *baseline)
    shared, warned = run("--method=guided", *baseline, "--alpha=100")
    assert plain == own != shared
    assert "--alpha" not in quiet
    assert "each of guided, greedy-bayes. For one alone, write --method guided:alpha=100." in warned


def test_rows_of_one_method_get_labels_of_their_own():
    rows = parse_rows(["guided", "guided:alpha=1", "α = 2=guided:alpha=2", "c99"], {"alpha": 5})
    assert {label: each.alpha for label, each in rows.items()} == {
        "guided": 5,
        "guided:alpha=1": 1,
        "α = 2": 2,
        "c99": 5,
    }


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (["texttiling:alpha=1"], "has no setting 'alpha'"),
        (["guided:alpha"], "has no value"),
        (["guided:alpha=big"], "not auto, learn or a number"),
        (["guided:seed=1.5"], "not a whole number"),
        (["guided:cues=maybe"], "not true or false"),
        (["mine=nope"], "no method 'nope'"),
        (["a=guided", "a=c99"], "Two methods have the label"),
    ],
)
def test_a_row_that_is_unclear_is_refused(rows, cause):
    with pytest.raises(segviz.InputError, match=cause):
        parse_rows(rows, {})
