"""Captions without punctuation, with a recogniser's spaces, or in two languages."""

import json
import re
from itertools import accumulate
from pathlib import Path

import pytest

import segviz
from segviz.export import EXPORTS
from segviz.readers import read, read_text
from segviz.text import tokenize
from tests.text.talks import LINES, ass, in_turn, srt, vtt

INPUTS = Path(__file__).parents[1] / "inputs" / "third"
ASIAN = ["zh", "ja", "th", "ko"]


def ends(texts):
    return list(accumulate(len("".join(text.split())) for text in texts))


def test_chinese_cues_are_sentences():
    path = INPUTS / "05_chinese_cues.srt"
    document = read(path)
    assert document.sentence_texts() == path.read_text("utf-8").split("\n")[2::4]
    assert document.times[1] == (5.0, 8.6)
    assert len(segviz.segment(document).levels[0]) >= 3


@pytest.mark.parametrize("write", [srt, vtt, ass])
@pytest.mark.parametrize("language", ASIAN)
def test_unpunctuated_cues_end_sentences(language, write):
    document = read_text(write(in_turn(LINES[language])))
    assert (document.language, document.sentence_texts()) == (language, LINES[language])


def test_short_english_cues_are_grouped_and_never_cut():
    lines = [line.lower().rstrip(".") for line in LINES["en"]] * 4
    sentences = read_text(srt(in_turn(lines))).sentence_texts()
    assert set(ends(sentences)) <= set(ends(lines))
    assert 10 <= len(sentences) < len(lines)


def test_a_cue_that_ends_inside_a_word_ends_no_sentence():
    cues = [
        "我们今天下午要去学校旁边新开的图",
        "书馆看一些有关历史的书",
        "然后再回家做晚饭给大家吃",
    ]
    assert read_text(srt(in_turn(cues))).sentence_texts() == [cues[0] + cues[1], cues[2]]


@pytest.mark.parametrize("language", ASIAN)
def test_pauses_end_sentences_where_each_word_or_letter_is_a_cue(language):
    cues, lines = (
        [],
        [line if language == "ko" else line.replace(" ", "") for line in LINES[language]],
    )
    for line in lines:
        pieces = line.split() if language == "ko" else list(line)
        cues += in_turn(pieces, 0.2, start=cues[-1][1] + 0.6 if cues else 0)
    assert read_text(vtt(cues)).sentence_texts() == lines


@pytest.mark.parametrize("language", ["zh", "ja", "th"])
def test_rolling_and_growing_captions_say_each_line_once(language):
    lines = LINES[language]
    rolling = [
        f"{before}\n{line}".strip() for before, line in zip(["", *lines], lines, strict=False)
    ]
    growing = [part for line in lines for part in (line[:3], line[:6], line)]
    for texts in (rolling, growing):
        assert read_text(vtt(in_turn(texts))).sentence_texts() == lines


@pytest.mark.parametrize("language", ASIAN)
def test_json_gives_the_same_sentences_from_segments_or_from_words(language):
    lines, words = LINES[language], []
    for line in lines:
        pieces = line.split() if language == "ko" else re.findall(" ?[^ ]{1,2}", line)
        words += in_turn(pieces, 0.2, start=words[-1][1] + 0.5 if words else 0)
    for key, name, cues in [("segments", "text", in_turn(lines)), ("words", "word", words)]:
        entries = [{"start": start, "end": end, name: text} for start, end, text in cues]
        assert read_text(json.dumps({key: entries})).sentence_texts() == lines


def test_a_recognisers_spaces_go():
    spaced = (INPUTS / "06_spaces_between_characters.vtt").read_text("utf-8")
    rows = [row if "-->" in row else row.replace(" ", "") for row in spaced.split("\n")]
    document, clean = read_text(spaced), read_text("\n".join(rows))
    assert (document.text, document.times) == (clean.text, clean.times)
    assert tokenize(document).vocabulary == tokenize(clean).vocabulary
    assert read_text(" ".join(clean.text)).text == clean.text
    words = "今日 は Python の 話 を し ます 。"
    assert read_text(srt(in_turn([words]))).text == "今日は Python の話をします。"


@pytest.mark.parametrize(
    "line",
    [
        "好的 我们开始吧 先看第一页 再看第二页 最后做练习",
        "ใช่ ครับ ผม ไป มา แล้ว",
        "나 는 그 집 에 가",
    ],
)
def test_real_spaces_stay(line):
    assert read_text(srt(in_turn([line]))).text == line


def test_two_styles_give_one_language_and_name_the_other():
    path = INPUTS / "07_two_languages.ass"
    lines = [row.rpartition(",,")[2] for row in path.read_text("utf-8").splitlines()[-36:]]
    english, chinese = read(path), read(path, "Chinese")
    assert (english.sentence_texts(), chinese.sentence_texts()) == (lines[:18], lines[18:])
    assert "lines in Chinese left out" in " ".join(english.notes)
    assert "lines in English left out" in " ".join(chinese.notes)


def stacked(write):
    return lambda upper, lower: write(
        in_turn([f"{a}\n{b}" for a, b in zip(upper, lower, strict=True)])
    )


def jittered(lines):
    return [(a + (-1) ** n / 5, b, text) for n, (a, b, text) in enumerate(in_turn(lines))]


LAYOUTS = {
    "two lines in SRT": stacked(srt),
    "two lines in WebVTT": stacked(vtt),
    "two lines in ASS": stacked(ass),
    "two styles": lambda upper, lower: ass(in_turn(upper), in_turn(lower)),
    "two styles, timed apart": lambda upper, lower: ass(in_turn(upper), jittered(lower)),
    "two cues": lambda upper, lower: srt(
        sorted(in_turn(upper) + in_turn(lower), key=lambda c: c[0])
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("languages", [("zh", "en"), ("en", "es"), ("ja", "zh"), ("ko", "th")])
def test_either_of_two_languages_can_be_chosen(languages, layout):
    text = LAYOUTS[layout](*(LINES[language] for language in languages))
    assert read_text(text).language == languages[0]
    for language in languages:
        assert "".join(read_text(text, language).text.split()) == "".join(
            "".join(LINES[language]).split()
        )


@pytest.mark.parametrize("language", LINES)
def test_one_language_loses_nothing(language):
    lines = LINES[language]
    foreign = LINES["zh" if language == "en" else "en"]
    for text, shown in [
        (ass(in_turn(lines[:4]), in_turn(lines[4:])), lines),
        (stacked(srt)(lines[:4], lines[4:]), lines),
        (ass(in_turn(lines * 3), in_turn(foreign[:3])), lines * 3 + foreign[:3]),
        (srt(in_turn(lines + foreign)), lines + foreign),
    ]:
        assert ends([read_text(text).text]) == ends(shown)[-1:]


def test_sentences_without_marks_are_parted_in_the_markdown():
    document = segviz.read(INPUTS / "05_chinese_cues.srt")
    markdown = EXPORTS["markdown"].render(segviz.from_levels(document, [[len(document.sentences)]]))
    assert set(document.sentence_texts()) <= set(markdown.split())


def test_a_name_is_one_speaker_however_its_accents_are_stored():
    names = ("Tom\u00e1s", "Toma\u0301s")
    cues = (f"00:0{n}.000 --> 00:0{n}.900\n<v {name}>It is {n}." for n, name in enumerate(names))
    assert read_text("\n\n".join(["WEBVTT", *cues])).speakers == ["Tom\u00e1s"] * 2
