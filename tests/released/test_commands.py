"""Every command and flag that a release documented."""

import io
import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from segviz import samples
from segviz.cli import app, main

FILES = Path(__file__).with_name("files")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    shutil.copy(FILES / "guide.md", tmp_path)
    for name in ("lecture.vtt", "story.md"):
        shutil.copy(Path(samples.__file__).with_name(name), tmp_path)
    monkeypatch.chdir(tmp_path)

    def run(line):
        assert main(shlex.split(line)) == 0
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("flags", "setting", "value"),
    [
        ("--durations 4,8", "durations", [4, 8]),
        ("--method hierbayes", "method", "hierbayes"),
        ("--alpha learn", "alpha", "learn"),
        ("--alpha auto", "alpha", "auto"),
        ("--alpha 0.5", "alpha", 0.5),
        ("--seed 4", "seed", 4),
        ("--start random", "start", "random"),
        ("--start equal", "start", "equal"),
        ("--stop-words hive,ferry", "stop_words", ["hive", "ferry"]),
        ("--embedding-model a/b", "embedding_model", "a/b"),
        *(
            (f"--{no}{name}", name.replace("-", "_"), not no)
            for name in ("cues", "at-paragraphs", "exact", "own-count")
            for no in ("", "no-")
        ),
    ],
)
def test_a_flag_of_segment_reaches_its_setting(run, flags, setting, value):
    assert json.loads(run(f"segment guide.md --format json {flags}"))["settings"][setting] == value


@pytest.mark.parametrize(
    ("name", "opening"),
    [
        ("outline", "1 "),
        ("markdown", "# 1 "),
        ("html", "<!doctype html>"),
        ("chapters", "00:00 "),
        ("vtt", "WEBVTT"),
        ("csv", "number,"),
        ("gamma", "word,"),
        ("json", '{"format_version":'),
    ],
)
def test_every_format_of_segment(run, name, opening):
    assert run(f"segment lecture.vtt --format {name}").startswith(opening)


def test_segment_reads_standard_input_and_its_own_output(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(Path("guide.md").read_bytes())))
    assert run("segment - --language de --output saved.json") == ""
    assert json.loads(Path("saved.json").read_bytes())["document"]["language"] == "de"
    assert run("segment saved.json -o -") == run("segment guide.md --language de")


def test_train_and_paragraphs(run):
    run("train story.md -o own.model --features slides --kernel polynomial --c 0.1 --language en")
    model = json.loads(Path("own.model").read_bytes())
    assert (model["features"], model["kernel"], model["language"]) == ("slides", "polynomial", "en")
    run("paragraphs story.md --model own.model --mean-length 8 --language en -o long.txt")
    short = run("paragraphs story.md --model own.model --mean-length 2 --offset 0.5")
    assert short.count("\n\n") > 2 * Path("long.txt").read_text("utf-8").count("\n\n")


def test_evaluate(run):
    run(
        "evaluate guide.md --method greedy-bayes --method uniform --durations 4,8 --alpha 0.1 "
        "--seed 1 --own-count --levels 1 --unit words --tolerance 0 --jobs 1 --language en "
        "--output scores.json"
    )
    saved = json.loads(Path("scores.json").read_bytes())
    assert (saved["unit"], saved["tolerance"], len(saved["scores"])) == ("words", 0, 3)
    assert "WindowDiff" in run("evaluate guide.md --durations auto --format table")
    header = run("evaluate guide.md --durations reference --format csv").splitlines()[0]
    assert header.startswith("document,method,depth,sentences,window,pk,window_diff,")


def test_the_app_takes_a_port_and_no_browser(monkeypatch):
    started = []
    monkeypatch.setattr(app, "run", started.append)
    assert main(["--port", "8600", "--no-browser"]) == 0
    assert (started[0].port, started[0].no_browser) == (8600, True)


def test_the_app_takes_a_workspace_or_none(monkeypatch):
    started = []
    monkeypatch.setattr(app, "run", started.append)
    assert [main(["--workspace", "here"]), main(["--no-workspace"])] == [0, 0]
    assert (started[0].workspace, started[1].no_workspace) == (Path("here"), True)
    assert main(["--workspace", "here", "--no-workspace"]) == 2


def test_the_module_is_the_command_and_bad_input_is_status_2():
    command = [sys.executable, "-m", "segviz"]
    assert subprocess.check_output([*command, "--version"], text=True).startswith("segviz ")
    assert subprocess.run([*command, "nothing"], capture_output=True).returncode == 2
