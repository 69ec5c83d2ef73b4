"""Any input gives a consistent document or an `InputError`, and junk spares the text before it."""

from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from segviz.errors import InputError
from segviz.readers import describe, read_bytes, read_text
from segviz.text import tokenize

FILES = sorted((Path(__file__).parents[1] / "inputs").glob("*.*"))
OPENINGS = ["", "# T\n", "WEBVTT\n\n", "<html>", "========,1,\n", "0:01 a\n" * 6, '{"text":"']
SAID = "The ferry leaves the harbour at noon."
BEGINNINGS = [
    f"{SAID}\n\n" * 3,  # Above a cue, two lines would be a header.
    f"# T\n\n{SAID}\n\n{SAID}\n\n",
    f"WEBVTT\n\n00:00.000 --> 00:01.000\n{SAID}\n\n",
    f"<html><p>{SAID}</p>",
    f"========,1,\n{SAID}\n{SAID}\n\n",
    "".join(f"[00:00:0{second}] Stop {second}. {SAID}\n" for second in range(6)),
]
PIECES = [
    *" \n\t.!?:-\"'`*_[]()<>|\\#&。茶ก",
    *("\n\n", "\n# ", "\n- ", "\n```\n", "\n===\n", "\n==========\n", "\n========,2,x\n", '"}'),
    *("\n00:01.000 --> 00:02.000\n", "<v A>", "Ana: ", "<p>", "<h1>", "<li>", "<pre>", "<br>"),
    *("<!--", "-->", "[^1]", "\n[^1]: ", "\n[a]: b\n", "[a]", "\n> ", "**", "<b>", "</b>", "&#10;"),
    *("Word", " and so on", "Dr.", "12", "con-\n", "a line that is long enough to be wrapped\n"),
]
ANY_UNICODE = st.text(st.characters(exclude_categories=()))
TEXTS = st.lists(st.sampled_from(PIECES) | ANY_UNICODE, max_size=40).map("".join)


def check(document):
    text, count = document.text, len(document.sentences)
    assert "".join("".join(document.sentence_texts()).split()) == "".join(text.split())
    assert all(a < b <= c for (a, b), (c, _) in pairwise([*document.sentences, (len(text), 0)]))
    levels = document.reference or []
    for ends in [*levels, document.paragraphs or [count]]:
        assert ends == sorted(set(ends) - {0})
        assert ends[-1] == count
    assert all(set(finer) >= set(coarser) for finer, coarser in pairwise(levels))
    assert all(0 <= heading.sentence <= count for heading in document.headings)
    assert {len(column) for column in (document.times, document.speakers) if column} <= {count}
    assert all(0 <= start <= end for start, end in document.times or [])
    assert all(a[0] <= b[0] for a, b in pairwise(document.times or []))
    assert "\n" not in describe(document)
    text.encode()

    tokens = tokenize(document)
    owned = pairwise(tokens.sentence_starts)
    for (start, end), (first, last) in zip(document.sentences, owned, strict=True):
        assert all(start <= offset < end for offset in tokens.starts[first:last])
    assert tokens.sentence_starts[[0, -1]].tolist() == [0, len(tokens)]
    assert list(dict.fromkeys(tokens.words.tolist())) == list(range(len(tokens.vocabulary)))


@given(st.sampled_from(OPENINGS), st.sampled_from(BEGINNINGS), TEXTS)
def test_any_text(opening, beginning, text):
    with suppress(InputError):  # Alone, it may hold no words.
        check(read_text(opening + text))
    check(document := read_text(beginning + text))
    assert SAID in document.text


@given(st.binary(max_size=99), st.sampled_from(["", "a.md", "a.json", "a.srt", "a.html", "a.pdf"]))
def test_any_bytes(data, name):
    with suppress(InputError):  # Alone, they may be no text.
        check(read_bytes(data, name))
    check(document := read_bytes(f"{SAID}\n\n".encode() * 99 + data, name))
    assert document.text.startswith(SAID)


@given(st.sampled_from(FILES), st.floats(0, 1), st.integers(0, 99), st.binary() | TEXTS)
def test_any_damage_to_a_sample(path, place, removed, inserted):
    data = path.read_bytes()
    at = int(place * len(data))
    patch = inserted if isinstance(inserted, bytes) else inserted.encode(errors="replace")
    try:
        check(read_bytes(data[:at] + patch + data[at + removed :], path.name))
    except InputError:
        # JSON and zips must be whole, and UTF-16 in step. Other files need only their opening.
        is_brittle = path.suffix in (".json", ".docx") or "utf16" in path.name
        is_binary = sum(byte < 32 or byte > 126 for byte in patch) > (len(data) - removed) / 50
        assert is_brittle or is_binary or place < 0.5
