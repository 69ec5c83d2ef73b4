"""What another system says about one text. A key names its convention, which is never guessed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

import numpy as np

from segviz.arrays import Floats
from segviz.core.document import Document
from segviz.core.levels import Levels, check_levels
from segviz.core.wording import clock
from segviz.errors import InputError
from segviz.evaluation.clock import Times, nearest_gaps, sentence_starts
from segviz.metrics.clock import milliseconds
from segviz.readers.chapters import Chapter, as_seconds, feed_chapters, parse_chapters
from segviz.topics import Result

CONVENTIONS = ("levels", "ends", "lengths", "end_labels", "start_labels")
TIME_CONVENTIONS = ("times", "chapters")
NAME_A_CONVENTION = (
    "Name it ends (exclusive sentence ends), lengths (of the segments), end_labels (1 on a "
    "segment's last sentence), start_labels (1 on its first) or times (in seconds)."
)


@dataclass(frozen=True)
class Prediction:
    """Nested boundaries, finest first, and perhaps a score for each of the N - 1 gaps.

    Attributes:
        times: The boundaries as they were given, if that was in times. `levels` then has the
            nearest gaps, to show them in the text and for the scores that count sentences.
    """

    levels: Levels
    scores: tuple[float, ...] | None = field(default=None, repr=False)
    times: Times | None = field(default=None, repr=False)


@dataclass(frozen=True)
class TimedList(Prediction):
    """Times that have not met their text yet.

    `levels` is empty, unless the file has headings too. It is then the text itself if it has as
    many sentences, and otherwise show notes.
    """

    @classmethod
    def of(cls, chapters: list[Chapter], levels: Levels | None = None) -> "TimedList":
        return cls(levels or [], times=[[chapter.start for chapter in chapters]])


def fitting(
    prediction: Prediction | InputError, document: Document, on_clock: bool = False
) -> Prediction:
    """Return a prediction if it could be read, and is for this text."""
    if isinstance(prediction, InputError):
        raise InputError(str(prediction))
    if isinstance(prediction, TimedList):
        if prediction.levels and prediction.levels[0][-1] == len(document.sentences):
            return Prediction(prediction.levels)
        if on_clock:
            return _placed(prediction.times or [[]], document)
        if not prediction.levels:
            raise InputError(
                "The boundaries are times, which are scored on the clock. Give a tolerance in "
                "seconds, such as 15."
            )
    if (own := prediction.levels[0][-1]) != (count := len(document.sentences)):
        raise InputError(
            f"The prediction covers {own} sentences and the text has {count}. Give the text as the "
            "system saw it, one sentence a line with marker lines, and end each level at its end."
        )
    return prediction


def prediction_of(answer: object) -> Prediction:
    """Understand a line of a prediction file, or what a callable returned."""
    if isinstance(answer, Result):
        return Prediction(answer.levels)
    key = "chapters" if _are_chapters(answer) else "levels"
    record = answer if isinstance(answer, Mapping) else {key: answer}
    named = [key for key in CONVENTIONS if record.get(key) is not None]
    if not named and any(record.get(key) is not None for key in TIME_CONVENTIONS):
        return _timed_list(record)
    if not named:
        keys = ", ".join(map(str, record))[:200]
        raise InputError(
            f"Nothing says how the boundaries are written: {keys}. {NAME_A_CONVENTION}"
        )
    first, *others = ([_ends(key, row) for row in _rows(key, record[key])] for key in named)
    if any(other != first for other in others):
        raise InputError(f"Its {' and '.join(named)} disagree. Keep one of them.")
    check_levels(first, "prediction")
    scores = record.get("scores")
    return Prediction(first, None if scores is None else _scores(scores, named, first[0][-1]))


def _are_chapters(answer: object) -> bool:
    """Say whether a bare answer is a pasted list of chapters, or a feed's."""
    if isinstance(answer, list) and answer:
        return all(isinstance(each, dict) for each in answer)
    return isinstance(answer, str) and ":" in answer


