"""One text serves every lesson, each of which takes what it can show."""

import re

import pytest

from segviz import samples
from segviz.learn import LESSONS, prepare, text_for
from segviz.learn.excerpts import Needs, as_plain_text, excerpt
from segviz.readers import read_text
from segviz.storage.lesson_texts import GIVEN

PARAGRAPHS = Needs(3, 6, paragraphs=True)


def paragraphs_of(*sizes):
    return read_text("\n\n".join(" ".join(["The cat sat."] * size) for size in sizes), "en")


@pytest.mark.parametrize("name", LESSONS)
def test_a_long_text_serves_each_lesson_which_names_its_excerpt_and_not_its_own_text(name):
    text = as_plain_text(samples.load("lecture"))
    prepared, sentences = prepare(name, text), read_text(text).sentence_texts()
    said = re.search(r"sentences (\d+) to (\d+) of the given (\d+)", prepared.data["idea"])
    first, last, total = map(int, said.groups())
    assert total == len(sentences) > last
    if name != "story":  # Its link takes the text that it drew.
        assert prepared.links[0][0][0].sentence_texts() == sentences[first - 1 : last]
    words = " ".join(prepared.data[part] for part in ("idea", "question", "symbols"))
    assert not re.search(r"(?i)\b(bus|city|garden|original|here they|ten|six|gaps? \d)\b", words)


def test_a_text_that_fits_is_used_whole():
    document = paragraphs_of(2, 3)
    assert excerpt(document, PARAGRAPHS).document is document
    assert "all of the text" in prepare("search", document.text).data["idea"]


def test_an_opening_that_is_too_long_or_repeats_nothing_is_passed_over():
    text = f"A {'very wordy ' * 20}title. Dogs bark. Hens lay. Fish swim. Cats nap. Cats purr."
    part = excerpt(read_text(text, "en"), Needs(3, 3, tokens=10))
    assert part.document.sentence_texts() == ["Fish swim.", "Cats nap.", "Cats purr."]


@pytest.mark.parametrize(
    ("sizes", "start", "ends"),
    [((2, 3, 4), 0, [2, 5]), ((9, 2, 2, 9), 9, [2, 4]), ((9, 9), 6, [3, 6]), ((9, 1), 4, [5, 6])],
)
def test_an_excerpt_has_whole_paragraphs_if_it_can_and_a_break_in_any_case(sizes, start, ends):
    part = excerpt(paragraphs_of(*sizes), PARAGRAPHS)
    assert (part.start, part.document.paragraphs) == (start, ends)


def test_an_edited_original_serves_its_own_lessons_until_one_is_given():
    stored = {"story": "Cats.", "loop": "Cows."}
    assert [text_for(n, stored) for n in ("gamma", "loop", "search")] == ["Cats.", "Cows.", None]
    assert {text_for(name, stored | {GIVEN: "Tea."}) for name in LESSONS} == {"Tea."}
