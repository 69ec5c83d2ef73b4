"""Any text gets either a finished, escaped lesson or a message."""

import json
import re
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from segviz.learn import LESSONS, prepare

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
    data = prepare(name, text).data
    assert "own text" not in data["idea"]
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


@pytest.mark.parametrize("name", sorted(set(LESSONS) - {"story", "prior", "loop", "training"}))
def test_markup_is_shown_as_written(name):
    shown = re.sub(r"<[^>]*>", "", drawn(name, ODD_TEXTS["markup"]))
    assert "&lt;img src=x onerror=alert(1)&gt; and $x^{2}$ 🐈" in shown


def test_markup_reaches_the_picture_of_training_as_written():
    run = re.search('data-run="(.*?)"', drawn("training", ODD_TEXTS["markup"]))[1]
    [example] = json.loads(unescape(run))["examples"]
    assert "<img src=x onerror=alert(1)> and $x^{2}$ 🐈" in example["sentences"][0]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("cohesion", " \n ", "empty|no text"),
        ("cohesion", "The cat saw a cat.", "It has 1 sentence, and this lesson needs 4"),
        ("cohesion", "It is so. " * 5, "No word occurs twice"),
        ("cohesion", "The cat sat. A dog ran. The bird flew. A fish swam.", "No word occurs twice"),
        ("cohesion", ("The " + "cat " * 50 + "sat. ") * 5, "sentences are too long"),
        ("paragraphs", "The cat sat. The cat ran. The cat slept.", "blank line"),
    ],
    ids=range(6),
)
def test_a_lesson_that_cannot_use_a_text_shows_its_own_and_says_why(name, text, cause):
    data, own = prepare(name, text).data, prepare(name, None).data
    assert re.search(f"own text.*({cause})", data["idea"])
    assert (data["blocks"], data["question"]) == (own["blocks"], own["question"])


WORDS = st.sampled_from(["cat", "dog", "train", "the", "of", "“so”", "🐈", "<u>", "_{", "7"])
SENTENCES = st.lists(WORDS, max_size=5).map(lambda words: " ".join(["It is", *words, "so"]) + ".")


@settings(max_examples=15)
@given(st.lists(SENTENCES, min_size=6, max_size=7), st.integers(0, 4))
def test_any_short_text_with_a_repeat_is_drawn(sentences, split):
    sentences[-1] = "The cat saw a cat."
    text = " ".join(sentences[: split + 1]) + "\n\n" + " ".join(sentences[split + 1 :])
    for name in LESSONS:
        drawn(name, text)
