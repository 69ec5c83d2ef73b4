import unicodedata

import pytest

from segviz.errors import InputError
from segviz.readers import as_document, read_text
from segviz.text import is_right_to_left, tokenize


def written(text, language=None, stop_words=()):
    tokens = tokenize(read_text(text, language), stop_words)
    return [text[start:end] for start, end in zip(tokens.starts, tokens.ends, strict=True)]


def test_a_hand_worked_case():
    tokens = tokenize(as_document(["Rivers carry sand.", "It is.", "The river's sands"]))
    assert tokens.vocabulary == ["river", "carri", "sand"]
    assert tokens.words.tolist() == [0, 1, 2, 0, 2]
    assert tokens.starts.tolist() == [0, 7, 13, 30, 38]
    assert tokens.ends.tolist() == [6, 12, 17, 37, 43]
    assert tokens.sentence_starts.tolist() == [0, 3, 3, 5]


def test_fillers_clitics_letters_and_small_numbers_are_not_tokens():
    text = "Um, yeah, mm-hmm: we do n't know, they 'll see, it’s x or 42. Don’t research 1871 😀"
    assert written(text, "en") == ["know", "research", "1871"]


def test_added_stop_words_take_their_inflections_with_them():
    assert written("Rivers and a river carry sand.", stop_words=["RIVER"]) == ["carry", "sand"]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "OFFICE oﬃce of\u00adfices"),
        ("de", "Straße STRASSE Straßen"),
        ("de", "Äpfel " + unicodedata.normalize("NFD", "Äpfel")),
        ("fr", "l’étal d'étal étals"),
        ("ru", "река реки рекой"),
        ("hi", "किताब किताबें"),
    ],
)
def test_spellings_of_one_word_share_a_stem(language, text):
    tokens = tokenize(read_text(text, language))
    assert tokens.words.tolist() == [0] * len(text.split())


def test_scripts_without_spaces_are_cut_into_words():
    assert {"图书馆", "读者"} <= set(written("图书馆里坐满了读者。", "zh"))
    assert written("私は図書館でコーヒーを飲みました。", "ja") == ["図書館", "コーヒー"]
    assert written("โรงเรียนเปิดให้บริการทุกวัน", "th") == ["โรงเรียน", "บริการ"]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Cats purr. Dogs bark. Stocks fell. Bonds rose."),
        ("en", "Guitar, tango, radio, camera, banana, hotel."),
        ("en", "Café prices rose sharply in Zürich."),
        ("de", "Der Hund ist nicht im Garten."),
        ("fr", "Le chat dort sur la table et il ne bouge pas."),
        ("es", "El tren sale de la ciudad por la tarde y llega de noche."),
        ("nl", "De trein vertrekt om acht uur en het is niet ver."),
        ("ru", "Поезд уходит вечером и прибывает ночью."),
        ("ja", "私は図書館で本を読みました。"),
        ("he", "הרכבת יוצאת בערב ומגיעה בלילה לעיר הגדולה."),
        ("und", "მატარებელი საღამოს გადის და ღამით ჩადის."),
    ],
)
def test_the_language_is_detected(language, text):
    assert read_text(text).language == language
    assert is_right_to_left(language) == (language == "he")


@pytest.mark.parametrize("name", ["de", "DE", "de-AT", "German"])
def test_the_language_can_be_overridden(name):
    assert read_text("This is English.", name).language == "de"
    assert as_document(read_text("This is English."), name).language == "de"


def test_an_unknown_language_is_refused():
    with pytest.raises(InputError, match="Unknown language 'xx'"):
        read_text("Some text.", "xx")


def test_every_ligature_is_spelled_out_and_counted():
    document = read_text("An oﬀer of ﬁne ﬂour, ﬁt for oﬃce waﬄes, laﬅ and beﬆ.")
    assert document.text == "An offer of fine flour, fit for office waffles, last and best."
    assert document.notes == ("8 ligatures spelled out",)
