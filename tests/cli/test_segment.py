import argparse
import csv
import io
import json
import re
import shutil
import sys
from dataclasses import fields
from pathlib import Path

import pytest

import segviz
from segviz.cli import main, segment
from segviz.export import EXPORTS
from segviz.storage.analysis import from_json
from segviz.topics import Settings

INPUTS = Path(__file__).parents[1] / "inputs"
INTERVIEW = INPUTS / "04_zoom_interview.vtt"
HANDBOOK = INPUTS / "07_handbook.md"
SAVED = Path(__file__).parents[1] / "storage" / "analysis_v1.json"


@pytest.fixture
def run(capsys):
    def succeed(*arguments):
        status = main(["segment", *map(str, arguments)])
        out, err = capsys.readouterr()
        assert status == 0, err
        return out

    return succeed


@pytest.fixture
def refusal(capsys):
    def fail(*arguments):
        status = main(["segment", *map(str, arguments)])
        out, err = capsys.readouterr()
        assert (status, out, err.count("\n")) == (2, "", 1), err
        return err

    return fail


def test_json_is_the_librarys_result(run):
    saved = json.loads(run(INTERVIEW, "--durations", "3,6", "--format", "json"))
    result = segviz.segment(segviz.read(INTERVIEW), durations=[3, 6])
    assert saved["format_version"] == 2
    assert saved["text"] == result.document.text
    assert saved["sentences"] == [list(span) for span in result.document.sentences]
    assert saved["levels"] == result.levels


@pytest.mark.parametrize(
    ("arguments", "mentions"),
    [
        ([HANDBOOK], 1),
        ([HANDBOOK, INTERVIEW, INPUTS / "08_article.html"], 1),
        ([HANDBOOK, "--keep-headings"], 0),
        ([HANDBOOK, "--no-keep-headings"], 0),
        ([INTERVIEW], 0),
        (["markers.txt"], 0),
        (["titled.md"], 0),
    ],
)
def test_unused_headings_are_mentioned_once(arguments, mentions, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("markers.txt").write_text("========,1,Bees\nBees fly.\n========,1,Ants\nAnts dig.\n")
    Path("titled.md").write_text("# Insects\n\nBees fly. Ants dig.\n")
    assert main(["segment", *map(str, arguments)]) == 0
    out, err = capsys.readouterr()
    assert (out.count("--keep-headings"), err.count("--keep-headings")) == (0, mentions)


def test_standard_input_reads_like_a_file(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(INTERVIEW.read_bytes())))
    assert run("-") == run(INTERVIEW)


def test_notes_go_to_standard_error(capsys):
    assert main(["segment", str(INTERVIEW), "--durations", "50"]) == 0
    out, err = capsys.readouterr()
    assert out.count("\n") == 1
    assert "1 topic (guided, durations 50" in err
    assert "only one topic" in err


def test_progress_shows_on_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert main(["segment", str(INTERVIEW)]) == 0
    out, err = capsys.readouterr()
    assert "Round 1" in err
    assert "Round" not in out


def test_control_characters_reach_a_pipe_but_not_a_terminal(run, monkeypatch, tmp_path):
    source = tmp_path / "saved.json"
    source.write_bytes(SAVED.read_bytes().replace(b'"Host"', rb'"\u001b[31m"'))
    assert "\x1b[31m" in run(source, "--format", "csv")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "\ufffd[31m" in run(source, "--format", "csv")


def test_every_setting_has_a_flag():
    parser = argparse.ArgumentParser()
    segment.add_arguments(parser)
    for field in fields(Settings):
        if field.name != "terms":  # A command line cannot hold a function.
            assert f"--{field.name.replace('_', '-')}" in parser.format_help()


def test_flags_reach_the_settings(run):
    flags = (
        "--durations 2.5,6 --alpha 0.3 --seed 7 --start random --stop-words hive,honey --no-cues "
        "--no-at-paragraphs --exact --own-count --embedding-model m --language fr --format json"
    )
    result = from_json(run(INTERVIEW, *flags.split()).encode())
    assert result.document.language == "fr"
    assert result.settings == Settings(
        "guided", (2.5, 6), 0.3, 7, "random", ("hive", "honey"), False, False, True, True, "m"
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--durations", "a,b"], "not a list such as 12,50"),
        (["--durations", "50,12"], "decrease"),
        (["--durations", "nan"], "nan"),
        (["--alpha", "big"], "not auto, learn or a number"),
        (["--alpha", "0"], "Alpha is 0"),
        (["--method", "oracle"], "no method 'oracle'"),
        (["--language", "elvish"], "elvish"),
        (["--format", "pdf"], "invalid choice"),
        (["--format", "chapters"], "need times"),
        (["--format", "gamma", "--method", "uniform"], "no gamma"),
    ],
)
def test_bad_settings(refusal, arguments, cause):
    assert cause in refusal(HANDBOOK, *arguments)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no text|empty"),
        (bytes(range(256)) * 8, "binary"),
        (SAVED.read_bytes()[:900], "truncated"),
        (b'{"format_version": 99}', "newer"),
    ],
    ids=["empty", "binary", "truncated", "newer"],
)
def test_bad_file_leaves_the_output_as_it_was(refusal, tmp_path, data, cause):
    (tmp_path / "in").write_bytes(data)
    (tmp_path / "out").write_text("earlier work")
    message = refusal(tmp_path / "in", "-o", tmp_path / "out").lower()
    assert any(word in message for word in cause.split("|"))
    assert (tmp_path / "out").read_text() == "earlier work"


