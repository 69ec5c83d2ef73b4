"""Speech as JSON, tables and captions, laid out in other ways than the sample files."""

import json

import pytest

from segviz.errors import InputError
from segviz.readers import read_bytes, read_text
from segviz.text import limits

TURNS = [(1.5, 4.0, "A", "Is it hot, Bo?"), (61.0, 64.0, "B", "It is well-fired.")]
TEXTS = [text for *_, text in TURNS]
WHOLE = " ".join(TEXTS)
WORDS = [
    (start + step * i, start + step * (i + 1), name, word)
    for start, end, name, text in TURNS
    for step in [(end - start) / len(text.split())]
    for i, word in enumerate(text.split())
]
BARE = [(*rest, word.strip(",.?").lower()) for *rest, word in WORDS]


def records(keys, rows=TURNS, time=float):
    """Name each row's start, end, speaker and words. A "-" leaves one out."""
    rows = [(time(start), time(end), *rest) for start, end, *rest in rows]
    return [{k: v for k, v in zip(keys.split(), row, strict=True) if k != "-"} for row in rows]


def milliseconds(time):
    return round(1000 * time)


def amazon_items(rows, key):
    for start, end, name, word in rows:
        times = {"start_time": str(start), "end_time": str(end), key: name}
        yield times | {"type": "pronunciation", "alternatives": [{"content": word.strip(",.?")}]}
        if word[-1] in ",.?":
            yield {"type": "punctuation", "alternatives": [{"content": word[-1]}]}


def deepgram(*channels):
    return {"results": {"channels": [{"alternatives": [each]} for each in channels]}}


def check(document, names):
    assert (document.sentence_texts(), document.times) == (TEXTS, [(1.5, 4), (61, 64)])
    assert document.speakers == (names and list(names))


RESPONSES = {
    "AssemblyAI, no utterances": (
        {
            "text": WHOLE,
            "utterances": None,
            "words": records("start end - text", WORDS, milliseconds),
        },
        None,
    ),
    "AssemblyAI's sentences": (
        {"sentences": records("start end speaker text", time=milliseconds)},
        "AB",
    ),
    "AssemblyAI's words": (records("start end speaker text", WORDS, milliseconds), "AB"),
    "Deepgram's utterances": (
        {
            "results": {
                "utterances": [r | {"channel": 0} for r in records("start end - transcript")]
            }
        },
        None,
    ),
    "Deepgram, bare words": (
        deepgram({"transcript": WHOLE, "words": records("start end speaker word", BARE)}),
        "AB",
    ),
    "Deepgram's channels": (
        deepgram(
            {"transcript": TEXTS[1], "words": records("start end - word", BARE[4:])},
            {"transcript": TEXTS[0], "words": records("start end - word", BARE[:4])},
        ),
        ["Channel 1", "Channel 0"],
    ),
    "Amazon, speakers apart": (
        {
            "results": {
                "transcripts": [{"transcript": WHOLE}],
                "speaker_labels": {
                    "segments": records("start_time end_time speaker_label -", time=str)
                },
                "items": list(amazon_items(WORDS, "id")),
            }
        },
        "AB",
    ),
    "Amazon's channels": (
        {"results": {"items": list(amazon_items(WORDS, "channel_label"))}},
        ["Channel A", "Channel B"],
    ),
    "a podcast, word by word": (
        {"segments": records("startTime endTime speaker body", WORDS)},
        "AB",
    ),
    "other spaces in the text": (
        {"text": "\xa0".join(TEXTS), "words": records("start end speaker word", BARE)},
        "AB",
    ),
    "Whisper's words": ({"words": records("start end - word", WORDS)}, None),
    "speakers on the words": (
        {
            "segments": [
                {
                    "start": 1.5,
                    "end": 64,
                    "text": WHOLE,
                    "words": records("start end speaker word", BARE),
                }
            ]
        },
        "AB",
    ),
    "wrapped, with units": (
        {"data": {"lines": records("start_ms end_ms speaker_name content", time=milliseconds)}},
        "AB",
    ),
    "clocks": (
        records("from to who text", time=lambda t: f"00:{t // 60:02.0f}:{t % 60:06.3f}"),
        "AB",
    ),
}


