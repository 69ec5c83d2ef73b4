"""Titles as whole phrases: the candidates, the rules of choice, and the per-fit arrays."""

from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np
import pytest

import segviz
from benchmarks.title_judging import verdicts
from segviz import samples
from segviz.readers import as_document
from segviz.text.words import tokenize
from segviz.topics.titles import features
from segviz.topics.titles.choosing import alternatives
from segviz.topics.titles.material import material_of
from segviz.topics.titles.ranking import word_values


def candidates(text, language="en", stop_words=()):
    material = material_of(as_document([text], language), stop_words)
    return {material.spellings.of(use) for use in range(len(material.phrases.ids))}


def titles(source, levels):
    return [segment.title for segment in segviz.outline(segviz.from_levels(source, levels))]


@pytest.mark.parametrize(
    ("language", "text", "found", "absent"),
    [
        (
            "en",
            "We read the history of tango in Paris.",
            "the history of tango in Paris",
            "tango in",
        ),
        ("en", "We argued about bees versus wasps again.", "bees versus wasps", "wasps again"),
        ("en", "Let's talk about building a boat.", "building a boat", "talk about building"),
        ("en", "I see how bees find flowers, and why.", "how bees find flowers", "how bees"),
        ("en", "So what actually is a mempool, then?", "what is a mempool?", "what is a mempool"),
        ("en", "Why do bees dance when they return?", "why do bees dance?", "why do bees?"),
        ("en", "I ask: how much can bees carry.", "how much can bees carry?", "bees carry"),
        ("en", "Why do they need wax?", "wax", "why do they need wax?"),
        ("en", "The gap between bees and wasps grew.", "bees and wasps", "the gap between bees"),
        ("en", "We sailed on a ship, however the ship rolls.", "ship", "the ship rolls"),
        ("en", "We all watched Apollo 11 on a screen.", "Apollo 11", "Apollo"),
        ("de", "Was ist denn eigentlich ein Compiler?", "Was ist ein Compiler?", "Was ist?"),
        ("de", "Wir spielen auf der alten Orgel.", "alte Orgel", "alten Orgel"),
        ("de", "Heute kommt der alte Motor.", "der alte Motor", "alte Motor"),
    ],
)
def test_a_candidate_is_a_whole_phrase(language, text, found, absent):
    assert found in candidates(text, language)
    assert absent not in candidates(text, language)


def test_an_extra_stop_word_stays_out_of_a_clause():
    text = "I see how bees find flowers."
    assert candidates(text, stop_words=("bee",)) == {"flowers"}


def test_the_announced_subject_or_the_opening_question_is_the_title():
    rest = ["A hull needs oak.", "The boat must be tight.", "Building takes a year or two."]
    assert titles(["Let's talk about building a wooden boat.", *rest], [[4]]) == [
        "Building a wooden boat"
    ]
    rest = ["Bees use the sun.", "The flowers have a scent.", "Scouts find them first."]
    assert titles(["So how do bees find flowers?", *rest], [[4]]) == ["How do bees find flowers?"]


def test_no_title_is_a_lone_vague_noun_or_a_speakers_name():
    sentences = ["The story is long.", "Marta likes the story.", "Marta, what a story!"]
    sentences += ["Marta says the story has a lighthouse.", "That is the story."]
    spoken = replace(as_document(sentences, "en"), speakers=["Ben", "Marta Ruiz"] * 2 + ["Ben"])
    result = segviz.from_levels(spoken, [[5]])
    offered = [segviz.outline(result)[0].title, *alternatives(result, 0, 0)]
    assert "lighthouse" in offered[0].lower()
    assert not any(title == "Story" or "Marta" in title for title in offered)


@pytest.mark.parametrize("name", ["article", "textbook", "lecture", "german"])
def test_no_title_only_repeats_its_parent(name):
    document = samples.load(name)
    segments = {
        s.number: s for s in segviz.outline(segviz.from_levels(document, document.reference))
    }

    def stems(segment):
        return set(tokenize(as_document([segment.title], document.language)).vocabulary)

    for child in (each for each in segments.values() if each.parent):
        parent = segments[child.parent]
        assert child.span == parent.span or not stems(child) <= stems(parent), child.path


def test_no_title_only_repeats_a_written_parent():
    document = samples.load("article")
    result = segviz.from_levels(document, document.reference)
    child = segviz.outline(result)[1].title
    assert segviz.outline(result.rename("1", f"{child} today"))[1].title != child


def test_alternatives_each_name_something_else():
    document = samples.load("lecture")
    result = segviz.from_levels(document, document.reference)
    for index in range(len(result.levels[0])):
        others = [set(title.lower().split()) for title in alternatives(result, 0, index)]
        assert not any(later <= earlier for earlier, later in combinations(others, 2))


def test_a_segments_features_ignore_the_other_boundaries():
    material = material_of(document := samples.load("lecture"))

    def rows_of(edges, segment):
        stems = features.stem_groups(material, edges := np.array(edges))
        groups = features.phrase_groups(material, edges, word_values(material, stems))
        return groups.rows[groups.segments == segment]

    count = len(document.sentences)
    ours, theirs = rows_of([0, 20, 45, count], 1), rows_of([0, 7, 20, 45, 50, count], 2)
    np.testing.assert_allclose(ours, theirs, rtol=1e-4, atol=1e-6)


def test_the_groups_are_each_segments_stems_with_their_counts():
    material = material_of(document := samples.load("article"))
    edges, words, places = [0, 1, 30, 31, len(document.sentences)], material.words, material.places
    groups = features.stem_groups(material, np.array(edges))
    found = zip(groups.segments, places.stems[groups.starts], groups.counts, strict=True)
    expected = set()
    for segment, (start, end) in enumerate(pairwise(edges)):
        held = words.stems[words.firsts[start] : words.firsts[end]].tolist()
        expected |= {(segment, s, held.count(s)) for s in set(held) & set(places.stems.tolist())}
    assert set(found) == expected


def test_a_judges_labels_are_read_through_the_key():
    key = [{"order": ["old", "new"]}, {"order": ["new", "old"]}]
    assert verdicts(key, "2 yes no\n1. Yes, no") == [[True, False], [False, True]]
    with pytest.raises(SystemExit, match="each of 1 to 2"):
        verdicts(key, "1 yes no")
