import json
import random

import pytest

from segviz.errors import InputError
from segviz.export import files
from segviz.readers import as_document, read, read_bytes, read_text
from segviz.text import limits

SAVED = {"format_version": 1, "text": "One. Two", "sentences": [[0, 8]], "reference": [[1]]}


@pytest.mark.parametrize(
    ("cause", "data"),
    [
        ("no text", b""),
        ("no text", b" \r\n\t"),
        ("no text", b"# Only\n## headings"),
        ("binary", random.Random(0).randbytes(4000)),
        ("binary", b"\x7fELF\2\1\1" + bytes(range(32)) * 9),
        ("image", b"\x89PNG\r\n\x1a\n"),
        ("image", b"\0\0\0\x18ftypheic"),
        ("recording", b"\0\0\0 ftypisom"),
        ("password-protected", b"\xd0\xcf\x11\xe0\xa1\xb1"),
        ("RTF", b"{\\rtf1 Text}"),
        ("truncated", b'{"segments": [{"text": "Hel'),
        ("not a Whisper transcript", b'{"name": "x"}'),
        ("entry 1", b'{"segments": [3]}'),
        ("nested", b'{"segments": ' + b"[" * 100_000),
        ("no cues", b"WEBVTT\n\n--> nothing"),
        ("version 99, from a newer", json.dumps(SAVED | {"format_version": 99}).encode()),
        ("sentences do not cover", json.dumps(SAVED | {"sentences": [[0, 4]]}).encode()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_bytes_get_one_line_with_the_cause(cause, data):
    with pytest.raises(InputError, match=cause) as refusal:
        read_bytes(data)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    "opening",
    [
        b"ID3\4",
        b"\xff\xfb\x90",
        b"\xff\xf1\x50",
        b"\0\0\0\x1cftypM4A ",
        b"\x1aE\xdf\xa3",
        b"OggS",
        b"fLaC",
        b"RIFF\x24\n\0\0WAVE",
        b"FORM\0\1\2\3AIFF",
        b"caff",
        b"\x30\x26\xb2\x75",
        b"#!AMR\n",
        b"FLV\1",
        b"\0\0\1\xba",
        b"G@\x11".ljust(188, b"\0") * 4,
    ],
    ids=lambda opening: opening[:4].hex(),
)
def test_a_recording_is_sent_to_be_transcribed(opening):
    with pytest.raises(InputError, match=r"recording.*Whisper.*SRT, WebVTT.*play.*Explore"):
        read_bytes(opening + bytes(100))


def test_a_large_recording_is_not_told_to_split(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 1000)
    file = tmp_path / "talk.mp3"
    file.write_bytes(b"ID3\4" + bytes(2000))
    for reading in (read, files.read_file, lambda path: read_bytes(path.read_bytes())):
        with pytest.raises(InputError, match="recording"):
            reading(file)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("ясно, что пчёлы летают и собирают мёд. ", "cp1251"), ("GCGT", "ascii"), ("Go. ", "utf-16")],
)
def test_a_text_that_starts_like_a_recording_is_read(text, encoding):
    assert read_bytes((text * 200).encode(encoding)).text.startswith(text[:3])


def test_a_saved_analysis_gives_its_own_sentences():
    document = read_text(json.dumps(SAVED | {"document": {"language": "de"}}))
    assert document.sentence_texts() == ["One. Two"]
    assert (document.language, document.reference) == ("de", [[1]])


@pytest.mark.parametrize(
    ("cause", "source"),
    [("no text", []), ("index 1 is empty", ["A.", " "]), ("type int", ["A.", 3]), ("bytes", b"A.")],
)
def test_a_bad_source_is_refused(cause, source):
    with pytest.raises(InputError, match=cause):
        as_document(source)


def test_the_limits_are_no_lower_than_promised():
    assert limits.MAX_CHARACTERS >= 10 * 2**20
    assert limits.MAX_FILE_BYTES >= 50 * 2**20
    assert len(read_text("It rains. " * 100_000).sentences) == 100_000


def test_input_past_the_size_limits_is_refused():
    with pytest.raises(InputError, match="50 MB"):
        read_bytes(bytes(limits.MAX_FILE_BYTES + 1))
    with pytest.raises(InputError, match="20,000,000 characters"):
        read_text("a" * (limits.MAX_CHARACTERS + 1))
    with pytest.raises(InputError, match="1,000,000 lines"):
        read_text("a\n" * (limits.MAX_LINES + 1))


@pytest.mark.parametrize(
    "source",
    [
        "It rains. " * 11,
        "Rain\n" * 11,
        "rain " * 200,
        "雨。" * 11,
        "==========\n" + "a\n" * 11,
        ["a"] * 11,
    ],
)
def test_too_many_sentences_are_refused_however_they_arise(monkeypatch, source):
    monkeypatch.setattr(limits, "MAX_SENTENCES", 10)
    with pytest.raises(InputError, match="10 sentences"):
        as_document(source, "en")
