"""Transcripts with their paragraphs hidden, as a wall of text or with their speakers."""

from dataclasses import replace
from itertools import pairwise

from benchmarks.section_corpora import Titled
from segviz.core.document import Document, Heading
from segviz.paragraphs.truth import Truth, hide_breaks
from segviz.readers import as_document

TRAINING = ("changelog_paragraphs", "bitcoin_talks", "bitcoin_timed")


def as_wall(titled: Titled) -> Truth:
    """Keep only the words. A change of speaker is then one more break to find."""
    return hide_breaks(_plain(titled))


def turns_in_wall(titled: Titled, wall: Truth) -> list[int]:
    """Return the gaps of the wall at which the speaker changes."""
    offsets, length = set(), 0
    for before, after in pairwise(titled.stored["units"]):
        length += len(" ".join(before["text"].split())) + 1
        if after.get("speaker") and after["speaker"] != before.get("speaker"):
            offsets.add(length)
    return [gap for gap, (start, _) in enumerate(wall.document.sentences) if start in offsets]


def with_speakers(titled: Titled) -> tuple[Document, Truth]:
    """Join each turn's paragraphs, and only then split its sentences. Each gets a time.

    The truth takes the turns as given, so that only the breaks inside them count.
    """
    names = [unit.get("speaker") or "" for unit in titled.stored["units"]]
    starts = [0, *(gap for gap, (a, b) in enumerate(pairwise(names), 1) if b and a != b)]
    turns = tuple(Heading(start, 1, names[start]) for start in starts)
    truth = hide_breaks(replace(_plain(titled), headings=turns))
    flat = truth.document
    opened = {turn.sentence: turn.title for turn in flat.headings}
    speakers = [opened[0]]
    for sentence in range(1, len(flat.sentences)):
        speakers.append(opened.get(sentence, speakers[-1]))
    letters_a_second = 15
    times = [(start / letters_a_second, end / letters_a_second) for start, end in flat.sentences]
    return replace(flat, headings=(), speakers=speakers, times=times), truth


def _plain(titled: Titled) -> Document:
    units = titled.stored["units"]
    starts = [index for index, unit in enumerate(units) if index and unit.get("paragraph")]
    document = as_document([unit["text"] for unit in units], titled.stored["language"])
    return replace(document, name=titled.stored["name"], paragraphs=[*starts, len(units)])
