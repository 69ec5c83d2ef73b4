import os
import subprocess
import sys
from pathlib import Path

import pytest

from segviz.cli import COMMANDS, app, main, segment

ROOT = Path(__file__).parents[2]
SAVED = ROOT / "tests" / "storage" / "analysis_v1.json"


def python(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "cwd": ROOT} | options
    return subprocess.run([sys.executable, *map(str, arguments)], timeout=120, **options)


def test_no_command_starts_the_app(monkeypatch):
    started = []
    monkeypatch.setattr(app, "run", started.append)
    assert main([]) == main(["--port", "8600", "--no-browser"]) == 0
    assert [(args.port, args.no_browser) for args in started] == [(None, False), (8600, True)]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["talk.vtt"], "no command 'talk.vtt'"),
        (["--port", "many"], "--port"),
        (["--no-brow"], "unrecognized"),
        (["segment"], "required: FILE"),
        (["segment", "a", "two\nlines"], "two lines"),
        (["paragraphs", "a.md", "-o", "a.docx"], "does not write .docx"),
        (["evaluate", "a.md", "-o", "a.XLSX"], "does not write .xlsx"),
    ],
)
def test_bad_arguments_exit_2_with_one_line(capsys, arguments, cause):
    assert main(arguments) == 2
    out, err = capsys.readouterr()
    assert not out
    assert cause in err
    assert err.count("\n") == 1


def test_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out.startswith("segviz ")


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)], ids=str)
def test_every_flag_is_in_the_reference(capsys, command):
    with pytest.raises(SystemExit, match="0"):
        main([*command, "--help"])
    flags = {word.strip("[],;.()") for word in capsys.readouterr().out.split() if word[:2] == "--"}
    reference = (ROOT / "docs" / "cli.md").read_text("utf-8")
    assert "--help" in flags
    assert [flag for flag in flags if flag not in reference] == []


def test_interrupt_is_quiet(monkeypatch, capsys):
    def interrupt(args):
        raise KeyboardInterrupt

    monkeypatch.setattr(segment, "run", interrupt)
    assert main(["segment", "-"]) == 130
    assert capsys.readouterr() == ("", "")


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe differently")
def test_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = python("-m", "segviz", "segment", SAVED, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_closed_output_is_named(capsys, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", None)
        assert main(["segment", str(SAVED)]) == 2
    assert "output is closed" in capsys.readouterr().err


def test_output_is_utf8_in_any_locale_and_needs_no_app_libraries():
    script = (
        "import sys; from segviz.cli import main; main(sys.argv[1:]); "
        "assert not {'streamlit', 'plotly', 'matplotlib'} & set(sys.modules)"
    )
    environment = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    done = python("-c", script, "segment", SAVED, "--format", "csv", env=environment)
    assert done.returncode == 0, done.stderr
    assert "🐝" in done.stdout.decode()