@pytest.mark.parametrize("name", RESPONSES)
def test_json(name):
    value, names = RESPONSES[name]
    check(read_text(json.dumps(value)), names)


@pytest.mark.parametrize("indent", [None, 1])
def test_json_lines(indent):
    values = [{"model": "small"}, *records("start end speaker text")]
    check(read_text("\n\n".join(json.dumps(value, indent=indent) for value in values)), "AB")


def test_short_chinese_segments_are_not_words():
    rows = [(i, i + 1, "", text) for i, text in enumerate(["今天天气很好", *["谢谢大家观看"] * 3])]
    assert (
        read_text(json.dumps(records("start end - text", rows))).text == "今天天气很好谢谢大家观看"
    )


def test_a_long_utterance_is_timed_by_its_words():
    rows = [(i * i, i * i + 1, "A", f"Point{i}.") for i in range(40)]
    text, words = " ".join(row[3] for row in rows), records("start end speaker text", rows)
    utterance = {"start": 0, "end": 1522, "speaker": "A", "text": text, "words": words}
    assert read_text(json.dumps([utterance])).times == [row[:2] for row in rows]


def test_words_that_differ_from_the_text_lose_none_of_it():
    rows = [
        (i, i + 1, "", word) for i, word in enumerate(["add", "twenty", "five", "then", "stir"])
    ]
    value = {"text": "Add 25. Then stir.", "words": records("start end - word", rows)}
    document = read_text(json.dumps(value))
    assert (document.text, document.times[1]) == (value["text"], (3, 5))


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Start;End;Speaker;Text", "{s};{e};{name};{text}"),
        ("sep=;\nWalk;;;\n;;;\nStart (s);End (s);Speaker;Text", "{comma};{e};{name};{text}\n;;;"),
        ('"Speaker Name","Start Time","End Time","Text"', '"{name}","{clock}","{end}","{text}"'),
        ("id,text,speaker,start_ms,end_ms,score", '7,"{text}",{name},{ms},{end_ms},0.9'),
        ("start,end,speaker,text", "{ms},{end_ms},{name},{text}"),
        ("Speaker\tStart\tEnd\tTranscript", '{name}\t{clock}\t{end}\t"{text}"'),
        ("start, end, speaker, text,,", '{s}, {e}, {name}, "{text}",,'),
        ("Timestamp,Speaker,Words", '{clock} - {end},{name},"{text}"'),
        ("```\nOnset;End;Talker;Utterance", "{s};{e};{name};{text}"),
        ("", '{clock},{end},{name},"{text}"'),
    ],
)
def test_tables(header, row):
    def fields(start, end, name, text):
        clock, last = (f"0:{time // 60:02.0f}:{time % 60:04.1f}" for time in (start, end))
        times = {"s": start, "e": end, "ms": milliseconds(start), "end_ms": milliseconds(end)}
        return times | {
            "comma": str(start).replace(".", ","),
            "clock": clock,
            "end": last,
            "name": name,
            "text": text,
        }

    text = "\r\n".join([header, *(row.format(**fields(*turn)) for turn in TURNS)])
    check(read_bytes(text.encode("utf-8-sig"), "a.csv"), "AB")


def test_quotation_marks_in_a_table():
    whisper = 'start\tend\ttext\n0\t2000\t"Stop, he said.\n2000\t4000\tWe did."'
    assert read_text(whisper).text == '"Stop, he said. We did."'
    assert read_text('time,text\n0:01,"Say ""go""\nnow."').text == 'Say "go" now.'


def test_another_table_is_plain_text():
    assert read_bytes(b"name,price,value\nnail,3,5\nbolt,4,6", "a.csv").format == "text"


def substation(*events):
    return "[Script Info]\nScriptType: v4.00\n\n[Events]\n" + "\n".join(events)


