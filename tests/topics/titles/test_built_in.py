"""The built-in titles, on boundaries that the tests give."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import segviz
from segviz import samples
from segviz.readers import as_document
from segviz.topics.titles.choosing import alternatives
from segviz.topics.titles.material import material_of
from segviz.topics.titles.network import FOLDER


def titles(result):
    return [segment.title for segment in segviz.outline(result)]


def as_published(name):
    document = samples.load(name)
    return segviz.from_levels(document, document.reference)


@pytest.mark.parametrize(
    ("language", "text", "found", "absent"),
    [
        (
            "en",
            "Quantum physics works well. We asked Mr. Darcy about the history of GPT-4.",
            {"Quantum physics", "Mr. Darcy", "history of GPT-4"},
            {"physics works", "works", "Darcy", "GPT", "asked Mr. Darcy"},
        ),
        (
            "de",
            "Die alte Orgel steht in der kleinen Kirche. Der Klang des Holzes trägt weit.",
            {"alte Orgel", "Klang des Holzes", "Kirche"},
            {"kleinen Kirche", "Holzes", "Orgel steht"},
        ),
        (
            "fr",
            "L'algorithme d'entraînement corrige les erreurs. Une fonction logique retourne tout.",
            {"algorithme d'entraînement", "fonction logique"},
            {"L'algorithme", "entraînement corrige", "fonction logique retourne"},
        ),
        (
            "es",
            "La energía cinética aumenta con la masa del cuerpo.",
            {"energía cinética", "masa del cuerpo"},
            {"energía cinética aumenta", "cinética"},
        ),
        ("zh", "我们用神经网络来处理图像的分类。", {"神经网络", "图像的分类"}, {"我们", "图像的"}),
    ],
)
def test_the_candidates_are_noun_phrases(language, text, found, absent):
    material = material_of(as_document([text], language))
    starts, ends = material.words.starts, material.words.written.ends
    spans = zip(material.phrases.first, material.phrases.last, strict=True)
    phrases = {text[starts[first] : ends[last]] for first, last in spans}
    assert found <= phrases
    assert not absent & phrases


def test_each_subject_of_the_article_is_named_in_its_title():
    result = as_published("article")
    top = [s.title.lower() for s in segviz.outline(result) if s.parent is None]
    subjects = ["volcano", "bee|colony", "print|book", "ship|navigat", "sleep", "bread|dough"]
    assert all(re.search(*pair) for pair in zip(subjects, top, strict=True)), top


def test_a_name_keeps_its_spelling():
    assert titles(segviz.from_levels(["We sold the iPhone.", "I like the iPhone."], [[2]])) == [
        "iPhone"
    ]


def test_a_recording_opens_and_closes():
    sentences = ["Welcome, all.", *["The bees swarm in the hive."] * 6, "Thanks, and goodbye."]
    spoken = replace(as_document(sentences, "en"), speakers=["Ann"] * 8)
    first, middle, last = titles(segviz.from_levels(spoken, [[1, 7, 8]]))
    assert (first, last) == ("Introduction", "Closing remarks")
    assert "bees" in middle.lower() or "hive" in middle.lower()
    excerpt = replace(as_document(sentences[1:], "en"), speakers=["Ann"] * 7)
    assert "Introduction" not in titles(segviz.from_levels(excerpt, [[1, 6, 7]]))[0]


def test_a_long_last_topic_is_more_than_its_farewell():
    talk = ["The bees swarm in the hive."] * 120 + ["The new release fixes the wallet."] * 25
    spoken = replace(as_document([*talk, "Thanks, and goodbye."], "en"), speakers=["Ann"] * 146)
    result = segviz.from_levels(spoken, [[*range(10, 131, 10), 146], [60, 120, 146]])
    found = {segment.number: segment.title for segment in segviz.outline(result)}
    assert re.search("release|wallet", found["3"].lower())


def test_naming_one_segment_changes_another_only_by_taking_its_title():
    result = as_published("article")
    before = titles(result)
    assert titles(result.rename("1.1", "Mine")) == [before[0], "Mine", *before[2:]]
    assert titles(result.rename("1.1", before[2])).count(before[2]) == 1


def test_extra_stop_words_stay_out_of_titles():
    document = samples.load("article")
    assert "bee" in " ".join(titles(segviz.segment(document, [20], "uniform"))).lower()
    without = segviz.segment(document, [20], "uniform", stop_words=["bee"])
    assert not {"bee", "bees"} & set(" ".join(titles(without)).lower().split())


def test_alternatives_are_few_and_no_siblings_title():
    result = as_published("lecture")
    finest = {segment.title for segment in segviz.outline(result) if segment.level == 0}
    for index in range(len(result.levels[0])):
        others = alternatives(result, 0, index)
        assert 2 <= len(others) == len(set(others)) <= 4
        assert not finest & set(others)


PIECES = ["The hive", "of", "l'", "d'eau", "-", "3", "蜂蜜", "的", "🐝", "Mr.", "\n", "?", "ß", "é"]


@settings(max_examples=60)
@given(
    st.lists(
        st.lists(st.sampled_from([*PIECES, " "]), max_size=6).map("".join).filter(str.strip),
        min_size=1,
        max_size=4,
    ),
    st.sampled_from(["en", "de", "fr", "es", "zh", "ja", "ru"]),
)
def test_any_text_gets_distinct_titles_on_one_line(sentences, language):
    document = as_document(sentences * 2, language)
    found = titles(segviz.from_levels(document, [list(range(1, 2 * len(sentences) + 1))]))
    assert len(set(found)) == len(found)
    assert all(title and "\n" not in title for title in found)


def test_the_weights_stay_small():
    assert 0 < sum(file.stat().st_size for file in FOLDER.iterdir()) <= 600_000
