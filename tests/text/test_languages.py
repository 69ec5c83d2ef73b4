"""Words, marks and titles outside English."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import segviz
from segviz.readers import as_document, read, read_text
from segviz.storage.workspace import Workspace
from segviz.text import tokenize
from tests.storage.test_workspace import run
from tests.text.talks import LINES

INPUTS = Path(__file__).parents[1] / "inputs" / "third"
SAVED = Path(__file__).with_name("saved")


def words(text, language):
    tokens = tokenize(as_document([text], language))
    return [text[start:end] for start, end in zip(tokens.starts, tokens.ends, strict=True)]


def test_greek_questions_end_sentences():
    document = read(INPUTS / "15_greek_questions.txt")
    assert [sentence[-1] for sentence in document.sentence_texts()] == [";", "."] * 4


@pytest.mark.parametrize(
    ("sentences", "gap"),
    [
        (["Πού είναι ο μύλος\u037e", "Δίπλα στο ποτάμι."], " "),
        (["မနက်မှာ၊ ဈေးသွားတယ်။", "ငါးဝယ်တယ်။"], " "),
        (["မနက်မှာ ဈေးသွားတယ်။", "ငါးဝယ်တယ်။"], ""),
        (["ខ្ញុំទិញត្រី បន្លែ ។ល។", "ខ្ញុំទៅផ្ទះ។", "ចប់៕"], " "),
        (["नदी बहती है।", "पुल पुराना है।"], " "),
        (["هل الجسر قديم؟", "نعم هو قديم."], " "),
        (["ወንዙ ትልቅ ነው።", "ድልድዩ የት ነው፧", "እዚያ ነው።"], " "),
        (["他问：「桥在哪里？」", "在河上！", "走吧。"], ""),
        (["The mill is old; The Times said so."], ""),
    ],
)
def test_each_scripts_marks_end_sentences(sentences, gap):
    assert read_text(gap.join(sentences)).sentence_texts() == sentences


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("zh", "𠮷的阳台和花盆", "𠮷 阳台 花盆"),
        ("zh", "我們這個臺灣的經濟發展", "臺灣 經濟 發展"),
        ("ja", "値段が上がったと言っていました", "値段"),
        ("ja", "祭りの食べ物を買わなかったので重い", "祭り 食べ物"),
        ("ja", "クバネティスを再起動できる可能性", "クバネティス 再起動 可能性"),
        ("th", "ผมไปโรงเรียนด้วยจักรยานครับ", "โรงเรียน จักรยาน"),
    ],
)
def test_tokens_are_whole_words(language, text, expected):
    assert words(text, language) == expected.split()


def test_no_word_spans_two_sentences():
    document = segviz.Document("买花盆", [(0, 2), (2, 3)], "zh")
    assert tokenize(document).vocabulary[-2:] == ["花", "盆"]


def test_threads_find_the_same_words():
    texts = ["".join(LINES[language]) * 20 for language in ("zh", "ja", "th")] * 4
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(words, texts, ["ja"] * 12)) == [words(text, "ja") for text in texts]


def test_english_does_not_load_icu():
    script = (
        "import sys, segviz; from segviz.readers import read_text;"
        "read_text('The café’s “menu” — § 2 • costs 3 € … and that is all. 😀');"
        "sys.exit('icu4py' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_japanese_titles_and_keywords_are_nouns():
    segments = segviz.outline(segviz.segment(read(INPUTS / "14_japanese_titles.txt"), [6]))
    for segment, subject in zip(segments, ("畑", "池", "小屋"), strict=True):
        assert subject in segment.title
        assert not {"思", "言"} & set(segment.title + "".join(segment.keywords))


@pytest.mark.parametrize(
    ("language", "subjects"),
    [("th", ("ข้าว", "จักรยาน")), ("ja", ("昆布", "自転車")), ("zh", ("夜市", "鐵路"))],
)
def test_titles_name_the_subjects(language, subjects):
    segments = segviz.outline(segviz.from_levels(as_document(LINES[language]), [[4, 8]]))
    for segment, subject in zip(segments, subjects, strict=True):
        assert subject in segment.title


@pytest.mark.parametrize(("language", "cut"), [("zh", 4), ("ja", 3), ("th", 5)])
def test_what_was_saved_with_other_words_opens_whole(language, cut, tmp_path):
    """The files were written by 5488539, which cut these texts otherwise."""
    result = segviz.load(SAVED / f"{language}.json")
    assert result.tokens.vocabulary != tokenize(result.document).vocabulary
    assert result.gamma.shape == (len(result.tokens), 2)
    assert result.levels == [[cut, 8]]
    assert all(segment.title and segment.keywords for segment in segviz.outline(result))
    segviz.save(result, tmp_path / "report.html")

    store = Workspace(tmp_path)
    run(store, (SAVED / "workspace.sql").read_text("utf-8"))
    work = store.load(language).work
    assert work.document.sentence_texts() == LINES[language]
    assert [section.title for section in work.outline.segmentation.rows[0]] == ["", "Mine"]
