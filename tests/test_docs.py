"""The examples in the docs run, and their links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from segviz.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A working folder with the files that the examples name."""
    samples = ROOT / "segviz" / "samples"
    shutil.copytree(ROOT / "tests" / "inputs", tmp_path, dirs_exist_ok=True)
    shutil.copy(next(samples.rglob("lecture.vtt")), tmp_path / "talk.vtt")
    shutil.copy(next(samples.rglob("article.md")), tmp_path / "article.md")
    for name in ("articles", "essays"):
        shutil.copytree(
            samples,
            tmp_path / name,
            ignore=lambda _, names: [n for n in names if n not in ("article.md", "story.md")],
        )
    monkeypatch.chdir(tmp_path)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.M)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_the_python_examples_run(page, folder):
    names = {}
    for block in blocks(page, "python"):
        exec(compile(block, page.name, "exec"), names)


def commands(page):
    """Return the page's segviz commands, but for those that need a corpus or start the app."""
    lines = "\n".join(blocks(page, "sh")).replace("\\\n", "").splitlines()
    chosen = [line for line in lines if re.match(r"segviz \w", line) and "CORPORA" not in line]
    return [shlex.split(line, comments=True)[1:] for line in chosen]


@pytest.mark.parametrize("page", [p for p in PAGES if commands(p)], ids=lambda p: p.name)
def test_the_command_line_examples_run(page, folder):
    for arguments in commands(page):
        assert main(arguments) == 0, arguments


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for target in re.findall(
        r"\]\((?!https?:)([^)\s]+)\)", re.sub(r"`[^`]*`", "", page.read_text("utf-8"))
    ):
        path, _, anchor = target.partition("#")
        file = page.parent / path if path else page
        assert file.exists(), target
        if anchor:
            titles = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]
