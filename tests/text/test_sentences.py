import pytest

from segviz.readers import as_document, read_text
from segviz.text.sentences import find_cuts, spans_between

# A bar marks each cut.
CASES = {
    "en": [
        "Mr. Hale met Dr. Okafor at St. Ives. |They talked.",
        "It cost 3.5 m. |The rest went to the U.S. Census Bureau, i.e. Washington.",
        "He moved to the U.S. |She stayed.",
        "J. R. Hartley wrote it. |So said I. |Nobody listened.",
        "See Fig. 3 and No. 12. |The answer is no. |Ask again.",
        '"Go!" he said. |"Why?" |She did not move.',
        "“Is it late?” Holmes asked. |“It is.”",
        "“But I can't--” |She was silent.",
        "He wrote this: |“Come at once.” |(Nobody came.) |It rained.",
        "We waited... and waited... |Then it came.",
        "The terms were these:-- |(a) Coal is sent. |(b) Ships are kept.",
        "The tower fell.[3] |It was rebuilt.",
        "1. Heat the oven. |2. Bake the loaf.",
        "Anna: I think that we should go. |Ben: So do I.",
        "Open example.com or a.txt today. |Then rest.",
        "It left the wood.|Its wheel turns.|Grain comes (by cart).|Why so?|A hoist lifts it.",
        'It shut in 1952.|The miller said "no."|Then he left.[2]|Nobody came.',
        "Call fmt.Println or os.Exit(1) in java.lang.String, says Dr.Hale of St.Ives today.",
        "See www.Example.org/a.The or ann.Lee@example.org, ASP.NET and v3.5 now.",
        "The tower fell.¹² |It was rebuilt.",
        "One line\nruns on. |A new start",
        "all in lower case. |it still splits, dr. lee says. |does it? |yes.",
        "ALL IN CAPITALS. |IT STILL SPLITS, DR. LEE SAYS. |DOES IT? |YES.",
    ],
    "de": [
        "Am 3. März kam sie z. B. mit Dr. Köhler. |Das war 1871. |Regen fiel.",
        "Im 19. Jh. gab es ca. 80 Höfe bzw. Güter. |Heute keinen.",
        "Das tat Ludwig XIV. |Er war König.",
        "»Halt!« rief er. |»Warum?« |Sie schwieg.",
        "Sie fragte: |„Bist du fertig?“ – |„Nein.“",
    ],
    "fr": ["M. Lefèvre dit : |« C’est bon ! » |Il part. |— Déjà ?"],
    "zh": ["他说：“好！”|我们走了。|要1.5小时吗？"],
    "ja": ["「行こう！」と彼は言った。|雨が降った。"],
    "ar": ["هل جاء القطار؟ |نعم جاء. |ثم غادر"],
    "hi": ["वह घर गया। |फिर सो गया।"],
}


@pytest.mark.parametrize(
    ("language", "marked"), [(language, case) for language in CASES for case in CASES[language]]
)
def test_cuts_fall_where_marked(language, marked):
    text = marked.replace("|", "")
    found = [text[start:end] for start, end in spans_between(text, list(find_cuts(text, language)))]
    assert found == [sentence.strip() for sentence in marked.split("|")]


def test_blank_text_has_no_sentences():
    assert spans_between(" \n\n ", []) == []


def test_a_blank_line_ends_a_sentence():
    assert read_text("A title\n\nA new start").sentence_texts() == ["A title", "A new start"]


@pytest.mark.parametrize("text", ["Hello there.", "....", "the of and"])
def test_the_smallest_texts_are_one_english_sentence(text):
    document = read_text(text)
    assert (document.sentence_texts(), document.language) == ([text], "en")


def test_a_megabyte_of_bracketed_numbers_is_read():
    # A pattern that backtracks would take hours over this.
    text = "Readings were..." + "[" + "310 275 448 902 117 563 821 394 650 208 " * 25_000 + "]"
    document = read_text(text)
    assert document.text == text
    assert max(end - start for start, end in document.sentences) < 200


def test_a_long_punctuated_sentence_stays_whole():
    sentence = "The road went on, " + "past one more field and one more gate, " * 20 + "and ended."
    assert read_text(sentence).sentence_texts() == [sentence]


def test_given_sentences_are_kept_as_given():
    given = ["One. Two.", " # not a heading ", "========,1,", "line\nbreak"]
    document = as_document(given)
    assert document.sentence_texts() == given
    assert document.reference is None
    assert document.paragraphs is None


TOLD = "The map was drawn by hand. It took a year. " * 30
LAPSE = "the plates are inked and then the sheets go through the press "


def test_punctuation_that_stops_midway_gives_windows_and_a_note():
    document = read_text(TOLD + LAPSE.capitalize() + LAPSE * 9 + "again. " + TOLD)
    sentences = document.sentence_texts()
    assert " ".join(sentences[:60]) == " ".join(sentences[-60:]) == TOLD.strip()
    assert max(len(sentence.split()) for sentence in sentences) < 20
    assert "windows of about 15 words" in document.notes[-1]


@pytest.mark.parametrize("lapse", [LAPSE * 4, f"{LAPSE}so, " * 15], ids=["short", "commas"])
def test_speech_is_cut_up_sooner_than_writing(lapse):
    text = f"{TOLD}Then {lapse}"
    assert len(read_text(text).sentences) == 61
    spoken = read_text(f"WEBVTT\n\n00:01.000 --> 09:00.000\n{text}")
    assert max(len(sentence.split()) for sentence in spoken.sentence_texts()) < 20