def _timed_list(record: Mapping[str, object]) -> TimedList:
    if (values := record.get("times")) is None:
        chapters = record["chapters"]
        is_pasted = isinstance(chapters, str)
        return TimedList.of(parse_chapters(str(chapters)) if is_pasted else feed_chapters(chapters))
    values = values.tolist() if isinstance(values, np.ndarray) else values
    if not isinstance(values, list | tuple):
        raise InputError("The prediction's times are not a list. Give one, such as [245, 610.5].")
    is_nested = values and all(isinstance(row, list | tuple | np.ndarray) for row in values)
    levels = [_times(row) for row in (values if is_nested else [values])]
    if any(set(coarse) - {0, *fine} for fine, coarse in pairwise(levels)):
        raise InputError(
            "The prediction's levels of times do not nest. List them finest first, and repeat "
            "each time in every finer level."
        )
    return TimedList([], times=levels)


def _times(values: Sequence[object]) -> list[float]:
    times = []
    for value in values:
        time = as_seconds(value.item() if isinstance(value, np.generic) else value)
        if time is None:
            raise InputError(
                f'{value!r:.40} is not a time. Give seconds, or a time such as "4:05".'
            )
        times.append(time)
    return sorted(times)


def _placed(listed: Times, document: Document) -> Prediction:
    """Find the gaps nearest to the times, which stay as they are."""
    first_words = sentence_starts(document)[0]
    end = max(end for _, end in document.times or ())
    # A list may name the start of its first chapter: zero, or up to the first words.
    opening = min(listed[0], default=0)
    opening = opening if milliseconds(opening) <= milliseconds(first_words) else 0
    times = [[time for time in level if time > opening] for level in listed]
    if len(times[0]) > 1 and not any(first_words <= time <= end for time in times[0]):
        raise InputError(
            f"Its times run from {clock(times[0][0])} to {clock(times[0][-1])}, and the text's "
            f"from {clock(first_words)} to {clock(end)}. Give seconds on the transcript's clock."
        )
    count = len(document.sentences)
    levels = [sorted({*nearest_gaps(document, level), count}) for level in times]
    return Prediction(levels, times=times)


def _rows(key: str, values: object) -> list[Floats]:
    """Return one row of numbers a level. A flat list is one level."""
    if not isinstance(values, Sequence | np.ndarray) or isinstance(values, str) or not len(values):
        raise InputError(f"The prediction's {key} are not a list of numbers. Give one a level.")
    is_nested = isinstance(values[0], Sequence | np.ndarray) and not isinstance(values[0], str)
    return [_numbers(key, row) for row in (values if is_nested else [values])]


def _numbers(key: str, values: object) -> Floats:
    try:
        array = np.asarray(values)
    except ValueError:  # Ragged.
        array = np.empty(0)
    if array.ndim != 1 or not array.size or array.dtype.kind not in "biuf":
        raise InputError(f"The prediction's {key} are not a list of numbers. Give only numbers.")
    return array.astype(float)


def _ends(key: str, row: Floats) -> list[int]:
    if key.endswith("labels"):
        if not ((row == 0) | (row == 1)).all():
            raise InputError(f"The prediction's {key} are not all 0 or 1. Put the rest in scores.")
        gaps = np.flatnonzero(row[:-1] if key == "end_labels" else row[1:]) + 1
        return [*gaps.tolist(), len(row)]
    if not ((row >= 1) & (row < 2**40) & (row == row.round())).all():
        raise InputError(
            f"The prediction's {key} are not all whole numbers from 1 up. {NAME_A_CONVENTION}"
        )
    whole = row.astype(int).tolist()
    return list(accumulate(whole)) if key == "lengths" else whole


def _scores(values: object, named: list[str], sentence_count: int) -> tuple[float, ...] | None:
    if sentence_count == 1:
        return None
    scores = _numbers("scores", values)
    labels = [key for key in named if key.endswith("labels")]
    if len(scores) == sentence_count and len(labels) == 1:
        scores = scores[:-1] if labels == ["end_labels"] else scores[1:]
    if len(scores) != sentence_count - 1:
        raise InputError(
            f"There are {len(scores)} scores for {sentence_count} sentences. Give one for each of "
            f"the {sentence_count - 1} gaps, or one a sentence beside end_labels or start_labels."
        )
    if not np.isfinite(scores).all():
        raise InputError("Some scores are empty, infinite or not a number. Give a number a gap.")
    return tuple(scores.tolist())
