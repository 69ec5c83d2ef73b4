"""Chapters for feeds and audio files, read by other programs than ours."""

import json
import os
import re
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

import segviz
from segviz.export.formats import exported
from segviz.readers.chapters import Chapter, read_chapters
from tests.export.test_chapters import talk

TITLES = [
    'a=b; #1 "Q&A" <it\'s>',
    "C:\\bees\\",
    "Two\nlines\x00\x1b\ud800\uffff",
    "[CHAPTER]",
    "蜜蜂 🐝",
]
SHOWN = [*TITLES[:2], "Two lines", *TITLES[3:]]
STARTS = [0, 4.25, 9, 12.001, 15]


@pytest.fixture
def result():
    result = talk(1.5, *STARTS[1:], 20)
    for number, title in enumerate(TITLES, 1):
        result = result.rename(str(number), title)
    return result


def test_podcast_json(result, tmp_path):
    assert segviz.save(result, tmp_path / "chapters.json", format="podcast") == []
    rows = zip(STARTS, [*STARTS[1:], 20], SHOWN, strict=True)
    assert json.loads((tmp_path / "chapters.json").read_bytes()) == {
        "version": "1.2.0",
        "chapters": [{"startTime": a, "endTime": b, "title": title} for a, b, title in rows],
    }


@pytest.mark.parametrize("name", ["chapters.xml", "chapters.psc"])
def test_podlove_xml(result, tmp_path, name):
    segviz.save(result, tmp_path / name)
    root, space = ElementTree.parse(tmp_path / name).getroot(), "http://podlove.org/simple-chapters"
    assert (root.tag, root.attrib) == (f"{{{space}}}chapters", {"version": "1.2"})
    assert [(each.tag, each.attrib) for each in root] == [
        (f"{{{space}}}chapter", {"start": f"00:00:{start:06.3f}", "title": title})
        for start, title in zip(STARTS, SHOWN, strict=True)
    ]


@pytest.mark.parametrize("name", ["podcast", "podlove", "ffmetadata"])
def test_they_are_read_back(result, tmp_path, name):
    segviz.save(result, tmp_path / "chapters", name)
    assert read_chapters(tmp_path / "chapters") == list(map(Chapter, STARTS, SHOWN))


@pytest.mark.parametrize("name", ["podcast", "podlove", "ffmetadata"])
def test_they_need_times(result, name):
    with pytest.raises(segviz.InputError, match="need times"):
        exported(replace(result, document=replace(result.document, times=None)), name)


def test_they_count_from_the_start_of_the_recording_and_never_overlap():
    text, (note,) = exported(talk(3604, 3660, 3650, 3700), "podcast")
    times = [(each["startTime"], each["endTime"]) for each in json.loads(text)["chapters"]]
    assert times == [(0, 60), (60, 60.001), (60.001, 100)]
    assert "editor's clock" in note


@pytest.fixture
def run(tmp_path):
    if not (shutil.which("ffmpeg") and shutil.which("ffprobe")):
        message = "Putting chapters into audio needs ffmpeg and ffprobe on PATH."
        if os.environ.get("CI"):
            pytest.fail(message)
        pytest.skip(message)
    return lambda command: subprocess.check_output(
        command.split(), cwd=tmp_path, stdin=subprocess.DEVNULL
    )


@pytest.mark.parametrize("kind", ["mp3", "m4a"])
def test_the_command_in_the_docs_puts_them_into_audio(result, run, tmp_path, kind):
    docs = (Path(__file__).parents[2] / "docs" / "exports.md").read_text("utf-8")
    (command,) = re.findall(rf"^ffmpeg -i talk\.{kind} .*", docs, re.MULTILINE)
    segviz.save(result, tmp_path / "talk.ffmeta")
    run(f"ffmpeg -f lavfi -i anullsrc=r=8000:cl=mono -t 20 -metadata artist=Ann talk.{kind}")
    run(command)
    probed = run(f"ffprobe -show_chapters -show_format -of json chaptered.{kind}")
    found = json.loads(probed)
    assert found["format"]["tags"]["artist"] == "Ann"
    assert [each["tags"]["title"].rstrip(" ") for each in found["chapters"]] == SHOWN
    assert [float(each["start_time"]) for each in found["chapters"]] == STARTS
    assert [float(each["end_time"]) for each in found["chapters"]] == [*STARTS[1:], 20]

    run(f"ffmpeg -copyts -i chaptered.{kind} back.ffmeta")
    assert read_chapters(tmp_path / "back.ffmeta") == list(map(Chapter, STARTS, SHOWN))