def test_substation():
    events = [
        r"Dialogue: Marked=0,0:01:01.00,0:01:04.00,Main,B,0,0,0,,{\k20}It {\k9}is\Nwell-fired.",
        r"Comment: 0,0:00:00.00,0:00:01.00,Main,,0,0,0,,Not shown.",
        r"Dialogue: 0,0:00:00.00,0:00:01.00,Sign,,0,0,0,,{\an7\p1}m 0 0 l 9 9{\p0}",
        *(
            rf"Dialogue: {n},0:00:01.50,0:00:04.00,Main,A,0,0,0,,Is{{a note}} it\hhot, Bo?"
            for n in "01"
        ),
    ]
    check(read_text(substation(*events)), "AB")
    damaged = read_text(substation(events[3], events[0].replace("01.00", "O1.00")))
    assert (damaged.sentence_texts(), damaged.times[1][1] > 4) == (TEXTS, True)
    assert "1 damaged or negative time estimated" in damaged.notes


def ttml(body, rates=""):
    spaces = 'xmlns="http://www.w3.org/2006/10/ttaf1" xmlns:x="http://www.w3.org/ns/ttml#other"'
    head = '<x:agent xml:id="a"><x:name>A</x:name></x:agent><style xml:id="r" x:ruby="text"/>'
    return (
        f"<!-- Made by hand -->\n<tt {spaces} {rates}><head>{head}</head><body>{body}</body></tt>"
    )


@pytest.mark.parametrize(
    ("rates", "first", "outer", "second"),
    [
        ("", 'begin="1.5s" dur="2500ms"', 'begin="1m"', 'begin="1s" end="4s"'),
        ('x:tickRate="10"', 'begin="15t" end="40t"', "", 'begin="610t" end="640t"'),
        ('x:frameRate="24"', 'begin="00:00:01:12" end="96f"', "", 'begin="00:01:01" dur="3s"'),
        ("", 'begin="1.5" end="4"', 'begin="61s" end="64s"', ""),
    ],
)
def test_ttml(rates, first, outer, second):
    one = (
        f'<p {first} x:agent="a">\n Is it<br/><span>hot<span style="r">hott</span></span>, Bo?</p>'
    )
    two = f"<p {second}><metadata>Checked</metadata>{TEXTS[1]}</p>"
    check(read_text(ttml(f'<div>{one}<div {outer} x:agent="B">{two}</div></div>', rates)), "AB")


