"""The table of errors: choosing rows, ordering them, and writing them out."""

import random
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from operator import attrgetter

from segviz.core.error_notes import NO_NOTE, ErrorKey, Note, Notes
from segviz.core.spreadsheet import to_csv
from segviz.evaluation.boundaries import ERROR_KINDS, Boundary
from segviz.evaluation.clock import Cut
from segviz.evaluation.records import Evaluation
from segviz.evaluation.rows import spell_settings
from segviz.evaluation.slices import ASPECTS
from segviz.metrics.clock import milliseconds

ANY_TAG, NO_TAG = "\nany", "\nnone"
"""Values of `Selection.tag` that no tag can have."""

SORTABLE = ("document", "method", "kind", "depth", "gap", "distance", "evidence", "shift", "score")


@dataclass(frozen=True)
class Selection:
    """Which errors to list. None is no filter.

    Attributes:
        rival: Another method, which at the same place must be right if `rival_is_right`, and
            wrong if not. A near miss is right beside a miss, and wrong beside a near miss.
        slice: An aspect's name, and the index of one of its labels.
        words: Must all be in the document's name, the two sentences or the note.
        sample: Keep so many, drawn with `seed`, before the filter on tags.
        order: One of `SORTABLE`; None is the corpus's order.
    """

    method: str | None = None
    kinds: tuple[str, ...] = ERROR_KINDS
    depth: int | None = None
    rival: str | None = None
    rival_is_right: bool = True
    slice: tuple[str, int] | None = None
    words: str = ""
    tag: str | None = None
    sample: int | None = None
    seed: int = 0
    order: str | None = None
    is_descending: bool = False


def key_of(evaluation: Evaluation, error: Boundary) -> ErrorKey:
    return ErrorKey(evaluation.texts[error.document].key, error.method, error.depth, error.gap)


def select(evaluation: Evaluation, chosen: Selection, notes: Notes) -> list[Boundary]:
    """Return the errors that pass every filter, in order."""

    def note(error: Boundary) -> Note:
        return notes.get(key_of(evaluation, error), NO_NOTE) if notes else NO_NOTE

    errors = [
        error
        for error in evaluation.boundaries
        if error.kind in chosen.kinds
        and chosen.method in (None, error.method)
        and chosen.depth in (None, error.depth)
    ]
    if chosen.rival:
        is_right = _judge(evaluation, chosen.rival)
        others = (error for error in errors if error.method != chosen.rival)
        errors = [error for error in others if is_right(error) == chosen.rival_is_right]
    if chosen.slice:
        aspect, index = chosen.slice
        errors = [error for error in errors if ASPECTS[aspect].index(error) == index]
    for word in chosen.words.casefold().split():
        errors = [
            e
            for e in errors
            if word in f"{e.document} {e.before} {e.after} {note(e).text}".casefold()
        ]
    if chosen.sample is not None and chosen.sample < len(errors):
        # A larger sample with the same seed holds the smaller, so no tag is wasted.
        places = list(range(len(errors)))
        random.Random(chosen.seed).shuffle(places)
        errors = [errors[place] for place in places[: chosen.sample]]
    if chosen.tag in (ANY_TAG, NO_TAG):
        errors = [error for error in errors if bool(note(error).tags) == (chosen.tag == ANY_TAG)]
    elif chosen.tag:
        errors = [error for error in errors if chosen.tag in note(error).tags]
    if chosen.order:
        value = attrgetter(chosen.order)
        known = [error for error in errors if value(error) is not None]
        unknown = [error for error in errors if value(error) is None]
        errors = sorted(known, key=value, reverse=chosen.is_descending) + unknown
    return errors


def tag_counts(evaluation: Evaluation, notes: Notes) -> dict[str, Counter[str]]:
    """Count each tag by method, the commonest first. `ANY_TAG` counts the tagged errors."""
    counts: dict[str, Counter[str]] = {}
    for error in evaluation.errors if notes else ():
        if (note := notes.get(key_of(evaluation, error))) and note.tags:
            for tag in (ANY_TAG, *note.tags):
                counts.setdefault(tag, Counter())[error.method] += 1
    return dict(sorted(counts.items(), key=lambda item: -item[1].total()))


def errors_csv(
    evaluation: Evaluation, errors: Iterable[Boundary] | None = None, notes: Notes | None = None
) -> str:
    """Return a row for each error, by default all, with its tags and its note."""

    def row(error: Boundary) -> list[object]:
        note = (notes or {}).get(key_of(evaluation, error), NO_NOTE)
        values = (getattr(error, name) for name in names)
        rounded = [round(value, 4) if isinstance(value, float) else value for value in values]
        return [
            *rounded,
            ", ".join(note.tags),
            note.text,
            evaluation.given[error.method],
            spell_settings(evaluation.settings.get(error.method, {})),
            evaluation.corrections,
            *clock(error),
        ]

    def clock(error: Boundary) -> list[float | None]:
        return [error.expected_seconds, error.found_seconds, evaluation.tolerance_seconds]

    timed = ("expected_seconds", "found_seconds", "tolerance_seconds")
    names = [field.name for field in fields(Boundary) if field.name not in timed]
    listed = evaluation.errors if errors is None else errors
    header = [*names, "tags", "note", "given", "settings", "corrections", *timed]
    return to_csv(header, map(row, listed))


def _judge(evaluation: Evaluation, rival: str) -> Callable[[Boundary], bool | None]:
    """Return a test of whether `rival` is right at an error's place: None if it is not scored."""
    own = [boundary for boundary in evaluation.boundaries if boundary.method == rival]
    fates = {(b.document, b.depth, b.expected, b.expected_seconds): b.kind for b in own}
    false_cuts = defaultdict(list)
    for each in own:
        if each.kind == "false cut":
            false_cuts[each.document, each.depth].append(Cut(each.found_seconds, each.gap).place)
    scored = {(s.document, s.depth) for s in evaluation.scores if s.method == rival}
    seconds = evaluation.tolerance_seconds
    reach = evaluation.tolerance if seconds is None else milliseconds(seconds)

    def is_right(error: Boundary) -> bool | None:
        level = error.document, error.depth
        if level not in scored:
            return None
        if error.kind == "false cut":
            place, theirs = Cut(error.found_seconds, error.gap).place, false_cuts[level]
            return bisect_left(theirs, place - reach) == bisect_right(theirs, place + reach)
        fate = fates[*level, error.expected, error.expected_seconds]
        return fate == "hit" or fate not in ("miss", error.kind)

    return is_right
