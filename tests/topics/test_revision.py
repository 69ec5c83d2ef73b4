"""An outline follows its text through corrections."""

import random
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

import segviz
from benchmarks.revision import misheard, rearranged
from segviz import samples
from segviz.core.notes import RevisionNote
from segviz.storage.records import saved_segmentation, segmentation_of

ARTICLE = samples.load("article").sentence_texts()
OTHER = samples.load("story").sentence_texts()
BOOK = "# One\n\nShips sail far. Ships dock here.\n\n# Two\n\nBees hum loudly. Bees sting us.\n"


@pytest.fixture(scope="module")
def result():
    found = segviz.segment(ARTICLE, counts=[12, 4])
    found = found.join(found.levels[0][0]).cut(2).rename("2.2", "Mine").rename("3", "Third")
    return found.annotate("2.2", "Look again", ["urgent"])


def span_of(result, number):
    return next((s.start, s.end) for s in segviz.outline(result) if s.number == number)


def titled(result, title):
    return next(s for s in segviz.outline(result) if s.title == title)


def test_a_typo_changes_nothing_else_and_the_result_works(result, tmp_path):
    sentences = [*ARTICLE[:40], f"Teh {ARTICLE[40]}", *ARTICLE[41:]]
    revised = segviz.revise(replace(result, suggested={(0, 2): "Opening"}), sentences)
    assert revised.segmentation == result.segmentation
    assert revised.document.sentence_texts() == sentences
    assert (revised.notes, revised.suggested) == ((), {(0, 2): "Opening"})
    assert revised.gamma.shape == (len(revised.tokens), 3)
    assert all(0 < chance < 1 for chance in revised.probabilities[1])
    assert segviz.explain(revised, 2, 0).is_cut
    assert titled(segviz.refit(revised, counts=[8, 3]), "Mine").tags == ("urgent",)
    segviz.save(revised, tmp_path / "a.json")
    assert segviz.outline(segviz.load(tmp_path / "a.json")) == segviz.outline(revised)


def test_what_was_written_on_a_deleted_section_is_reported_and_kept(result, tmp_path):
    start, end = span_of(result, "2.2")
    revised = segviz.revise(result, ARTICLE[:start] + ARTICLE[end:])
    heir = next(s for s in segviz.outline(revised) if s.number == "2.1")
    assert heir.note == "From “Mine”, which a correction removed.\nLook again"
    assert heir.tags == ("urgent",)
    segviz.save(revised.cut(1), tmp_path / "a.json")
    for each in (revised, revised.cut(1), segviz.load(tmp_path / "a.json")):
        (note,) = each.notes
        assert isinstance(note, RevisionNote)
        assert all(words in note for words in ("“Mine”", "“Look again”", "“urgent”"))


def test_a_moved_topic_takes_its_title_along(result):
    start, end = span_of(result, "3")
    revised = segviz.revise(result, ARTICLE[start:end] + ARTICLE[:start] + ARTICLE[end:])
    assert span_of(revised, titled(revised, "Third").number) == (0, end - start)
    assert titled(revised, "Mine").text == titled(result, "Mine").text


@pytest.mark.parametrize("opening", [[], ["Quite other words stand here now, as you see."]])
def test_a_section_outlives_its_first_sentence(result, opening):
    start, _ = span_of(result, "2.2")
    revised = segviz.revise(result, ARTICLE[:start] + opening + ARTICLE[start + 1 :])
    assert (titled(revised, "Mine").start, revised.notes) == (start, ())


def test_another_text_altogether_places_nothing_and_loses_nothing(result):
    revised = segviz.revise(result, OTHER)
    assert revised.levels == [[len(OTHER)]] * 2
    notes = " ".join(segment.note for segment in segviz.outline(revised))
    assert all(words in notes and words in " ".join(revised.notes) for words in ("Mine", "Third"))


def test_kept_headings_are_those_of_the_new_file():
    result = segviz.segment(BOOK, keep_headings=True).annotate("2", "Buzz")
    book = BOOK.replace("Two\n\n", "Second\n\nA new opening.\n\n") + "\n# Three\n\nOwls hoot.\n"
    found = [(s.start, s.title, s.note) for s in segviz.outline(segviz.revise(result, book))]
    assert found == [(0, "One", ""), (2, "Second", "Buzz"), (5, "Three", "")]


def test_a_text_that_shrinks_keeps_its_levels():
    result = segviz.segment(ARTICLE[:61])
    assert len(result.levels) == len(segviz.revise(result, ARTICLE[:59]).levels) == 2


def test_limits_that_the_corrected_text_breaks_are_lifted_with_a_note():
    result = segviz.segment(ARTICLE[:20], counts=[2], min_length=10)
    revised = segviz.revise(result, ARTICLE[1:20])
    assert revised.levels == [[9, 19]]
    assert "limits" in revised.notes[-1]


def test_a_script_without_spaces_is_compared_by_its_characters():
    old = ["今天天气很好。", "我们去公园散步。", "股票市场下跌了。", "投资者非常担心。"]
    new = ["今天的天气很好，我们去公园散步。", "股票市场又下跌了。", "投资者很担心。"]
    assert segviz.revise(segviz.from_levels(old, [[2, 4]]), new).levels == [[1, 3]]


@pytest.mark.parametrize("seed", range(12))
def test_sections_are_found_in_a_noisy_rearranged_version(seed):
    rng, ends = random.Random(seed), [*range(12, len(ARTICLE) - 6, 12), len(ARTICLE)]
    result = segviz.from_levels(ARTICLE, [ends, ends[::-3][::-1]])
    for number, section in enumerate(result.segmentation.numbers[0]):
        result = result.rename(section, f"Title {number}.")
    sections = [(n, ARTICLE[start:end]) for n, (start, end) in enumerate(pairwise([0, *ends]))]
    sections = misheard(rearranged(sections, OTHER[:9], rng), 0.1, rng)
    revised = segviz.revise(result, [line for _, lines in sections for line in lines])
    starts = np.cumsum([0, *(len(lines) for _, lines in sections)])
    misses = [
        abs(titled(revised, f"Title {number}.").start - start)
        for (number, _), start in zip(sections, starts, strict=False)
        if number is not None
    ]
    # Either copy of the repeated section may be taken for the old one.
    assert sorted(misses)[-2] <= 1
    assert len(revised.notes) == 1


@pytest.mark.parametrize("seed", range(40))
def test_any_change_leaves_a_sound_outline_with_all_its_writing(seed):
    rng, old = random.Random(seed), ARTICLE[:30]
    result = segviz.from_levels(old, [[30]] * 3)
    for gap in rng.sample(range(1, 30), 12):
        result = result.cut(gap, rng.randrange(3))
        result = result.join(gap, 0) if rng.random() < 0.3 else result
    numbers = [number for row in result.segmentation.numbers for number in row]
    for number in numbers:
        result = result.rename(number, f"<T{number}>")
        result = result.annotate(number, f"<N{number}>", [f"<G{number}>"])
    starts = [rng.randrange(30) for _ in range(rng.randint(1, 6))]
    pieces = [rng.choice([old, old, OTHER])[at : at + rng.randint(1, 12)] for at in starts]
    revised = segviz.revise(result, " ".join(line for piece in pieces for line in piece))
    after = revised.segmentation
    assert segmentation_of(saved_segmentation(after), len(revised.document.sentences)) == after
    kept = {section.title for row in after.rows for section in row}
    for number in numbers:
        for words in (f"<T{number}>", f"<N{number}>", f"<G{number}>"):
            assert words in str(after)
            assert f"<T{number}>" in kept or words in " ".join(revised.notes)
