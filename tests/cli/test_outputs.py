"""Where results go: several files into a folder, and places that are refused before the work."""

import json
import shutil
from pathlib import Path

import pytest

import segviz
from segviz import samples
from segviz.cli import evaluate, main, paragraphs, segment, train

INPUTS = Path(__file__).parents[1] / "inputs"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copy(INPUTS / "07_handbook.md", tmp_path / "book.md")
    shutil.copy(INPUTS / "04_zoom_interview.vtt", tmp_path / "talk.vtt")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(capsys):
    return lambda command: (main(command.split()), *capsys.readouterr())


def names(folder):
    return sorted(path.name for path in Path(folder).iterdir())


def test_each_file_gets_what_it_would_alone(run):
    status, out, err = run("segment book.md talk.vtt --durations 3 --format csv -o out")
    assert (status, out, names("out")) == (0, "", ["book.csv", "talk.csv"])
    assert '[2/2] "talk.vtt" -> ' in err
    for file in ("book.md", "talk.vtt"):
        alone = run(f"segment {file} --durations 3 --format csv")[1]
        assert Path("out", file).with_suffix(".csv").read_bytes().decode() == alone


def test_without_a_folder_each_is_printed_under_its_name(run):
    book, talk = run("segment book.md")[1], run("segment talk.vtt")[1]
    expected = f"==> book.md <==\n{book}\n==> talk.vtt <==\n{talk}\n"
    assert run("segment book.md talk.vtt")[:2] == (0, expected)


def test_a_bad_file_is_named_and_the_rest_go_on(run):
    Path("empty.txt").touch()
    status, _, err = run("segment empty.txt lost.md book.md talk.vtt --format chapters -o out")
    assert (status, names("out")) == (2, ["talk.txt"])
    for name in ("empty.txt", "lost.md", "book.md"):
        assert f'"{name}" failed: ' in err
    assert err.splitlines()[-1].startswith("segviz: 3 of 4 files failed")


def test_outputs_never_collide(run):
    Path("other").mkdir()
    shutil.copy("talk.vtt", "other/BOOK.vtt")
    shutil.copy("book.md", "book-2.md")
    assert run("segment book.md other/BOOK.vtt book-2.md --format json -o out")[0] == 0
    sources = {
        name: json.loads(Path("out", name).read_bytes())["document"]["name"]
        for name in names("out")
    }
    assert sources == {
        "book.json": "book.md",
        "BOOK-2.json": "BOOK.vtt",
        "book-2-2.json": "book-2.md",
    }


def test_no_input_is_overwritten_under_any_name(run):
    before = Path("book.md").read_bytes()
    Path("talk.md").symlink_to("book.md")
    assert run("segment talk.vtt book.md --format markdown -o .")[0] == 0
    assert Path("book.md").read_bytes() == before
    assert names(".") == ["book-2.md", "book.md", "talk-2.md", "talk.md", "talk.vtt"]


@pytest.fixture
def no_work(monkeypatch):
    for module, name in [
        (segment, "fit"),
        (paragraphs, "find_paragraphs"),
        (evaluate, "evaluate"),
        (train, "train_model"),
    ]:
        monkeypatch.setattr(module, name, lambda *_, **__: pytest.fail("The work was started."))


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("-o typo/out", "Cannot make the folder"),
        ("-o all.json", "not a folder"),
        ("-o book.md", "not a folder"),
        ("--format json", "need a folder"),
        ("-o out --method best", "no method"),
        ("-o out --durations 0", "uration"),
    ],
)
def test_a_mistake_for_all_files_is_one_line(run, no_work, flags, cause):
    status, out, err = run(f"segment book.md talk.vtt {flags}")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert names(".") == ["book.md", "talk.vtt"]


@pytest.mark.parametrize("command", ["segment", "paragraphs", "evaluate", "train"])
@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("typo/out.txt", "folder that exists"),
        ("kept.txt", "write-protected"),
        (".", "directory"),
        ("book.md", "input"),
    ],
)
def test_a_bad_place_is_refused_before_the_work(run, no_work, command, output, cause):
    Path("kept.txt").touch(0o444)
    status, out, err = run(f"{command} book.md -o {output}")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_save_spares_a_protected_file():
    kept = Path("kept.json")
    kept.write_text("mine")
    kept.chmod(0o444)
    with pytest.raises(segviz.InputError, match="write-protected"):
        segviz.save(segviz.segment(segviz.read("book.md")), kept)
    assert kept.read_text() == "mine"


@pytest.mark.parametrize("link", [False, True])
def test_a_file_that_nobody_named_stops_the_run_before_the_work(run, no_work, link):
    Path("talk.csv").symlink_to("elsewhere") if link else Path("talk.csv").write_text("mine")
    status, out, err = run("segment book.md talk.vtt --format csv -o .")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert '"talk.csv"' in err and "--overwrite" in err
    assert names(".") == ["book.md", "talk.csv", "talk.vtt"]
    assert link or Path("talk.csv").read_text() == "mine"


def test_a_file_that_appears_during_the_work_is_spared(run, monkeypatch):
    def fit(*arguments, **options):
        Path("talk.csv").write_text("mine")
        return segviz.topics.fit(*arguments, **options)

    monkeypatch.setattr(segment, "fit", fit)
    assert run("segment book.md talk.vtt --format csv -o .")[0] == 2
    assert Path("talk.csv").read_text() == "mine"


def test_overwrite_replaces_other_files_but_never_an_input(run):
    before = Path("book.md").read_bytes()
    Path("talk.md").write_text("mine")
    assert run("segment book.md talk.vtt --format markdown -o . --overwrite")[0] == 0
    assert Path("talk.md").read_bytes().decode() == run("segment talk.vtt --format markdown")[1]
    assert Path("book.md").read_bytes() == before


def test_a_file_that_was_named_is_replaced(run):
    Path("out.txt").write_text("old")
    assert run("segment talk.vtt -o out.txt")[0] == 0
    assert Path("out.txt").read_bytes().decode() == run("segment talk.vtt")[1]


def test_train_names_the_files_that_a_folder_passes_over(run):
    Path("texts").mkdir()
    Path("texts/story.txt").write_text(samples.load("story").text, encoding="utf-8")
    Path("texts/essay.rtf").touch()
    status, _, err = run("train texts --features neutral --c 0.1 -o own.model")
    assert status == 0
    assert f"Left out {Path('texts/essay.rtf')}: Its extension" in err
