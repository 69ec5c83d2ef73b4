"""Durations for a text whose user gave none."""

import numpy as np

from segviz.core.document import Document
from segviz.core.levels import MAX_LEVELS
from segviz.text.tokens import Tokens
from segviz.text.words import tokens_of
from segviz.topics.explanation.support import contrast
from segviz.topics.inference.alpha import scaled_alpha
from segviz.topics.scoring.learned import Learned, shipped
from segviz.topics.scoring.model import Model
from segviz.topics.scoring.priors import LONE_SENTENCE_DURATION, log_normal_prior
from segviz.topics.search.constraints import Constraints
from segviz.topics.search.counts import levels_with_counts
from segviz.topics.search.grid import Grid
from segviz.topics.settings import Settings

_SHORT_SENTENCES = 60
_BOOK_TOKENS = 40_000
_CHAPTERS_PER_GROUP = 2.5
_TOKENS_PER_MINUTE = (10, 250)
# In a short text, a boundary pays its way when its `contrast` is above this.
_WORTHWHILE_CONTRAST = 1.5
# Kept headings get a finer level when their sections are this many suggested segments long.
_ROOM_UNDER_HEADINGS = 1.5
# A suggested duration stays this factor above the shortest length allowed, and below the longest.
_CLEARANCE = 1.5


def durations_for(document: Document, settings: Settings, learned: Learned) -> tuple[float, ...]:
    """Return the durations that the settings give, or imply by counts or kept headings."""
    length = len(document.sentences)
    if settings.durations:
        return settings.durations
    if settings.counts:
        return tuple(max(1.0, length / min(count, length)) for count in settings.counts)
    suggested = suggest_durations(document, learned=learned)
    if not (settings.keep_headings and document.reference):
        return suggested
    means = [length / len(ends) for ends in document.reference]
    if len(means) > MAX_LEVELS:  # The deepest headings all go to the finest level.
        return (means[0], *means[1 - MAX_LEVELS :])
    has_room = len(means) < MAX_LEVELS and means[0] >= _ROOM_UNDER_HEADINGS * suggested[0]
    return (suggested[0], *means) if has_room else tuple(means)


def within_limits(durations: tuple[float, ...], constraints: Constraints) -> tuple[float, ...]:
    """Move suggested durations clear of the length limits, so that the words still have a say."""
    shortest = float(constraints.min_length or 0)
    if constraints.min_seconds and constraints.times:
        seconds = max(constraints.times[-1][1] - constraints.times[0][0], constraints.min_seconds)
        shortest = max(shortest, constraints.length * constraints.min_seconds / seconds)
    shortest = min(shortest, constraints.length)
    longest = min(constraints.max_length or np.inf, _CLEARANCE**2 * constraints.length)
    if constraints.max_words and constraints.words:
        most = min(constraints.max_words, int(constraints.words.through[-1]) * _CLEARANCE**2)
        if mean := float(np.minimum(constraints.words.per_sentence, most).mean()):
            longest = min(longest, most / mean)
    low, high = _CLEARANCE * shortest, max(1.0, longest / _CLEARANCE)
    finest = min(max(durations[0], low), high) if low <= high else (shortest + longest) / 2
    if finest == durations[0]:
        return durations
    finest = round(finest, 1)
    return tuple(
        max(duration, finest * 2**level) if level else finest
        for level, duration in enumerate(durations)
    )


def suggest_durations(
    document: Document, levels: int | None = None, learned: Learned | None = None
) -> tuple[float, ...]:
    """Return the durations that a fit with no settings uses, finest first.

    A short text gets one level, with as many topics as its words support. A recording gets
    chapters by the square root of its minutes, in groups. Otherwise the counts go by content words,
    not sentences, so that the many short sentences of speech are not cut too finely: both the
    topics and the subtopics per topic grow as the cube root of the tokens.
    """
    tokens, learned = tokens_of(document), learned or shipped()
    sentence_count = tokens.sentence_count
    is_short = sentence_count <= _SHORT_SENTENCES
    minutes = minutes_spoken(document, tokens)
    levels = levels or (1 if is_short else 2 if minutes or len(tokens) < _BOOK_TOKENS else 3)
    if is_short:
        counts = _evident_count(tokens) * 2.0 ** np.arange(levels - 1, -1, -1)
    elif minutes:
        chapters = max(2.0, learned.chapters_per_root_minute * minutes**0.5)
        counts = chapters * _CHAPTERS_PER_GROUP ** (max(0, levels - 2) - np.arange(levels))
        counts = np.maximum(counts, 2.0)
    else:
        root = max(1.0, len(tokens) ** (1 / 3))
        topics = max(2.0, learned.topics_per_cube_root * root)
        ratio = max(2.5, root / 7) if levels > 1 else 1.0
        coarsest = topics if levels < 3 else max(min(topics, 3.0), topics / ratio)
        counts = np.geomspace(max(topics * ratio, coarsest * 2 ** (levels - 1)), coarsest, levels)
    shortest = min(2, sentence_count) if is_short else LONE_SENTENCE_DURATION
    durations = np.maximum(sentence_count / counts, shortest)
    return tuple(durations.round(1 if is_short else 0).tolist())


def minutes_spoken(document: Document, tokens: Tokens) -> float | None:
    """Return a recording's length, unless nobody could speak at the pace that its times imply."""
    if not document.times:
        return None
    minutes = (document.times[-1][1] - document.times[0][0]) / 60
    slowest, fastest = _TOKENS_PER_MINUTE
    return minutes if 0 < slowest * minutes <= len(tokens) <= fastest * minutes else None


def _evident_count(tokens: Tokens) -> int:
    """Try each plausible count, and keep the one whose boundaries stand out most from chance."""
    size = tokens.sentence_count
    if size < 4 or len(tokens) == 0:
        return 1
    grid = Grid.full(size)

    def worth(count: int) -> float:
        model = Model(tokens, log_normal_prior(tokens, (size / count,)))
        table = model.table(0, grid, np.ones(len(tokens)), scaled_alpha(tokens, size / count))
        (ends,), _ = levels_with_counts([table], [grid], [count], [0.0])
        triples = zip([0, *ends], ends, ends[1:], strict=False)
        contrasts = [contrast(tokens, gap, start, end) for start, gap, end in triples]
        return sum(min(each, 6.0) - _WORTHWHILE_CONTRAST for each in contrasts)

    return max(range(2, max(2, min(size // 3, int(1.5 * size**0.5))) + 1), key=worth)
