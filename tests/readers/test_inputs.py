"""The files of tests/inputs, as they are and in other spellings."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from segviz.readers import describe, read, read_bytes, read_text
from segviz.text import tokenize

INPUTS = Path(__file__).parents[1] / "inputs"
ENCODINGS = {"09": "cp1252", "10": "utf-16"}
TEXT_FILES = [f"{number:02}" for number in range(1, 14)]


def path_of(number):
    return next(path for path in INPUTS.glob(f"{number}_*") if "expected" not in path.name)


def text_of(number):
    return path_of(number).read_text(encoding=ENCODINGS.get(number, "utf-8-sig"))


def understood(document):
    """Everything but how the file was named, encoded and spaced."""
    sentences = [" ".join(sentence.split()) for sentence in document.sentence_texts()]
    return replace(document, text="", sentences=sentences, name="", encoding="", notes=())


def titles(document):
    return [heading.title for heading in document.headings]


def test_srt_joins_cues_into_sentences():
    document = read(path_of("01"))
    sentences = document.sentence_texts()
    assert describe(document) == (
        "SRT subtitles · UTF-8 · English · 17 sentences · 19 cues · 1 sound label dropped"
    )
    assert sentences[5:7] == ["That was a dry year, so the river was low.", "Now, glaciers."]
    assert sentences[14] == "The exam is on the ninth, in room 204 and it has four questions."
    assert document.times[14] == (59.8, 72.1)
    assert document.paragraphs is None


def test_rolling_captions_give_the_spoken_words():
    expected = (INPUTS / "02_rolling_autocaptions.expected.txt").read_text().split()
    assert read(path_of("02")).text.split() == expected
    assert len(expected) == 128


def test_teams_voices_are_speakers_and_not_words():
    document = read(path_of("03"))
    assert document.speakers[:3] == ["Lindqvist, Maja", "Tomás Ferreira", "Lindqvist, Maja"]
    assert "the gutter & the slates" in document.text
    assert not re.search("Maja|Priya|7c1e", document.text)
    assert [start for start, _ in document.times] == sorted(start for start, _ in document.times)


def test_zoom_names_are_speakers_but_other_colons_stay():
    document = read(path_of("04"))
    sentences = document.sentence_texts()
    assert set(document.speakers) == {"Hana Sato", "iPhone (2)"}
    assert sentences[3].startswith("and then the queen left")
    assert document.speakers[3] == "iPhone (2)"
    assert sentences[6] == "One rule: take a frame only when the honey is capped."
    assert document.times[6] == (3614.1, 3619.9)
    assert "opens at 8:30" in document.text


def test_both_whisper_layouts_agree():
    segments, chunks = read(path_of("05")), read(path_of("06"))
    assert segments.sentence_texts() == [*chunks.sentence_texts(), "Thank you."]
    assert segments.times[:9] == chunks.times[:9]
    assert chunks.text.startswith("Welcome back.")
    assert chunks.times[-1][0] == 45 < 50 < chunks.times[-1][1]


def test_markdown_headings_become_the_reference():
    document = read(path_of("07"))
    assert titles(document) == ["Soil", "Compost", "Testing", "Water", "Butts", "Hoses"]
    assert document.reference == [[3, 7, 10, 16], [7, 16]]
    assert "# this is a comment, not a heading\nsoiltest --plot 14" in document.sentence_texts()
    assert "A hose permit costs $5 and a tap key costs $2." in document.sentence_texts()
    assert "A wet heap" in document.text
    assert "See the lime chart before" in document.text
    assert not re.search("Allotment|Butts|---", document.text)


def test_html_keeps_the_article_alone():
    document = read(path_of("08"))
    assert document.reference == [[4, 9, 12]]
    assert document.paragraphs == [2, 4, 6, 7, 9, 12]
    assert "turned by clockwork" in document.text
    assert document.text.endswith("as <b> and a good one as <a>.")
    assert not re.search(r"Home|cookies|history|Friends|\[1\]", document.text)


@pytest.mark.parametrize(
    ("number", "encoding", "language", "paragraphs", "sentence"),
    [
        ("09", "Windows-1252", "fr", [5, 9, 13], "M. Lefèvre pèse la farine, l’eau et le levain."),
        ("10", "UTF-16", "de", [4, 8, 12], "Die Schule hat z. B. nur zwei Klassen."),
        ("13", "UTF-8", "zh", [5, 10, 14], "老茶农说：“火太大，茶叶就苦了！”"),
    ],
)
def test_plain_text_in_other_languages(number, encoding, language, paragraphs, sentence):
    document = read(path_of(number))
    assert (document.encoding, document.language) == (encoding, language)
    assert document.paragraphs == paragraphs
    assert sentence in document.sentence_texts()
    assert document.text == text_of(number)


def test_a_pdf_paste_is_mended():
    document = read(path_of("11"))
    for phrase in ("the concrete run", "long-term", "Engineers filled", "dredged again", "office"):
        assert phrase in document.text
    assert "Harbour Survey" not in document.text
    assert all(sentence.endswith(".") for sentence in document.sentence_texts())
    assert document.paragraphs == [4, 8, 12]


def test_unpunctuated_speech_gets_windows_and_a_note():
    document = read(path_of("12"))
    lengths = [len(sentence.split()) for sentence in document.sentence_texts()]
    assert 13 <= sum(lengths) / len(lengths) <= 17
    assert 4 <= min(lengths) <= max(lengths) <= 30
    assert "windows of about 15 words" in describe(document)
    assert not {"um", "uh", "okay"} & set(tokenize(document).vocabulary)


def test_docx_keeps_headings_and_the_table():
    document = read(path_of("14"))
    assert titles(document)[:4] == ["Village hall guide", "Kitchen", "Oven", "Dishes"]
    assert document.reference == [[3, 7, 10, 13], [7, 13]]
    assert document.sentence_texts()[6] == "Plates | Sixty, in the dresser."


@pytest.mark.parametrize("number", [*TEXT_FILES, "14"])
def test_content_outweighs_the_extension(number):
    clean = understood(read(path_of(number)))
    for name in ("", "x.txt", "x.JSON", "x.srt", "x.html", "x.pdf", "x.docx"):
        assert understood(read_bytes(path_of(number).read_bytes(), name)) == clean


@pytest.mark.parametrize("number", TEXT_FILES)
def test_other_spellings_give_the_clean_result(number):
    text, clean = text_of(number), understood(read(path_of(number)))
    assert understood(read_text(text)) == clean
    for encoding in ("utf-8-sig", "utf-16", "utf-32", "utf-32-be"):
        assert understood(read_bytes(text.encode(encoding))) == clean
    spellings = [text.replace("\n", end) for end in ("\r\n", "\r", "  \n")]
    for spelling in (*spellings, f"\n\n{text}\n\n", text.rstrip(), text.replace("\n\n", "\n\n\n")):
        assert understood(read_bytes(spelling.encode())) == clean


@pytest.mark.parametrize(
    ("number", "pattern"),
    [("01", r"</?i>"), ("02", r"</?c>"), ("03", r"</?v"), ("05", r'"\w+":'), ("08", r"</?\w+")],
)
def test_tags_and_keys_may_be_in_capitals(number, pattern):
    shouted = re.sub(pattern, lambda match: match[0].upper(), text_of(number))
    assert understood(read_text(shouted)) == understood(read(path_of(number)))


@pytest.mark.parametrize("number", ["03", "09", "10", "11"])
@pytest.mark.parametrize("fold", [str.lower, str.upper])
def test_text_in_one_letter_case_splits_the_same(number, fold):
    clean, folded = read(path_of(number)), read_text(fold(text_of(number)))
    assert folded.sentence_texts() == [fold(sentence) for sentence in clean.sentence_texts()]
    assert tokenize(folded).vocabulary == tokenize(clean).vocabulary
