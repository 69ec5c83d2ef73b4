"""Any text gets either a finished, escaped lesson or a message."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from segviz.errors import InputError
from segviz.learn import LESSONS, MAX_CHARACTERS
from segviz.learn.board import board_data

OUR_TAGS = {"div", "span", "b", "i", "sub", "sup", "svg", "polyline"}
OUR_TAGS |= {"math", "mrow", "mi", "mn", "mo", "mtext", "msub", "msup", "mfrac"}
MARKUP = "The cat saw <img src=x onerror=alert(1)> and $x^{2}$ 🐈 &lt;u&gt; by the cat."
ODD_TEXTS = {
    "markup": "\n\n".join([MARKUP] * 6),
    "one word": "Cat. Cat. Cat.\n\nCat. Cat. Cat.",
    "empty sentences": "It is so. The cat saw a cat. It is so.\n\nIt was. So it is. It is not.",
    "chinese": "猫喜欢鱼。猫喜欢睡觉。小猫吃鱼。\n\n火车很快。火车到站了。我们坐火车。",
    "arabic": "القط يأكل السمك. القط ينام. السمك طازج.\n\nالقطار سريع. وصل القطار. ركبنا القطار.",
}


def drawn(name, text):
    lesson = LESSONS[name]
    data = board_data(lesson, LESSONS[name].draw(lesson.study(lesson.read(text))), is_edited=True)
    assert all(track["frames"] for track in data["tracks"])
    markup = "".join(data["blocks"])
    captions = " ".join(frame["caption"] for track in data["tracks"] for frame in track["frames"])
    assert not re.search(r"\b(nan|inf)\b", markup + captions)
    assert set(re.findall(r"<([^/][^\s>]*)", markup)) <= OUR_TAGS
    return markup


@pytest.mark.parametrize("name", LESSONS)
@pytest.mark.parametrize("text", ODD_TEXTS.values(), ids=ODD_TEXTS)
def test_odd_texts_are_drawn(name, text):
    assert drawn(name, text)


@pytest.mark.parametrize("name", sorted(set(LESSONS) - {"story", "prior", "loop"}))
def test_markup_is_shown_as_written(name):
    shown = re.sub(r"<[^>]*>", "", drawn(name, ODD_TEXTS["markup"]))
    assert "&lt;img src=x onerror=alert(1)&gt; and $x^{2}$ 🐈" in shown


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty|no text"),
        (" \n ", "empty|no text"),
        ("The cat saw a cat.", "4 to 16 sentences, and the text has 1. Add"),
        ("The cat sat. " * 17, "4 to 16 sentences, and the text has 17. Remove"),
        ("It is so. " * 5, "No word occurs twice"),
        ("The cat sat. A dog ran. The bird flew. A fish swam.", "No word occurs twice"),
        ("x" * (MAX_CHARACTERS + 1), "2,501 characters"),
        (("The " + "cat " * 50 + "sat. ") * 5, "255 content words"),
    ],
    ids=range(8),
)
def test_a_text_that_cannot_be_shown_gets_its_reason(text, cause):
    with pytest.raises(InputError, match=cause):
        LESSONS["cohesion"].read(text)


def test_the_paragraph_lesson_asks_for_paragraphs():
    with pytest.raises(InputError, match="blank line"):
        drawn("paragraphs", "The cat sat. The cat ran. The cat slept.")


WORDS = st.sampled_from(["cat", "dog", "train", "the", "of", "“so”", "🐈", "<u>", "_{", "7"])
SENTENCES = st.lists(WORDS, max_size=5).map(lambda words: " ".join(["It is", *words]) + ".")


@settings(max_examples=15)
@given(st.lists(SENTENCES, min_size=6, max_size=7), st.integers(0, 4))
def test_any_short_text_with_a_repeat_is_drawn(sentences, split):
    sentences[-1] = "The cat saw a cat."
    text = " ".join(sentences[: split + 1]) + "\n\n" + " ".join(sentences[split + 1 :])
    for name in LESSONS:
        try:
            drawn(name, text)
        except InputError as error:
            assert re.search("sentences, and the text has|No word occurs twice", str(error))
