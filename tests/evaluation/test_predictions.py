import io
import json
import zipfile
from dataclasses import replace

import numpy as np
import pytest

import segviz
from segviz.cli import main
from segviz.errors import InputError
from segviz.evaluation import NO_BOUNDARIES, evaluate, report
from segviz.evaluation.matching import assign
from segviz.evaluation.prediction_files import Entry, read_predictions
from segviz.evaluation.predictions import Prediction
from segviz.evaluation.records import ANNOTATORS
from segviz.export.tables import segments_csv
from segviz.readers import as_document

SIX = replace(as_document(list("abcdef")), name="a.txt", reference=[[2, 6]])
NESTED = [[2, 5, 6], [5, 6]]


def only(name, content):
    (entry,) = read_predictions((name, content.encode() if isinstance(content, str) else content))
    return entry.prediction


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("p.jsonl", '{"name": "a", "levels": [[2, 5, 6]]}\n'),
        ("p.jsonl", '{"id": 7, "ends": [2.0, 5.0, 6.0], "model": "x"}'),
        ("p.txt", '\ufeff{"name": "a", "lengths": [2, 3, 1]}\r\n\r\n'),
        ("p.jsonl", '{"name": "a", "end_labels": [0, 1, 0, 0, 1, 1]}'.encode("utf-16")),
        ("p.jsonl", '{"name": "a", "end_labels": [false, true, false, false, true, false]}'),
        ("p.json", json.dumps([{"name": "a", "start_labels": [1, 0, 1, 0, 0, 1]}], indent=1)),
        ("p.json", '{"a": {"start_labels": [0, 0, 1, 0, 0, 1], "ends": [2, 5, 6]}}'),
        ("p.csv", "name,end\na,2\na,5\na,6\n"),
        ("p.csv", "My run\n\nName;Length\r\na;2\r\n;\r\na;3,0\r\na; 1 \r\n"),
        ("p.csv", ',document,ends\n0,a,"[2, 5, 6]"\n'),
        ("p.csv", 'name,lengths\na,"2,3,1"\n'),
        ("p.tsv", "name\tlengths\na\t2 3 1\n"),
        ("p.csv", "name,End label\na,FALSE\na,TRUE\na,FALSE\na,FALSE\na,TRUE\na,TRUE\n"),
        ("p.csv", "sentence,start_label\n2,1\n5,1\n0,0\n1,0\n3,0\n4,0\n"),
        ("a.txt", "==========\na\nb\n==========\nc\nd\ne\n==========\nf\n==========\n"),
    ],
)
def test_every_convention_gives_the_same_ends(name, content):
    assert only(name, content).levels == [[2, 5, 6]]


def test_levels_come_from_lists_columns_and_our_own_exports(tmp_path):
    result = segviz.from_levels(SIX, NESTED)
    segviz.save(result, tmp_path / "saved.json")
    (saved,) = read_predictions(tmp_path / "saved.json")
    assert (saved.name, saved.prediction.levels) == ("a.txt", NESTED)
    assert only("p.jsonl", '{"lengths": [[2, 3, 1], [5, 1]]}').levels == NESTED
    assert only("p.csv", "level,end\n1,5\n1,6\n0,2\n0,5\n0,6\n").levels == NESTED
    assert only("p.csv", segments_csv(result)).levels == NESTED


def test_a_score_for_each_sentence_goes_with_its_label():
    scores = {"scores": [0.1, 0.2, 0.3]}
    assert only("p", json.dumps({"end_labels": [0, 1, 1]} | scores)).scores == (0.1, 0.2)
    assert only("p", json.dumps({"start_labels": [1, 0, 1]} | scores)).scores == (0.2, 0.3)
    assert only("p", json.dumps({"ends": [2, 4]} | scores)).scores == (0.1, 0.2, 0.3)
    assert only("p.csv", "end_label;score\n0;0,25\n1;0,5\n1;\n").scores == (0.25, 0.5)


def test_numbers_may_be_written_as_other_locales_write_them():
    table = "end_label;score\n0;\N{MINUS SIGN}1,5\n1;0\N{FULLWIDTH FULL STOP}5\n1;\n"
    assert only("p.csv", table).scores == (-1.5, 0.5)


