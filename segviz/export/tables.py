"""CSV of the segments, of their tags, and of each token's gamma."""

from collections.abc import Iterable

import numpy as np

from segviz.core.spreadsheet import to_csv
from segviz.core.wording import level_name
from segviz.errors import InputError
from segviz.export import labels
from segviz.topics import Result, Segment, outline

SEGMENT_COLUMNS = (
    "number",
    "level",
    "first_sentence",
    "last_sentence",
    "start_seconds",
    "end_seconds",
    "speakers",
    "keywords",
    "text",
    "title",
    "note",
    "tags",
    "placed_by",
    "key_sentence",
)
_PAGE_COLUMNS = ("first_page", "last_page")
_TAGGED_COLUMNS = (
    "number",
    "title",
    "first_sentence",
    "last_sentence",
    "start_seconds",
    "end_seconds",
    "note",
    "text",
)


def segments_csv(result: Result) -> str:
    """Return one row per segment, in the outline's order. Sentences and levels count from 1."""
    columns = SEGMENT_COLUMNS + (_PAGE_COLUMNS if result.document.pages else ())
    rows = ([*_segment_row(result, each), *(each.pages or ())] for each in outline(result))
    return to_csv(columns, rows)


def _segment_row(result: Result, segment: Segment) -> list[object]:
    document = result.document
    times = segment.times
    return [
        segment.number,
        segment.level + 1,
        segment.start + 1,
        segment.end,
        round(times[0], 3) if times else None,
        round(times[1], 3) if times else None,
        labels.speakers(document, segment),
        ", ".join(segment.keywords),
        segment.text,
        segment.title,
        segment.note,
        ", ".join(segment.tags),
        segment.placed_by,
        labels.key_sentence(document, segment),
    ]


def tags_csv(results: Iterable[tuple[str, Result]]) -> str:
    """Return one row for each tag of each segment, over several named texts."""
    rows: list[list[object]] = []
    for name, result in results:
        for segment in (each for each in outline(result) if each.tags):
            cells = dict(zip(SEGMENT_COLUMNS, _segment_row(result, segment), strict=True))
            rows += [[name, tag, *map(cells.get, _TAGGED_COLUMNS)] for tag in segment.tags]
    return to_csv(("name", "tag", *_TAGGED_COLUMNS), rows)


def gamma_csv(result: Result) -> str:
    """Return one row per modelled token, with the share of it that each level explains."""
    if result.gamma is None:
        if result.stop_reason == "not fitted":
            raise InputError("These levels have no fit behind them, and so no gamma. Use refit.")
        raise InputError(
            f"The method {result.settings.method} has no gamma. Use guided, semantic or hierbayes."
        )
    tokens, text, count = result.tokens, result.document.text, len(result.levels)
    numbers = [segment.number for segment in outline(result) if segment.level == 0]
    sentences = np.repeat(np.arange(tokens.sentence_count) + 1, np.diff(tokens.sentence_starts))
    starts, ends = tokens.starts.tolist(), tokens.ends.tolist()
    columns = {
        "word": [text[start:end] for start, end in zip(starts, ends, strict=True)],
        "stem": [tokens.vocabulary[word] for word in tokens.words.tolist()],
        "start": starts,
        "end": ends,
        "sentence": sentences.tolist(),
        "segment": [numbers[i] for i in np.searchsorted(result.levels[0], sentences).tolist()],
    }
    for level, shares in enumerate(result.gamma.T):
        columns[f"gamma_{level_name(level, count)}"] = shares.tolist()
    return to_csv(list(columns), zip(*columns.values(), strict=True))
