"""`Draft` -> `Document`: find the sentences, and restate the draft's structure in them."""

from bisect import bisect_left, bisect_right

import numpy as np

from segviz.core.document import Document, Heading, Span
from segviz.core.reference import levels_under
from segviz.errors import InputError
from segviz.readers.draft import Draft, Timing
from segviz.readers.windowing import window_cuts
from segviz.text import limits
from segviz.text.languages import detect_language, language_code
from segviz.text.sentences import find_cuts, spans_between
from segviz.text.windows import WINDOW_WORDS

_LONGEST_BLOCK = 20_000


def assemble(draft: Draft, language: str | None) -> Document:
    """Return the draft as a document, in the given language or the one detected."""
    if draft.translation and language and language_code(language) == draft.other_language:
        draft = draft.translation
    text = "".join(draft.parts)
    if not text or text.isspace():
        if any(title.text for _, title in draft.titles):
            raise InputError("There is no text to segment, only headings. Add text under them.")
        raise InputError("There is no text to segment. Paste or choose a text with some words.")
    language = draft.language if language is None else language
    language = detect_language(text) if language is None else language_code(language)
    sentences = draft.sentences or _split(text, draft, language)
    starts, ends = [start for start, _ in sentences], [end for _, end in sentences]
    count = len(sentences)
    placed = (Heading(bisect_right(ends, at), *title) for at, title in draft.titles)
    headings = tuple(heading for heading in placed if heading.sentence < count or heading.title)
    breaks = _outside(draft.breaks, draft.whole)
    paragraphs = sorted({bisect_left(starts, at) for at in breaks} - {0} | {count})
    dividing_levels = [level for level in levels_under(headings, count) if len(level) > 1]
    return Document(
        text,
        sentences,
        language,
        reference=draft.reference or dividing_levels or None,
        headings=headings,
        paragraphs=paragraphs if len(paragraphs) > 1 else None,
        times=_times(sentences, draft.timings) if draft.timings else None,
        speakers=_speakers(starts, draft.turns) if draft.turns else None,
        notes=tuple(map(str, draft.notes)),  # Their kinds matter only while reading.
        blocks=tuple(draft.blocks),
        pages=draft.pages_of(sentences),
        other_language=draft.other_language,
    )


def _split(text: str, draft: Draft, language: str) -> list[Span]:
    cuts = _outside([*draft.cuts, *find_cuts(text, language)], draft.whole)
    sentences = spans_between(text, cuts)
    if windows := _outside(window_cuts(text, sentences, draft, language), draft.whole):
        sentences = spans_between(text, cuts + windows)
        windows_note = f"windows of about {WINDOW_WORDS} words stand in for sentences"
        draft.notes.append(f"where punctuation is missing, {windows_note}")
    limits.check(len(sentences), limits.MAX_SENTENCES, "sentences")
    return sentences


def _outside(offsets: list[int], stretches: list[Span]) -> list[int]:
    """Return the offsets that are not strictly inside any of the stretches."""
    stretches = [(start, end) for start, end in stretches if end - start <= _LONGEST_BLOCK]
    if not stretches or not offsets:
        return offsets
    starts, ends = np.sort(stretches, axis=0).T
    inside = np.searchsorted(starts, offsets) > np.searchsorted(ends, offsets, side="right")
    return np.array(offsets)[~inside].tolist()


def _times(sentences: list[Span], timings: list[Timing]) -> list[tuple[float, float]]:
    """Time each sentence, sharing a caption's duration evenly among its characters."""
    offset, length, start, end = np.array(timings).T
    first, last = np.array(sentences).T

    def spoken_at(position: np.ndarray, cue: np.ndarray | np.integer) -> np.ndarray:
        return start[cue] + (end - start)[cue] * (position - offset[cue]) / length[cue]

    begins = spoken_at(first, np.searchsorted(offset, first, side="right") - 1)
    # Where captions overlap, a sentence that starts late in one must not pass the next.
    begins = np.minimum.accumulate(begins[::-1])[::-1]
    finishes = np.maximum(begins, spoken_at(last, np.searchsorted(offset, last) - 1))
    return list(zip(begins.round(3).tolist(), finishes.round(3).tolist(), strict=True))


def _speakers(starts: list[int], turns: list[tuple[int, str]]) -> list[str]:
    offsets = [offset for offset, _ in turns]
    names = ["", *(name for _, name in turns)]
    return [names[bisect_right(offsets, start)] for start in starts]