def test_a_comment_above_json_lines_costs_only_its_own_line():
    content = b'# run 3\n{"name": "a", "ends": [2, 5, 6]}\n'
    comment, entry = read_predictions(("p.jsonl", content))
    assert comment.name == "p.jsonl, line 1"
    assert "not valid JSON" in str(comment.prediction)
    assert entry.prediction.levels == [[2, 5, 6]]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("p", '{"name": "a", "labels": [0, 1, 0]}', "Nothing says how.*end_labels"),
        ("p", '{"name": "a", "boundaries": [2, 6]}', "Nothing says how"),
        ("p", "[2, 5, 6]", "bare list"),
        ("p.csv", "name,label\na,0\na,1\n", "No column says how"),
        ("p.csv", "name,end\na,two\n", "'two' is not a number"),
        ("p", '{"ends": [3, 2, 1]}', "not segment lengths"),
        ("p", '{"ends": [0, 2, 6]}', "from 1 up"),
        ("p", '{"ends": [2.5, 6]}', "whole numbers"),
        ("p", '{"ends": ["2", "6"]}', "not a list of numbers"),
        ("p", '{"ends": [2, 6], "lengths": [2, 6]}', "disagree"),
        ("p", '{"end_labels": [0.2, 0.9]}', "not all 0 or 1"),
        ("p", '{"levels": [[5, 6], [2, 5, 6]]}', "finest first"),
        ("p", '{"ends": [3], "scores": [1, 2, 3]}', "3 scores for 3 sentences"),
        ("p", '{"ends": [3], "scores": [1, NaN]}', "not a number"),
        ("p.txt", "Only some words.", "no boundaries"),
        ("p.jsonl", "", "predictions are empty"),
    ],
)
def test_nothing_is_guessed(name, content, cause):
    with pytest.raises(InputError, match=cause):
        only(name, content)


@pytest.mark.parametrize(
    ("names", "texts", "expected"),
    [
        (["a.txt", "b"], ["corpus/a.txt", "corpus/b.md"], {"corpus/a.txt": 0, "corpus/b.md": 1}),
        (["C:\\runs\\a.txt.seg"], ["a.txt", "b.txt"], {"a.txt": 0}),
        (["x/2/0.ref", "x/1/0.ref"], ["c/1/0.ref", "c/2/0.ref"], {"c/1/0.ref": 1, "c/2/0.ref": 0}),
        (["2/0.ref", "1/0.ref"], ["1/0.ref"], {"1/0.ref": 1}),
        (["a.md", "a.txt"], ["a.txt", "a.md"], {"a.md": 0, "a.txt": 1}),
        (["0.ref"], ["0.ref", "1/0.ref"], {"0.ref": 0}),
        (["0.ref"], ["1/0.ref", "2/0.ref"], {}),
        (["talk.2"], ["talk.1"], {}),
    ],
)
def test_a_name_finds_its_own_text_or_none(names, texts, expected):
    assigned, strays = assign([Entry(n, Prediction([[i]])) for i, n in enumerate(names)], texts)
    assert {text: entry.prediction.levels[0][0] for text, (entry,) in assigned.items()} == expected
    assert len(strays) == len(names) - len(expected)


def test_a_bad_prediction_is_named_and_the_rest_go_on(corpus):
    lines = [
        '{"name": "a.txt", "levels": [[6, 15, 27, 34], [15, 34]]}',
        '{"name": "b.txt", "ends": [5, ',
        '{"name": "c.txt", "ends": [9, 13]}',
        '{"name": "z.txt", "ends": [9]}',
    ]
    file = "p.jsonl", "\n".join(lines).encode()
    evaluation = evaluate(corpus, "uniform", predictions={"theirs": file})
    reasons = {f.document.removeprefix(f"{corpus}/"): f.reason for f in evaluation.failures}
    assert list(reasons) == ["b.txt", "c.txt", "p.jsonl, line 2", "z.txt"]
    assert "covers 13 sentences and the text has 14" in reasons["c.txt"]
    assert evaluation.by_document("theirs", "f1") == {str(corpus / "a.txt"): 1}
    assert evaluation.mean("uniform", "f1").documents == 3


