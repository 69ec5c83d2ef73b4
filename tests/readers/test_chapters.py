import json

import pytest

import segviz
from segviz.errors import InputError
from segviz.readers.chapters import Chapter, parse_chapters, read_chapters

CHAPTERS = [Chapter(0, "Intro"), Chapter(245, "Why bees swarm"), Chapter(3723, "Q&A (part 2)")]
CLOCKS = ("0:00", "4:05", "1:02:03")


def lines(layout, times=CLOCKS):
    rows = enumerate(zip(times, CHAPTERS, strict=True), 1)
    return "\n".join(layout.format(n=n, time=time, title=each.title) for n, (time, each) in rows)


LAYOUTS = [
    "{time} {title}",
    "{time} - {title}",
    "{time}-{title}",
    "{time}{title}",
    "\\[{time}\\] {title}\\",
    "{time}: {title}",
    "{time}\t{title}",
    "{time}\xa0–\xa0{title}  \r",
    "{time} | {title}",
    "[{time}] {title}",
    "[{time}]{title}",
    "({time}) — {title}",
    "【{time}】{title}",
    "- {time} {title}",
    "• ({time}) - {title}",
    "⏱️ {time} → {title}",
    "{n}. {time} {title}",
    "{n}) [{time}] {title}",
    "Chapter {n}: {time} {title}",
    "## {time} {title}\n\nA few words on it.\n",
    "* **{time}** {title}",
    "* `{time}` _{title}_",
    "- [{time}](https://example.org/watch?v=1&t=4m05s) {title}",
    "- [[{time}]](#t=4:05) {title}",
    "{time} [{title}](https://example.org/Bee_(insect))",
    "{time} {title} - https://example.org/a",
    "{time} {title} (https://example.org/a)",
    '<li><a href="#t=1:00">{time}</a> {title}</li>',
    "| {time} | {title} |",
    "{title} {time}",
    "{title} - {time}",
    "{title}: {time}",
    "{title} ({time})",
    "{title} @ {time}",
    "- {title} [{time}]",
    "{n}. {title} ........ {time}",
    "- [{title}](https://example.org) ({time})",
    "{time}\n{title}",
    "{time}\n\n{title}\n",
    "{title}\n{time}\n",
]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_list_is_read_in_any_layout(layout):
    assert parse_chapters(lines(layout)) == CHAPTERS


@pytest.mark.parametrize(
    "times",
    [
        ("00:00:00", "00:04:05", "01:02:03"),
        ("00:00:00.000", "00:04:05.000", "01:02:03,000"),
        ("00:00", "04:05", "62:03"),
        ("0s", "4m05s", "1h02m03s"),
        ("0m", "4m 5s", "1h 2m 3s"),
        ("0min", "4min 5s", "1h02min03s"),
        ("0h00m00s", "245s", "62m03s"),
        ("0:00 - 4:05", "4:05–1:02:03", "1:02:03 to 1:10:00"),
        ("０：００", "４：０５", "１：０２：０３"),
    ],
)
@pytest.mark.parametrize("layout", ["{time} {title}", "{title} ({time})"])
def test_times_are_read_in_any_spelling(layout, times):
    assert parse_chapters(lines(layout, times)) == CHAPTERS


@pytest.mark.parametrize("layout", ["{time} {title}", "{title} - {time}"])
@pytest.mark.parametrize(
    "prose",
    [
        "We met at 10:30 on a Monday, and read John 3:16 aloud.",
        "Length: 1:15:00",
        "Length: 58:10",
        "7:30 pm is when we go live",
        "10:30 is when the hive wakes",
        "Best bit at 12:40",
        "Music of the 80s",
        "5m of hose",
        "https://example.org/watch?t=1m30s",
    ],
)
def test_prose_around_a_list_is_left_out(layout, prose):
    assert parse_chapters(f"{prose}\n\nChapters:\n{lines(layout)}\n\n{prose}\n") == CHAPTERS


def test_a_title_keeps_its_own_numbers_and_times():
    titles = [
        "1984",
        "John 3:16",
        "9:30 meetings",
        "PM interviews",
        "C# vs. *nix",
        "-5 °C and snake_case_names",
    ]
    for layout in ("{}:00 {}", "{1} {0}:00"):
        listed = "\n".join(layout.format(*each) for each in enumerate(titles))
        assert parse_chapters(listed) == [Chapter(60 * n, each) for n, each in enumerate(titles)]