@pytest.mark.parametrize(
    ("cause", "text"),
    [
        ("TTML file is truncated", ttml("<div><p>Hot")),
        ("not a Whisper transcript", '[{"name": "nail", "value": "small"}]'),
        ("no cues", substation()),
        ("overlong cell", 'start,text\n1,"' + "word " * 30_000),
        ("damaged at line 2", '{"text": "One."}\n{"text": "Tw'),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_the_cause(cause, text):
    with pytest.raises(InputError, match=cause):
        read_bytes(text.encode())


@pytest.mark.parametrize(
    "text",
    [
        "".join(f"[00:00:{i:02}] Word{i}. " for i in range(11)),
        "0:00:01.000,0:00:02.000\nWord.\n\n" * 11,
        '{"text": "A word."}\n' * 11,
        "start,text\n" + "1,A word.\n" * 11,
        substation(*["Dialogue: 0,0:00:01.00,0:00:02.00,,,0,0,0,,Word."] * 11),
        ttml("<p>Word.</p>" * 11),
    ],
    ids=["text", "sbv", "jsonl", "csv", "ass", "ttml"],
)
def test_every_format_keeps_the_limit_on_cues(monkeypatch, text):
    monkeypatch.setattr(limits, "MAX_CUES", 10)
    with pytest.raises(InputError, match="more than 10 "):
        read_bytes(text.encode())


def srt(*payloads, starts=None):
    timed = zip(starts or range(0, 60, 2), payloads, strict=False)
    cues = [f"00:00:{start:02},000 --> 00:00:{start + 2:02},000\n{text}" for start, text in timed]
    return "\n\n".join(f"{number}\n{cue}" for number, cue in enumerate(cues, 1))


@pytest.mark.parametrize(
    "timing",
    [
        "00:00:O2,000 --> 00:00:04,000",
        "00:00:02,000 --> 00:00:0A,000",
        "00:00:02,000 -->",
        "--> 00:00:04,000",
        "00:00: 02,000 --> 00:00:04,000",
        "NaN:NaN:NaN,NaN --> NaN:NaN:NaN,NaN",
        "00:00:-2,-500 --> 00:00:04,000",
        "10:00:02,000 --> 00:00:04,000",
        "00:00:02,000 --> 10:00:04,000",
        "00:00:02,000 00:00:04,000",
    ],
)
def test_a_damaged_timing_line(timing):
    text = srt("One.", "Two.", "Three.").replace("00:00:02,000 --> 00:00:04,000", timing)
    document = read_text(text)
    assert (document.text, document.times) == ("One. Two. Three.", [(0, 2), (2, 4), (4, 6)])
    assert len(document.notes) == 2 or "-->" not in timing


@pytest.mark.parametrize(
    "said", ["9:00 -> 17:00", "9:00 --> 17:00", "9:00 --> 17:00 daily", "a --> b"]
)
def test_an_arrow_in_a_cue_is_speech(said):
    assert read_text(srt(f"Open\n{said}", said, "Come.")).text == f"Open {said} {said} Come."


def test_joined_files_keep_their_order():
    text = srt("One.", "Two.", "Three.", "Four.", "Five.", starts=[0, 4, 8, 1, 5])
    document = read_text(text)
    assert document.text == "One. Two. Three. Four. Five."
    assert [start for start, _ in document.times] == [0, 4, 8, 11, 15]
    assert (
        read_text(srt("A b.", "D e.", "B c.", "E f.", starts=[0, 8, 2, 12])).text
        == "A b. B c. D e. E f."
    )


@pytest.mark.parametrize(
    "payloads",
    [
        [
            '<font color="#0f0">Is</font> it hot?',
            'Is <font color="#0f0">it</font> hot?',
            "Is it hot?",
        ],
        ["Is", "Is it", "Is it hot?"],
        [
            "(APPLAUSE) Is it",
            "*coughs* hot <inaudible>?",
            "[ Silence ]",
            "♪ ♪",
            "[door slams 0:09]",
        ],
        ["Is it (speaking in foreign language) hot [unclear 00:00:01]?", "-[BLANK_AUDIO]"],
        ["Is <ruby>it<rp>(</rp><rt>itt</rt><rp>)</rp></ruby> <ruby>hot<rt.small>hott</ruby>?"],
    ],
)
def test_what_was_not_said(payloads):
    assert read_text(srt(*payloads)).text == "Is it hot?"


def test_loops_are_cut_and_emphasis_is_kept():
    assert read_text(srt(*["Thank you.", "Good night."] * 6)).text == "Thank you. Good night."
    assert read_text(srt("It is " + "so " * 40 + "hot.")).text == "It is so hot."
    said = "No, no, no, no. It is (I think) very, very, very hot (the music room too)."
    assert read_text(srt(said)).text == said


LIVE = {
    "Deepgram": lambda start, end, text, is_final: {
        "type": "Results",
        "start": start,
        "duration": end - start,
        "is_final": is_final,
        "channel": {"alternatives": [{"transcript": text, "words": spread(start, end, text)}]},
    },
    "Deepgram, no words": lambda start, end, text, is_final: {
        "start": start,
        "duration": end - start,
        "is_final": is_final,
        "channel": {"alternatives": [{"transcript": text}]},
    },
    "Google": lambda start, end, text, is_final: {
        "results": [
            {
                "isFinal": is_final,
                "alternatives": [{"transcript": text, "words": spread(start, end, text)}],
            }
        ]
    },
    "Amazon": lambda start, end, text, is_final: {
        "StartTime": start,
        "EndTime": end,
        "IsPartial": not is_final,
        "Transcript": text,
    },
}


def spread(start, end, text):
    step = (end - start) / len(words := text.split())
    return [
        {"word": word, "start": start + step * i, "end": start + step * (i + 1)}
        for i, word in enumerate(words)
    ]


@pytest.mark.parametrize("service", LIVE)
def test_a_live_recognisers_interim_results_are_left_out(service):
    messages = [
        LIVE[service](start, end, said, said == text)
        for start, end, _, text in TURNS
        for said in (text[:5], text[:-1], text)
    ]
    check(read_bytes("\n".join(map(json.dumps, messages)).encode(), "live.jsonl"), None)
