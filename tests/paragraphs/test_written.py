from dataclasses import replace

import numpy as np
import pytest

from segviz import samples
from segviz.core import cache
from segviz.core.document import Heading
from segviz.paragraphs import find_paragraphs
from segviz.paragraphs.candidates import weigh
from segviz.paragraphs.explanation import by_theme, explain_gap
from segviz.paragraphs.features import dialogue, extract, written
from segviz.paragraphs.features.topic_cues import topic_cues
from segviz.paragraphs.passage import split_passages
from segviz.readers import as_document


@pytest.fixture(scope="module")
def article():
    return as_document(samples.load("article").sentence_texts()[:40], "en")


def readings(document):
    table = extract(document)
    return table.gaps[:, [table.names.index(part) for part in written.PARTS]].toarray()


def test_the_networks_find_where_a_writer_moves_on():
    first = (
        "The mill was built in 1821 by a family of weavers. It stood on the east bank of the "
        "river, and drew its power from a wooden wheel. This wheel was later replaced by one of "
        "iron. It turned until the mill closed."
    )
    second = (
        "Today the village is best known for its cheese. The cheese is made from the milk of "
        "goats, and ripens for a year in cellars. Most of it is sold abroad."
    )
    text = f"{first} {second}"
    assert readings(as_document(text, "en")).sum(axis=1).argmax() == 4
    assert find_paragraphs(text, mean_length=3.5).texts() == [first, second]


def test_the_parts_are_explained_under_their_themes_and_add_up(article):
    candidates = weigh(article)
    reasons = explain_gap(candidates, 0.0, 5)
    themes = by_theme(reasons.contributions)
    found = {name: theme for theme, features in themes.items() for name, _ in features}
    expected = ["Sentence lengths", "Repeated words", "Other words", "Opening words"]
    assert [found[part] for part in written.PARTS] == expected
    assert reasons.margin == pytest.approx(candidates.margins(0.0)[5])


def test_the_networks_have_a_say_between_narrated_sentences_only():
    story = as_document(samples.load("story").sentence_texts()[:60], "en")
    narrated = np.equal(dialogue.contexts(split_passages(story)[0]), "narration")[1:]
    assert 0 < narrated.mean() < 1
    assert np.array_equal(readings(story)[1:].any(axis=1), narrated)


def test_a_section_is_read_by_itself(article):
    whole = replace(article, headings=(Heading(25, 1, "More"),))
    alone = as_document(article.sentence_texts()[25:], "en")
    np.testing.assert_allclose(readings(whole)[25:], readings(alone), atol=1e-5)


@pytest.mark.parametrize(("language", "features"), [("fr", "rich"), ("en", "neutral")])
def test_other_languages_and_feature_sets_do_without_the_networks(article, language, features):
    assert set(written.PARTS).isdisjoint(
        extract(replace(article, language=language), features).names
    )


@pytest.mark.parametrize("language", written.LANGUAGES)
@pytest.mark.parametrize("sentences", [["Hi."], ["...", "♪", "好。"], ["so " * 500, "1999."]])
def test_odd_writing_has_finite_scores(sentences, language):
    assert np.isfinite(extract(as_document(sentences, language)).gaps.data).all()


def test_reading_many_sections_leaves_nothing_in_the_cache(article):
    headings = tuple(Heading(start, 1, "More") for start in range(0, 40, 4))
    cache.forget()
    extract(replace(article, headings=headings))
    assert len(cache._entries) == 0


def test_a_long_passage_is_read_in_blocks_that_line_up(article, monkeypatch):
    (passage,) = split_passages(article)
    whole = topic_cues(passage)
    monkeypatch.setattr("segviz.paragraphs.features.topic_cues._BLOCK", 15)
    np.testing.assert_array_equal(topic_cues(passage), whole)


def test_a_dash_between_speeches_joins_them():
    turns = ["»Kommst du mit?«", "»Nein, heute nicht.«", "»Warum denn nicht?«", "»Ich bin müde.«"]
    assert find_paragraphs(" ".join(turns), language="de").texts() == turns
    joined = " – ".join(turns)
    assert find_paragraphs(joined, language="de").texts() == [joined]


def test_a_dash_that_cuts_a_speech_short_does_not():
    turns = ["»Kommst du mit?«", "»Nein, ich muß noch –«", "»Was mußt du?«", "»Ich bin müde.«"]
    assert find_paragraphs(" ".join(turns), language="de").texts() == turns


def test_the_topic_cues_are_those_that_the_networks_were_trained_on():
    """If this fails, run benchmarks.paragraph_training and benchmarks.paragraph_weights."""
    sentences = ["The mill was built in 1821.", "It burned.", "Now, what of the mill's owner?"]
    cues = topic_cues(split_passages(as_document(sentences, "en"))[0])
    assert cues @ np.cos(np.arange(cues.shape[1])) == pytest.approx(
        [3.459, -3.616, 1.406], abs=0.01
    )