def test_a_list_may_have_lost_its_line_breaks():
    assert parse_chapters(f"Chapters: {lines('({time}) {title}')}".replace("\n", " ")) == CHAPTERS
    assert parse_chapters(lines("{time} {title},").replace("\n", " ")) == CHAPTERS


def test_a_list_may_mix_layouts_repeat_itself_or_have_no_titles():
    assert parse_chapters("0:00 Intro\nWhy bees swarm 4:05\n1:02:03 Q&A (part 2)") == CHAPTERS
    assert parse_chapters("Intro 0:00\n4:05 Why bees swarm\n1:02:03 Q&A (part 2)") == CHAPTERS
    assert parse_chapters(f"{lines('{time} {title}')}\n\n{lines('{time} {title}')}") == CHAPTERS
    assert parse_chapters("0:00\n4:05\n") == [Chapter(0), Chapter(245)]


def test_webvtt_chapters_are_read():
    track = (
        "WEBVTT - chapters\n\nNOTE by hand\n\nchapter-1\n00:00.000 --> 04:05.000\nIntro\n\n"
        "2\n00:04:05.000 --> 01:02:03.000 align:start\nWhy bees\n<b>swarm</b>\n\n"
        "01:02:03.000 --> 01:10:00.000\nQ&amp;A (part 2)\n"
    )
    assert parse_chapters(track) == CHAPTERS


def test_the_json_of_feeds_is_read():
    podcast = [{"startTime": each.start, "title": each.title} for each in CHAPTERS]
    silent = {"startTime": 9, "img": "https://example.org/a.png", "toc": False}
    podlove = [
        {"start": time, "title": each.title, "href": ""}
        for time, each in zip(("00:00:00.000", "4:05", "01:02:03"), CHAPTERS, strict=True)
    ]
    feeds = [{"version": "1.2.0", "chapters": [silent, *podcast[::-1]]}, podlove]
    for feed in [*feeds, {"chapters": podlove}]:
        assert parse_chapters(json.dumps(feed, indent=1)) == CHAPTERS
        assert parse_chapters(f"```json\n{json.dumps(feed)}\n```") == CHAPTERS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_decoded(tmp_path, encoding):
    path = tmp_path / "notes.txt"
    path.write_bytes("0:00 – Begrüßung\r\n4:05 – Völker und Königinnen\r\n".encode(encoding))
    assert read_chapters(path) == [Chapter(0, "Begrüßung"), Chapter(245, "Völker und Königinnen")]


def test_our_own_exports_are_read_back():
    from segviz.export import chapters

    result = segviz.segment(segviz.read("segviz/samples/lecture.vtt"))
    starts = [result.document.times[gap][0] for gap in result.levels[0][:-1]]
    track, listed = (parse_chapters(f(result)) for f in (chapters.as_webvtt, chapters.as_list))
    assert [each.start for each in track[1:]] == pytest.approx(starts, abs=0.001)
    assert [each.start for each in listed[1:]] == [int(start) for start in starts]
    assert [each.title for each in track] == [each.title for each in listed]


REFUSED = {
    "It has no chapters": "We met at 10:30 on a Monday.",
    "4:75 of “Bees” does not exist": "0:00 Intro\n4:75 Bees",
    "at 2:03 .“Questions”. comes after the one at 58:00": "0:00 A\n58:00 B\n2:03 Questions",
    "at 2:03 .“C”. comes after the one at 5:00": "0:00 A\n5:00 B\n\nPart two\n2:03 C",
    "5:0O cannot be read": "0:00 A\n5:0O B\n9:00 C",
    "1h05 cannot be read": "0:00 A\n5:00 B\n1h05 C",
    "give one list": "0:00 A\n1:00 B\n2:00 C\n\nLast week:\n0:00 D\n1:30 E\n2:30 F",
    "look like a transcript": "\n".join(f"0:{2 * n:02} and so on" for n in range(25)),
    "not valid JSON": '{"chapters": [',
    "not valid JSON: Expecting value": '// By hand\n{"chapters": []}',
    "no list of chapters": '{"segments": []}',
    "Chapter 2 has no start": '[{"start": "0:00"}, {"title": "Bees"}]',
    "Chapter 1 starts at -4": '{"chapters": [{"startTime": -4}]}',
    "Chapter 1 starts at nan": '{"chapters": [{"startTime": NaN}]}',
    "Chapter 1 has a damaged time": "WEBVTT\n\n00:0?:00.000 --> 00:04:05.000\nIntro\n",
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_refusal_names_its_cause(message):
    with pytest.raises(InputError, match=message):
        parse_chapters(REFUSED[message])
