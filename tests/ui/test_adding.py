"""What becomes of a file that a person adds."""

from pathlib import Path

import pytest

import segviz
from segviz import samples
from segviz.controller.protocol import Reword, Undo, Write
from tests.ui.test_explore import checked, command, controller_of, errors, press, result_of, start
from tests.ui.test_workspace import own_texts

SENTENCES = samples.load("article").sentence_texts()


def headed(starts, mark="# Part {}\n"):
    lines = (f"{mark.format(n)}\n" * (n in starts) + each for n, each in enumerate(SENTENCES))
    return ("\n" if mark.startswith("=") else "\n\n").join(lines)


def upload(app, text, name="talk.md"):
    key = f"source.upload-{app.session_state['state'].texts.uploads}"
    return checked(app.file_uploader(key=key).set_value([(name, text.encode(), "")]).run())


def test_a_files_chapters_become_its_topics():
    result = result_of(upload(start(), headed({0, 20, 110, 150})))
    topics = [(each.start, each.title) for each in segviz.outline(result) if each.level == 1]
    assert topics == [(gap, f"Part {gap}") for gap in (0, 20, 110, 150)]
    assert len(result.levels[0]) > 8
    # Compare turns the headings off, and then nothing is left that came from them.
    assert result.settings == segviz.topics.Settings(keep_headings=True)


@pytest.mark.parametrize(
    "text",
    [headed({0}), headed({0, 3}), headed(range(150)), headed({0, 90}, "========,1,Part {}")],
    ids=["a title", "front matter", "entries", "markers"],
)
def test_headings_that_are_no_outline_are_not_kept(text):
    assert not result_of(upload(start(), text)).settings.keep_headings


def test_a_links_settings_come_before_the_headings():
    settings = result_of(upload(start(durations="5,20"), headed({0, 90}))).settings
    assert (settings.durations, settings.keep_headings) == ((5, 20), False)


def test_a_changed_file_is_a_new_text_until_it_is_made_the_new_version():
    text = " ".join(SENTENCES[:40])
    app = command(upload(start(), text), Write(9, 0, "title", "Mine"))
    old = controller_of(app)
    upload(app, f"Hello there. {text}")
    assert own_texts(app) == ["talk.md", "talk.md (2)"]
    press(app, "Make it the new version")
    assert (own_texts(app), controller_of(app)) == (["talk.md"], old)
    assert old.result().segmentation.section_at(0, 10).title == "Mine"
    assert "Undo" in app.info[0].value
    assert controller_of(upload(app, f"Hello there. {text}")) is old
    command(command(app, Undo()), Undo())
    app.selectbox(key="source.language").set_value("en").run()
    assert old.work.original.text == text


def test_a_correction_outlasts_its_first_file_and_a_change_of_language():
    app = command(upload(start(), "Shps sail. Bees hum."), Reword(0, "Shps sail.", "Ships sail."))
    corrected = controller_of(app)
    app.selectbox(key="source.language").set_value("de").run()
    assert controller_of(upload(app, "Shps sail. Bees hum.")) is not corrected
    assert corrected.work.original.text == "Ships sail. Bees hum."


def test_the_other_language_of_subtitles_is_a_text_of_its_own_and_edits_stay():
    subtitles = (Path(__file__).parents[1] / "inputs/third/07_two_languages.ass").read_text("utf-8")
    app = command(upload(start(), subtitles, "film.ass"), Write(0, 0, "title", "Mine"))
    english = controller_of(app)
    edited = english.work
    app.session_state["state"].texts.rereaders.clear()  # As after a reload.
    app.selectbox(key="source.language").set_value("zh").run()
    assert "Add the file again" in errors(app)
    upload(app, subtitles, "film.ass").selectbox(key="source.language").set_value("zh").run()
    chinese = controller_of(app).work
    assert (chinese.name, chinese.document.language) == ("film.ass (Chinese)", "zh")
    assert not any(letter.isascii() and letter.isalpha() for letter in chinese.document.text)
    assert (english.work.original, english.work.is_edited) == (edited.original, True)
    app.selectbox(key="source.language").set_value("en").run()
    assert controller_of(app) is english
