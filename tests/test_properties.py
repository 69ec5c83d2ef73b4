"""What holds for any input: from text or bytes, through every method, to every export."""

import re
from dataclasses import fields, is_dataclass
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import segviz
from segviz.core.levels import MAX_LEVELS
from segviz.export import EXPORTS
from segviz.export.files import encode
from segviz.readers import read_bytes
from segviz.storage.analysis import from_json
from segviz.topics import METHODS
from segviz.topics.settings import ALPHA_RANGE

OFFLINE_METHODS = [name for name in METHODS if name != "semantic"]

# Arbitrary Unicode alone seldom repeats a word or ends a sentence, so some pieces do.
PIECES = st.one_of(
    st.text(st.characters(), max_size=12),
    st.sampled_from(
        ["Hive honey bees. ", "The ferry sails! ", "Honey, ferry? ", "茶很好。", "שלום. "]
    ),
    st.sampled_from(["\n", "\n\n", "\r\n", "\n# ", "\n========,1,A\n", "....", "\ud83d", "\udc1d"]),
)
TEXTS = st.lists(PIECES, min_size=1, max_size=40).map("".join)
OPENING = "Bees hum. Ships sail.\n\n"
PROSE = TEXTS.map(OPENING.__add__)
SOURCES = PROSE | TEXTS | st.lists(PIECES, max_size=20)
DURATIONS = st.none() | st.lists(st.floats(1, 30), min_size=1, max_size=MAX_LEVELS).map(sorted)
ALPHAS = st.sampled_from([None, "auto", "learn", *ALPHA_RANGE])
CUES = st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9), PIECES), max_size=8).map(
    lambda cues: (
        "WEBVTT\n\n00:00:00.000 --> 00:00:01.000\nBees hum.\n"
        + "".join(f"\n0{a}:00:00.000 --> 0{b}:00:00.000\n<v V{a}>{text}\n" for a, b, text in cues)
    )
)


def assert_same(left, right):
    """Equal in type and value throughout, and arrays bit for bit."""
    assert type(left) is type(right) or (isinstance(left, float) and isinstance(right, float))
    if is_dataclass(left):
        for field in fields(left):
            assert_same(getattr(left, field.name), getattr(right, field.name))
    elif isinstance(left, np.ndarray):
        assert (left.dtype, left.shape) == (right.dtype, right.shape)
        assert left.tobytes() == right.tobytes()
    elif isinstance(left, list | tuple):
        for pair in zip(left, right, strict=True):
            assert_same(*pair)
    else:
        assert left == right


def assert_sound(result):
    document = result.document
    assert "".join("".join(document.sentence_texts()).split()) == "".join(document.text.split())
    for state in (result, *result.steps):
        assert len(state.levels) == len(result.durations)
        for ends in state.levels:
            assert ends == sorted(set(ends))
            assert ends[0] > 0 and ends[-1] == len(document.sentences)
        assert all(set(coarse) <= set(fine) for fine, coarse in pairwise(state.levels))
        if state.gamma is not None:
            assert state.gamma.shape == (len(result.tokens), len(state.levels) + 1)
            np.testing.assert_allclose(state.gamma.sum(axis=1), 1, rtol=0, atol=1e-9)
    assert np.isfinite([step.objective for step in result.steps]).all()
    assert_same(from_json(encode(EXPORTS["json"].render(result))), result)


def has_words(source):
    """Say, without the library, whether a source is one that must be taken."""
    if isinstance(source, list):
        return bool(source) and all(sentence.strip() for sentence in source)
    return source.startswith((OPENING, "....", "It is"))


@pytest.mark.parametrize("method", OFFLINE_METHODS)
@given(source=SOURCES, durations=DURATIONS, alpha=ALPHAS)
@example(source=OPENING, durations=None, alpha=None)
@example(source="....", durations=[1, 1, 1], alpha="learn")
@example(source="It is. So it is.", durations=[1, 2, 3], alpha=None)
def test_any_text_with_words_gives_a_sound_result(method, source, durations, alpha):
    try:
        result = segviz.segment(source, durations=durations, method=method, alpha=alpha)
    except segviz.InputError as error:
        assert not has_words(source)
        assert re.fullmatch(r"There is no text to segment.*|The sentence .* is empty.*", str(error))
    else:
        assert_sound(result)


def assert_exports(data):
    result = segviz.segment(read_bytes(data))
    assert_sound(result)
    for name, export in EXPORTS.items():
        # The report is megabytes of script, too slow to build a hundred times.
        if name != "html" and export.applies(result):
            assert export.render(result).endswith("\n")


@settings(max_examples=60)
@given(PROSE | CUES)
def test_any_file_of_words_gives_every_export(text):
    assert_exports("".join(c for c in text if c.isprintable() or c in "\r\n").encode())


@settings(max_examples=60)
@given(st.binary() | TEXTS.map(lambda text: text.encode(errors="replace")))
def test_any_other_file_does_too_or_is_refused_by_the_reader(data):
    try:
        read_bytes(data)
    except segviz.InputError as error:
        assert "\n" not in str(error)
    else:
        assert_exports(data)
