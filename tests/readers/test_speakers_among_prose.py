"""Turns below show notes, beside code, in a short exchange or a chat, and their look-alikes."""

import re
import textwrap
from html import escape
from itertools import groupby
from pathlib import Path

import pytest

from segviz.readers import read, read_bytes

INPUTS = Path(__file__).parents[1] / "inputs"
EXPECTED = (INPUTS / "hard" / "dialogue.expected.txt").read_text()
SAID = re.findall(r"(?m)^.*?\] [^:]*: (.*)", EXPECTED)
WORDS = " ".join(SAID).split()
STARTS = [4, 19, 41, 62, 95, 118, 140, 163, 201, 224, 247, 270]
PEOPLE = ["Ada Example", "Bo Sample"] * 6
SUMMARY = "Two gardeners look back on a wet year, and say what they would do otherwise."


def third(number):
    return read(next((INPUTS / "third").glob(f"{number:02}_*")))


def opened(text, name="a.txt"):
    return read_bytes(text.encode(), name)


def speakers(document):
    return [name for name, _ in groupby(document.speakers or ()) if name]


def starts(document):
    return [document.times[first][0] for first in [0, *document.paragraphs[:-1]]]


def dialogue(layout="{name}: {words}\n", names=PEOPLE):
    turns = zip(names, STARTS, SAID, strict=False)
    return "\n".join(layout.format(name=n, m=s // 60, s=s % 60, words=w) for n, s, w in turns)


def links(count, layout="- [Guide {0} to compost](https://example.org/{0})"):
    return "\n".join(map(layout.format, range(count)))


def test_show_notes_first():
    document = third(8)
    assert (speakers(document), document.text.split()[-150:]) == (PEOPLE, WORDS)
    assert "Example:" not in document.text


NOTES = {
    "links": f"{SUMMARY}\n\n{links(40)}",
    "many links": f"{SUMMARY}\n\n## Links\n\n{links(900)}\n\n## Transcript",
    "many links, no heading": links(900),
    "addresses": links(40, "Guide {0}: https://example.org/{0}"),
    "guests": f"- Ada Example: Website\n- Bo Sample: Website\n{links(20)}",
    "guests without bullets": "Ada Example: https://example.org\nBo Sample: www.example.org\n"
    + links(20),
    "chapters": "(00:00) Compost\n(01:35) The pond\n(03:21) The shed\n(04:10) Farewell",
    "listed chapters": f"- 00:00 Compost\n- 01:35 Pond\n\n{links(35)}",
    "summary": "\n\n".join([SUMMARY] * 18),
    "long summary": "\n\n".join(f"{SUMMARY} It is part {i}." for i in range(300))
    + "\n\nTRANSCRIPT",
}


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
@pytest.mark.parametrize("layout", ["{name}: {words}\n", "{name} ({m}:{s:02})\n{words}\n"])
@pytest.mark.parametrize("kind", NOTES)
def test_speakers_below_show_notes(kind, layout, name):
    document = opened(f"{NOTES[kind]}\n\n{dialogue(layout)}", name)
    assert (speakers(document), document.text.split()[-150:]) == (PEOPLE, WORDS)
    assert (SUMMARY in document.text) == (SUMMARY in NOTES[kind])
    assert starts(document)[-12:] == STARTS if "{m}" in layout else document.times is None


def test_show_notes_on_a_page_and_below_the_turns():
    items = links(40, "<li>Guide {0} to compost</li>")
    turns = dialogue("<p><b>{name}:</b> {words}</p>")
    document = opened(f"<html><p>{SUMMARY}<h2>Reading</h2><ul>{items}</ul><h2>Talk</h2>{turns}")
    assert (speakers(document), document.text.split()[-150:]) == (PEOPLE, WORDS)
    assert [heading.title for heading in document.headings] == ["Talk"]
    assert speakers(opened(f"{dialogue()}\n{links(40)}", "a.md")) == PEOPLE


def test_minutes_keep_their_code():
    document = third(9)
    assert speakers(document) == ["AEX", "BSA"] * 6
    assert [heading.title for heading in document.headings] == ["Compost", "Pond", "Shed"]
    (code,) = document.blocks
    assert (code.kind, document.text[code.start : code.end]) == ("code", "leaves = 2 * green")
    assert document.text.replace("leaves = 2 * green", "").split() == WORDS


@pytest.mark.parametrize("place", [0, 5, 12])
def test_code_is_neither_speech_nor_a_clock(place):
    code = "Ada Example: 1\n  wait 00:09:00. Go."
    turns = dialogue("[00:0{m}:{s:02}] {name}: {words}").split("\n")
    document = opened("\n\n".join([*turns[:place], f"```\n{code}\n```", *turns[place:]]), "a.md")
    assert code in document.sentence_texts()
    assert (speakers(document), document.text.replace(code, "").split()) == (PEOPLE, WORDS)
    assert set(STARTS) <= set(starts(document))


@pytest.mark.parametrize("names", ["Ada Example,Bo Sample," * 3, "Ada,Bo," * 3, "Ada,Bo,Ada,Cy,Bo"])
@pytest.mark.parametrize(
    "layout", ["{name}: {words}", "**{name}:**\n{words}\n", "[{name}] {words}"]
)
def test_five_turns(names, layout):
    names = names.split(",")[:5]
    document = opened(dialogue(layout, names))
    assert (speakers(document), document.text.split()) == (names, " ".join(SAID[:5]).split())


def test_five_long_turns():
    more = "".join(f"\nThe {crop} did well that year.\n" for crop in ("leeks", "beans", "peas"))
    text = "# A talk\n\n" + dialogue("{name}: {words}\n" + more, PEOPLE[:5])
    assert speakers(opened(text, "a.md")) == PEOPLE[:5]


def test_a_break_takes_no_turn():
    document = third(10)
    assert (speakers(document), document.text.split()) == (PEOPLE, WORDS)
    assert (starts(document)[4], starts(document)[8]) == (80, 185)


@pytest.mark.parametrize("empty", ["Cy Other: [01:30]", "[01:30] Sponsor:", "Bo Sample:", "Break:"])
@pytest.mark.parametrize("layout", ["{name}: [0{m}:{s:02}] {words}", "{name}: {words}"])
def test_a_label_with_no_words(empty, layout):
    turns = dialogue(layout).split("\n")
    if "[" in empty and "[" not in layout:
        turns[0] = f"[00:00] {turns[0]}"
    document = opened("\n".join([*turns[:4], empty, f"{PEOPLE[4]}: {SAID[4]}", *turns[5:]]))
    assert (speakers(document), document.text.split()) == (PEOPLE, WORDS)


def test_stamps_with_letters_in_a_table():
    document = third(11)
    assert (document.text.split(), len(document.sentences)) == (WORDS, 21)
    assert set(STARTS) <= {start for start, _ in document.times}


@pytest.mark.parametrize("stamp", ["0h0{m}m{s:02}s", "{m}m{s:02}s", "{m}m{s}s", "0h {m}m {s}.0s"])
@pytest.mark.parametrize(
    "layout",
    ["@ {name}: {words}", "{name} @\n{words}", "@\n{name}\n{words}", "@ - {name}: {words}"],
)
def test_bare_stamps_with_letters(stamp, layout):
    text = dialogue(layout.replace("@", stamp))
    for document in map(opened, (text, re.sub(r"(?m)^0m", "", text))):
        assert (speakers(document), document.text.split()) == (PEOPLE, WORDS)
        assert starts(document) == STARTS


NICKS = ["ann", "bo_"] * 6
EVENTS = [
    "09:00 -!- cy [~cy@example.org] has joined #garden",
    "[09:00] *** Quits: cy (~cy@example.org) (Ping timeout)",
    "09:00 * cy has quit (Leaving)",
    "--- Log opened Mon Mar 03 09:00:00 2025",
    "=== cy is now known as cy_away",
]


def chat(layout):
    times = (f"{9 + s // 60:02}:{s % 60:02}" for s in STARTS)
    return [layout.format(t, n, w) for t, n, w in zip(times, NICKS, SAID, strict=True)]


@pytest.mark.parametrize("name", ["a.log", "a.md"])
@pytest.mark.parametrize(
    "layout",
    [
        "{} <{}> {}",
        "[{}] <@{}> {}",
        "{}:00 < {}> {}",
        "2025-03-03T{}:00Z <{}> {}",
        "Mar 03 {}:00 <{}>\t{}",
        "2025-03-03 {}:00\t+{}\t{}",
        "({}:00) {}: {}",
        "03/03/2025, {} - {}: {}",
        "[03.03.25, {}:00] {}: {}",
        "{}:00 From {} to Everyone:\n\t{}",
    ],
)
def test_a_chat_log_has_times_of_day(layout, name):
    lines = chat(layout)
    document = opened("\n".join([*EVENTS[3:], *lines[:6], *EVENTS * 4, *lines[6:]]), name)
    assert (speakers(document), document.text.split()) == (NICKS, WORDS)
    assert starts(document) == [9 * 3600 + 60 * start for start in STARTS]
    assert "22 lines of the chat's own dropped" in document.notes


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("a.txt", str),
        ("a.md", str),
        ("a.md", "# Monday\n\n```\n{}\n```".format),
        ("a.md", lambda log: re.sub(r"<(\w+)>", r"**\\<\1\\>**", log).replace("\n", "\n\n")),
        ("a.html", lambda log: f"<html><pre>{escape(log)}</pre>"),
        ("a.html", lambda log: "<html><p>" + escape(log).replace("\n", "<br>")),
    ],
)
@pytest.mark.parametrize("layout", ["{} <{}> {}", "<{1}> {2}"])
def test_a_chat_log_inside_a_document(name, write, layout):
    document = opened(write("\n".join(chat(layout))), name)
    assert (speakers(document), document.text.split()) == (NICKS, WORDS)