def test_functions_are_methods_and_may_fail_on_one_text(corpus):
    evaluation = evaluate(
        corpus,
        {
            "even": "uniform",
            "oracle": lambda document: document.reference,
            "array": lambda document: np.array(document.reference[-1]),
            "result": lambda document: segviz.from_levels(document, document.reference),
            "fragile": lambda document: {"a.txt": {"lengths": [15, 19]}}[document.name],
        },
    )
    for name in ("oracle", "array", "result", "fragile"):
        assert evaluation.mean(name, "f1").mean == 1
    assert [(f.method, f.reason) for f in evaluation.failures] == [
        ("fragile", f"It raised KeyError: '{name}.txt'") for name in "bc"
    ]


def test_a_flat_system_is_compared_on_its_one_level(corpus):
    def wrong_below(document):
        return [sorted({1, *document.reference[-1]}), document.reference[-1]]

    evaluation = evaluate(corpus, {"flat": lambda d: d.reference[-1], "deep": wrong_below})
    assert evaluation.mean("deep", "f1").mean < 1
    assert evaluation.difference("flat", "deep", "f1").mean == 0
    assert report.depths(evaluation) == [1, 2]
    assert report.level_notes(evaluation)[0].endswith("flat.")


def test_guided_runs_unasked_only_if_there_is_nothing_else_to_compare():
    one = {"a.txt": [6]}
    assert evaluate(SIX, predictions={"x": one}).systems == ["guided", "x"]
    assert evaluate(SIX, predictions={"x": one, "y": one}).systems == ["x", "y"]
    for taken in ("guided", NO_BOUNDARIES):
        with pytest.raises(InputError, match="taken"):
            evaluate(SIX, predictions={taken: one})


def test_other_annotators_are_the_ceiling_and_can_give_a_text_its_reference():
    others = [{"a": [2, 6]}, {"a": [4, 6]}]
    evaluation = evaluate(SIX, "uniform", references=others)
    assert evaluation.methods == ["uniform", ANNOTATORS, NO_BOUNDARIES]
    assert evaluation.mean(ANNOTATORS, "f1").mean == 0.5
    assert {error.method for error in evaluation.errors} == {"uniform"}
    bare = evaluate(replace(SIX, reference=None), "uniform", references=others)
    assert (bare.texts["a.txt"].reference, bare.mean(ANNOTATORS, "f1").mean) == ([[2, 6]], 0)


def test_a_damaged_member_costs_a_zip_only_itself(corpus):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as file:
        file.writestr("bad.txt", "These bytes will be changed.")
        file.write(corpus / "a.txt", "a.txt")
    evaluation = evaluate(("all.zip", archive.getvalue().replace(b"These", b"Those")), "uniform")
    assert list(evaluation.texts) == ["a.txt"]
    assert [failure.document for failure in evaluation.failures] == ["bad.txt"]
    assert evaluation.failures[0].reason.startswith("bad.txt is damaged inside the zip file.")


def test_the_command_takes_predictions_and_never_writes_over_them(corpus, tmp_path, capsys):
    flat = tmp_path / "flat.csv"
    flat.write_text("name,end\na,34\nb,27\nc,14\n")
    command = [
        "evaluate",
        str(corpus),
        "--predictions",
        f"mine={corpus}",
        "--predictions",
        str(flat),
    ]
    assert main([*command, "--references", str(corpus), "--format", "json"]) == 0
    output, messages = capsys.readouterr()
    means = {row["method"]: row["f1"]["mean"] for row in json.loads(output)["means"]}
    assert means == {"mine": 1, "flat": 0, ANNOTATORS: 1, NO_BOUNDARIES: 0}
    assert json.loads(output)["differences"][0]["f1"]["p_value"] == 0.25
    assert "Scored 3 of 3." in messages
    for name, start in (("t.tex", "\\providecommand"), ("f.svg", "<svg")):
        assert main([*command, "-o", str(tmp_path / name)]) == 0
        assert (tmp_path / name).read_text().startswith(start)
    assert main([*command, "--format", "errors"]) == 0
    assert capsys.readouterr().out.count(",flat,1,miss,") == 3
    assert main([*command, "-o", str(flat)]) == 2
