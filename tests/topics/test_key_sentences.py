from dataclasses import replace
from itertools import pairwise

import pytest

import segviz
from segviz import samples
from segviz.readers import as_document, read_bytes
from segviz.topics.explanation.key_sentences import key_sentences

GOOD = "A colony of bees swarms when its hive has grown too crowded."
REST = ["We saw it happen last spring.", "The weather was warm and very still that day."]


def key_of(source):
    document = as_document(source)
    ((index,),) = key_sentences(segviz.from_levels(document, [[len(document.sentences)]]))
    return document.passage(index, index + 1)


@pytest.mark.parametrize(
    "poor",
    [
        "Yeah, exactly.",
        "Bees, swarms, hives.",
        "and a colony of bees swarms when its hive has grown too",
        "Um, a a colony of uh bees, um, swarms when its its hive is uh crowded.",
        "That is why a colony of bees swarms from its hive.",
        f"A colony of bees swarms from its hive{', and then we all go out to have a look' * 8}.",
    ],
)
def test_a_sentence_that_reads_badly_alone_loses_even_from_first_place(poor):
    assert key_of([poor, GOOD, *REST]) == GOOD


def test_a_sentence_on_the_subject_beats_an_earlier_aside():
    aside = "I hope that everybody at the back can hear me well enough."
    assert key_of([aside, GOOD, "The bees in the swarm then look for a new hive.", *REST]) == GOOD


def test_the_question_that_opens_an_answer_is_chosen_in_an_interview():
    sentences = [GOOD, "Why does a colony of bees swarm at all?", *REST]
    interview = replace(as_document(sentences), speakers=["Host"] * 2 + ["Guest"] * 2)
    assert key_of(interview) == sentences[1]
    assert key_of(sentences) == GOOD


def test_code_and_table_rows_are_not_quoted():
    text = f"```\nThe colony of bees swarms from the hive of the bees.\n```\n\n{' '.join(REST)}"
    assert key_of(read_bytes(text.encode(), "notes.md")) in REST


@pytest.mark.parametrize(
    "source",
    [
        ["It is."],
        ["...", "?", "Bees."],
        ["Bees.", "“”", "***"],
        ["蜜蜂在春天分群。", "对。", "蜂群离开蜂巢去寻找新的家。"],
        ["Пчёлы роятся весной.", "Да.", "Рой покидает улей."],
        ["the bees swarm in spring and", "then they uh leave the hive"],
    ],
)
def test_every_segment_of_any_text_has_one(source):
    ends = list(range(1, len(source) + 1))
    finest, (whole,) = key_sentences(segviz.from_levels(source, [ends, ends[-1:]]))
    assert finest == list(range(len(source)))
    assert whole in finest


@pytest.mark.parametrize(("name", "method"), [("lecture", "guided"), ("german", "texttiling")])
def test_the_outline_has_each_segments_own_after_an_edit_and_at_any_step(name, method):
    result = segviz.segment(samples.load(name), method=method).cut(1)
    keys = key_sentences(result)
    for level, ends in enumerate(result.levels):
        spans = pairwise([0, *ends])
        assert all(a <= key < b for key, (a, b) in zip(keys[level], spans, strict=True))
        assert keys[level] == [s.key_sentence for s in segviz.outline(result) if s.level == level]
    for step in range(len(result.steps)):
        assert all(s.start <= s.key_sentence < s.end for s in segviz.outline(result, step))


def test_a_path_has_the_titles_from_the_coarsest_down():
    result = segviz.from_levels([GOOD, *REST], [[1, 2, 3], [1, 3], [3]]).rename("1.2", "Spring")
    by_number = {segment.number: segment for segment in segviz.outline(result)}
    top, last = by_number["1"], by_number["1.2.2"]
    assert top.path == (top.title,)
    assert last.path == (top.title, "Spring", last.title)