def test_a_chat_passes_midnight_and_keeps_whom_it_addresses():
    log = "23:58 <ann> hi\n23:58 <ann> bo: look\n23:59  * bo nods\n"
    log += "00:01 <bo> ok. ann: yes\n0:02 <ann> so"
    document = opened(log)
    assert document.text.split("\n\n") == ["hi", "bo: look", "nods", "ok. ann: yes", "so"]
    assert speakers(document) == ["ann", "bo", "ann"]
    assert starts(document) == [86280, 86280, 86340, 86460, 86520]


def test_a_recordings_minutes_stay_minutes():
    for layout in ("[0{m}:{s:02}] <{name}> {words}", "1{m}:{s:02} {name}: {words}"):
        assert starts(opened(dialogue(layout)))[1] % 600 == 19


def lines(layout, labels):
    return "\n".join(layout.format(label, i) for i, label in enumerate(labels.split(",")))


CODE = "\n```\ngauge --reset\n```\n"
ESSAY = "\n\n".join(f"{SUMMARY} It is part {i}." for i in range(60))
LOOK_ALIKES = {
    "notes": lines("{}: The gauge {} must stay dry.\n" + CODE, "Note,Warning," * 4 + "Tip"),
    "calls": lines("{}: The level of gauge {}.\n" + CODE, "Input,Output," * 4 + "Input"),
    "questions": links(20) + CODE + lines("{}: Can I reset gauge {}?\n", "Q,A," * 4 + "Q"),
    "changes": links(20) + CODE + lines("- {}: Mend gauge {}.", "BUG,DOC," * 4 + "BUG"),
    "five fields": lines("{}: The newt {} likes ponds.", "Habitat,Diet,Range,Habitat,Diet"),
    "quoted dialogue": f"{ESSAY}\n\n{dialogue(names=PEOPLE[:6])}\n\n{ESSAY}",
    "closing dialogue": f"{links(9)}\n\n{ESSAY}\n\n{dialogue(names=PEOPLE[:6])}",
    "cast": f"Dramatis personae\n\n{links(30, '- Servant {}')}\n\n{dialogue()}",
    "race": lines("1m{1}5s {0}", "Ada Example,Bo Sample,Cy Other,Di Person,Ed Someone"),
    "laps": lines("{} ran the lap in 1m{}5s, in the rain.", "Ada,Bo,Cy,Di,Ed"),
    "decades": lines("{}0s music was loud, and so was the crowd.", "5,6,7,8,9"),
    "lengths": lines("{}m of rope is enough for this climb.", "10,20,30,40,50"),
    "grammar": lines("<{}> ::= word {}", "list,item,list,item,list"),
    "placeholders": lines("<{}> is the name of part {}.", "file,folder,host,port,user"),
    "programme": lines("1{1}:00 {0}: the old mill", "talk,tour,talk,tour,talk"),
}


@pytest.mark.parametrize("kind", LOOK_ALIKES)
def test_look_alikes_stay_prose(kind):
    for text in (LOOK_ALIKES[kind], "\n".join(map(textwrap.fill, LOOK_ALIKES[kind].split("\n")))):
        document = opened(text, "a.md")
        assert (document.times, document.speakers) == (None, None)
