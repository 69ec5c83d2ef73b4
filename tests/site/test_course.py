"""What goes into a site, from the command and from the Learn page."""

import io
import re
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from streamlit.testing.v1 import AppTest

import segviz
from segviz import samples, site
from segviz.cli import main
from segviz.core import edits
from segviz.export import report
from segviz.learn import LESSONS
from segviz.site import course
from segviz.site.links import text_links

HANDBOOK = Path(__file__).parents[1] / "inputs" / "07_handbook.md"
PETS = "The ocelot saw an ocelot. The ocelot ran. A dog saw a dog. The dog sat."


@pytest.fixture(autouse=True)
def shown(monkeypatch, tmp_path):
    """The results that got a page. Their sliders, and ten of the lessons, are left out."""
    results = []

    def render(result, navigation, **options):
        results.append(result)
        return navigation

    monkeypatch.setattr(report, "render", render)
    monkeypatch.setattr(course, "LESSONS", {"score": LESSONS["score"]})
    monkeypatch.setattr(samples, "SAMPLES", {"story": samples.SAMPLES["story"]})
    monkeypatch.chdir(tmp_path)
    Path("pets.txt").write_text(PETS)
    return results


def pages():
    return {file.name: file.read_text("utf-8") for file in Path("out").iterdir()}


def test_every_link_leads_to_a_page_and_a_dropped_text_leaves_no_trace(capsys):
    assert main(["site", "out", "--lesson-text", "pets.txt", "--text", "./pets.txt"]) == 0
    assert 'text-pets.html holds the whole of "pets.txt"' in capsys.readouterr().err
    made = pages()
    assert set(made) == {"index.html", "lesson-score.html", "sample-story.html", "text-pets.html"}
    for page in made.values():
        assert {a["href"] for a in BeautifulSoup(page, "html.parser")("a")} == set(made)
    assert "ocelot" in made["lesson-score.html"]
    assert "lecturer&#39;s own text" in made["index.html"]

    assert main(["site", "out"]) == 0
    assert "Deleted from the earlier site: text-pets.html" in capsys.readouterr().err
    assert not re.search(r"ocelot|\bpets\b", str(pages()))
    assert "segviz&#39;s own short texts" in pages()["index.html"]


def test_a_text_keeps_its_headings_and_an_analysis_its_edits(shown):
    result = segviz.segment(PETS, [2])
    edited = edits.cut(result.segmentation, 1, 0)
    edited = edits.rename(edited, "2", "My title")
    segviz.save(replace(result, segmentation=edited), "saved.json")
    assert main(["site", "out", "--text", str(HANDBOOK), "--text", "saved.json"]) == 0
    handbook, saved, sample = shown
    assert handbook.settings.keep_headings and not sample.settings.keep_headings
    assert set(handbook.document.reference[0]) <= set(handbook.levels[0])
    assert saved.segmentation == edited


@pytest.mark.parametrize("flag", ["--text", "--lesson-text"])
@pytest.mark.parametrize("content", [None, b"", b"\x89PNG\r\n\x1a\n\0\0\0"])
def test_a_bad_text_is_named_and_nothing_is_written(capsys, flag, content):
    if content is not None:
        Path("bad.txt").write_bytes(content)
    assert main(["site", "out", "--text", "pets.txt", flag, "bad.txt"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "bad.txt" in line
    assert not Path("out").exists()


def test_a_foreign_index_is_refused_before_the_work(shown, capsys):
    Path("index.html").write_text("Mine")
    assert main(["site", "."]) == 2
    assert "--overwrite" in capsys.readouterr().err
    assert (shown, Path("index.html").read_text()) == ([], "Mine")


def test_any_name_gets_a_plain_file_of_its_own():
    names = ["Notes.md", "Notes.md", "notes.txt", "notes-2.md", "Über Größe.md", "index.html"]
    names += ["講義 1.txt", "Лекция 1.txt", "../../up", "..", "a\\b#c?.md", "\udcff.md", "x" * 300]
    work = site.as_added(segviz.segment(PETS).document)
    links = text_links([replace(work, name=name) for name in names])
    files = [link.file for link in links]
    assert files[:3] == ["text-notes.html", "text-notes-2.html", "text-notes-3.html"]
    assert files[4] == "text-uber-grosse.html"
    assert all(re.fullmatch(r"text-[a-z0-9-]{1,72}\.html", file) for file in files)
    assert len(set(files)) == len({link.title for link in links}) == len(names)
    assert text_links([replace(work, name=names[7])])[0].file == files[7]


def learn_page():
    from segviz.ui import learn

    learn.text_editor("score")
    learn.download_menu()


def test_the_download_is_made_when_asked_for_and_holds_the_lecturers_text(shown, monkeypatch):
    offered = []
    monkeypatch.setattr("streamlit.download_button", lambda _, data, *a, **k: offered.append(data))
    app = AppTest.from_function(learn_page, default_timeout=120).run()
    app.text_area[0].set_value(PETS).run()
    assert (shown, offered) == ([], [])
    assert "the whole of the text" in app.markdown[-1].value
    next(button for button in app.button if button.label == "Make the site").click().run()
    assert not app.exception
    assert shown[0].document.text == PETS
    with zipfile.ZipFile(io.BytesIO(offered[0])) as archive:
        archive.extractall()
    assert "ocelot" in Path("segviz-course/lesson-score.html").read_text("utf-8")
    # The command knows the zip's pages for its own.
    assert Path("segviz-course/text-lesson-text.html").exists()
    assert main(["site", "segviz-course"]) == 0
    assert not Path("segviz-course/text-lesson-text.html").exists()
