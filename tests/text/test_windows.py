"""Where windows end in text without punctuation."""

import numpy as np
import pytest

from segviz.readers import read_text
from segviz.text.windows import LONGEST_WINDOW, _likeliest_ends
from tests.text.talks import LINES, in_turn, vtt

LECTURE = [
    "today we are going to measure the kinetic friction coefficients of a few common surfaces",
    "the first thing that we need is a wooden block with a hook on one side",
    "if you pull it slowly across the table the spring will show you the force",
    "now let's see what happens when we put a second block on top of it",
    "you can see that the force is about twice as large as it was before",
]


def openings(sentences):
    return {" ".join(sentence.lower().split()[:3]) for sentence in sentences}


@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_english_windows_end_between_phrases_and_half_where_sentences_did(case):
    sentences = read_text(case(" ".join(LECTURE))).sentence_texts()
    assert sentences[0] == case(LECTURE[0])
    assert 2 * len(openings(sentences[1:]) & openings(LECTURE)) >= len(LECTURE) - 1
    last_words = {sentence.lower().split()[-1] for sentence in sentences}
    assert last_words.isdisjoint({"a", "the", "of", "to", "on", "with", "is", "kinetic", "wooden"})


def test_a_long_cue_is_cut_inside_and_the_short_ones_are_not():
    cues = [" ".join(LECTURE[:3]), "and that is all there is to it", *LECTURE[3:]]
    sentences = read_text(vtt(in_turn(cues, 9.0, pause=1.0))).sentence_texts()
    assert (sentences[0], sentences[-3:]) == (LECTURE[0], cues[1:])


def test_no_spanish_window_ends_after_an_article_or_a_preposition():
    text = " ".join(LINES["es"] * 5).lower().replace(".", "")
    last_words = {sentence.split()[-1] for sentence in read_text(text).sentence_texts()}
    assert len(last_words) > 2
    assert last_words.isdisjoint({"a", "un", "una", "unos", "la", "las", "con", "de", "en", "que"})


def test_no_window_opens_with_half_a_contraction():
    lines = (
        "so newton",
        "s second law says you shouldn",
        "t push it and that",
        "s all we",
        "ll do",
    )
    text = " ".join(
        f"{line} {lines[i % 5]} {lines[(i + 1) % 5]}" for i, line in enumerate(LECTURE * 9)
    )
    first_words = {sentence.split()[0] for sentence in read_text(text).sentence_texts()}
    assert len(first_words) > 3 and first_words.isdisjoint({"s", "t", "ll"})


def test_thai_prose_is_cut_at_its_spaces():
    text = " ".join(LINES["th"] * 2)
    sentences = read_text(text).sentence_texts()
    assert len(sentences) >= 8
    assert " ".join(sentences) == text


def likeliest_next(chances, start, peak):
    def chance_of(length):
        prior = np.exp(-3 * np.log(length / peak) ** 2 - 25 * (length < 4))
        last = start + length - 1
        return prior * np.prod(1 - chances[start:last]) * [*chances, 1][last]

    lengths = range(1, min(LONGEST_WINDOW, len(chances) + 1 - start) + 1)
    return start + max(lengths, key=chance_of)


@pytest.mark.parametrize("seed", range(3))
def test_each_end_is_the_likeliest_next_one(seed):
    odds = np.random.default_rng(seed).normal(-3, 2, 200)
    ends = [*_likeliest_ends(odds, 16), 201]
    assert ends == [likeliest_next(1 / (1 + np.exp(-odds)), start, 16) for start in [0, *ends[:-1]]]