def test_paths_that_cannot_be_used(refusal, tmp_path):
    assert "no such file" in refusal(tmp_path / "gone.txt")
    assert "Cannot read" in refusal(tmp_path)
    assert "out.txt" in refusal(SAVED, "-o", tmp_path / "gone" / "out.txt")
    assert not any(tmp_path.iterdir())


def test_output_never_replaces_the_input(refusal, tmp_path):
    source = Path(shutil.copy(INTERVIEW, tmp_path))
    (tmp_path / "link.vtt").symlink_to(source)
    assert "input" in refusal(source, "-o", source)
    assert "input" in refusal(source, "-o", tmp_path / "link.vtt")
    assert source.read_bytes() == INTERVIEW.read_bytes()


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("a.md", "markdown"),
        ("a.CSV", "csv"),
        ("a.vtt", "vtt"),
        ("a.json", "json"),
        ("a", "outline"),
    ],
)
def test_format_follows_the_extension(run, tmp_path, file, name):
    assert run(SAVED, "-o", tmp_path / file) == ""
    assert (tmp_path / file).read_text("utf-8") == run(SAVED, "--format", name)


@pytest.mark.parametrize("name", EXPORTS)
def test_saved_analysis_is_exported_without_fitting(run, monkeypatch, name):
    monkeypatch.delattr(segment, "fit")
    assert "honey" in run(SAVED, "--format", name).lower()


def test_settings_refit_a_saved_analysis_and_keep_its_others(run):
    result = from_json(run(SAVED, "--durations", "4", "--format", "json").encode())
    assert len(result.levels) == 1
    assert (result.settings.seed, result.settings.stop_words) == (3, ("dawn",))
    assert result.document == from_json(SAVED.read_bytes()).document


@pytest.mark.parametrize(
    ("model", "cure"), [("someone/else", "--embedding-model"), (None, "--method semantic")]
)
def test_a_saved_analysis_cannot_choose_a_download(refusal, monkeypatch, tmp_path, model, cure):
    pytest.importorskip("onnxruntime")
    saved = json.loads(SAVED.read_bytes())
    saved["settings"] |= {"method": "semantic", "embedding_model": model}
    (tmp_path / "saved.json").write_text(json.dumps(saved))
    monkeypatch.setattr(segment.embeddings, "is_downloaded", lambda model: False)
    monkeypatch.delattr(segment, "fit")
    assert cure in refusal(tmp_path / "saved.json", "--durations", "4")


def test_language_refits_a_saved_analysis(run):
    result = from_json(run(SAVED, "--language", "de", "--format", "json").encode())
    assert result.document.language == "de"
    assert "the" in result.tokens.vocabulary


@pytest.mark.parametrize(
    ("name", "time"),
    [("outline", "(1:00:"), ("markdown", "(1:00:"), ("chapters", "\n01:00:"), ("vtt", "\n01:00:")],
)
def test_times_pass_one_hour(run, name, time):
    assert time in run(INTERVIEW, "--format", name)


@pytest.mark.parametrize(
    ("file", "topics"),
    [
        ("01_lecture_bom_crlf.srt", "river|sand glacier exam"),
        ("02_rolling_autocaptions.vtt", "tyre|tube chain brake|pads"),
        ("03_teams_meeting.vtt", "roof volunteer catalogue"),
        ("04_zoom_interview.vtt", "hive honey market"),
        ("05_whisper_podcast.json", "telescope|mirror moon cold"),
        ("06_whisper_chunks_null_end.json", "telescope|mirror moon cold"),
        ("07_handbook.md", "heap|compost lime|acid butt tap|hose"),
        ("08_article.html", "tower lamp nest|bird"),
        ("09_french_cp1252.txt", "pâte|pain marché train"),
        ("10_german_utf16.txt", "fähre schule äpfel"),
        ("11_hardwrapped_pdf_paste.txt", "wall dredg|silt fee"),
        ("12_asr_unpunctuated.txt", "sleep eat|breakfast shoe"),
        ("13_chinese.txt", "茶 火车|铁路|乘客 图书馆"),
        ("14_guide.docx", "oven sink|dishes dimmer|lights curtain"),
    ],
)
def test_inputs_give_their_topics_in_order(run, file, topics):
    """Asked for as many segments as there are subjects, each one's keywords name its subject."""
    duration = len(segviz.read(INPUTS / file).sentences) / len(topics.split())
    table = csv.DictReader(
        io.StringIO(run(INPUTS / file, "--durations", duration, "--format", "csv"))
    )
    for topic, row in zip(topics.split(), table, strict=True):
        assert re.search(topic, row["keywords"].lower())
