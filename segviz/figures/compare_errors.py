"""An error as the table of errors (web/errors/) shows it: its cells, and the text around it."""

from collections.abc import Container, Sequence
from dataclasses import replace
from typing import Any

from segviz.core.document import Document
from segviz.core.wording import clock, counted
from segviz.evaluation.boundaries import Boundary
from segviz.evaluation.records import Text
from segviz.figures.compare_tracks import look_of
from segviz.figures.reading import Highlight, Mark, highlight_data, text_data

_SENTENCES_AROUND = 10
_CELL_CHARACTERS = 120


def error_row(error: Boundary, text: Text, label: str) -> dict[str, Any]:
    """Return an error's row, with the text around it. `label` names its method."""
    first = max(0, min(error.gap, error.place) - _SENTENCES_AROUND)
    end = min(len(text.document.sentences), max(error.gap, error.place) + _SENTENCES_AROUND)
    color, _, sign = look_of(error)
    return {
        "cells": {
            "document": error.document,
            "method": label,
            "kind": f"{sign} {error.kind.capitalize()}",
            "depth": str(error.depth),
            "gap": f"{error.gap + 1:,}",
            "distance": "" if error.distance is None else f"{error.distance:,}",
            "before": error.before[-_CELL_CHARACTERS:],
            "after": error.after[:_CELL_CHARACTERS],
            "evidence": _signed(error.evidence),
            "shift": _signed(error.shift),
            "score": "" if error.score is None else f"{error.score:.3g}",
        },
        "color": color,
        "account": _account(error, label),
        "source": text_data(_excerpt(text.document, first, end)),
        "gap": error.gap - first,
        "marks": [
            vars(mark) | {"gap": mark.gap - first}
            for mark in _marks(error, text, label)
            if first < mark.gap < end
        ],
    }


def whole_text(
    error: Boundary, text: Text, label: str, highlights: Sequence[Highlight], weak: Container[int]
) -> dict[str, Any]:
    """Return what takes the place of a row's excerpt once that row is chosen.

    Args:
        weak: The system's cuts where the words change no more than by chance.
    """
    return {
        "source": text_data(text.document),
        "gap": error.gap,
        "marks": _marks(error, text, label, weak),
        "highlights": highlight_data(text.document, highlights),
    }


def _account(error: Boundary, label: str) -> str:
    true, own = error.expected_seconds, error.found_seconds
    if true is not None and own is not None:
        return f"{label} cuts at {clock(own)}, and the reference at {clock(true)}."
    if (time := own if true is None else true) is not None:
        has, lacks = (label, "the reference") if true is None else ("The reference", label)
        why = "only at a finer level" if error.at_finer_level else "has no cut to pair with it"
        return f"{has} cuts at {clock(time)}, and {lacks} {why}."
    away = counted(error.distance or 0, "sentence")
    if error.kind == "hit":
        return f"{label} and the reference both cut here."
    if error.expected and error.found:
        side = "later" if error.found > error.expected else "earlier"
        return f"{label} cuts {away} {side} than the reference."
    has, lacks = ("The reference", label) if error.expected else (label, "the reference")
    if error.at_finer_level:
        return f"{has} cuts here, and {lacks} only at a finer level."
    if error.distance is None:
        return f"{has} cuts here, and {lacks} nowhere at this level."
    return f"{has} cuts here. The nearest cut of {lacks} is {away} away."


def _marks(error: Boundary, text: Text, label: str, weak: Container[int] = ()) -> list[Mark]:
    """Draw the reference's boundaries at this level and the system's, the wrong one in colour."""
    titles = {h.sentence: f" “{h.title}”" for h in reversed(text.document.headings) if h.title}
    color, _, sign = look_of(error)
    marks = []
    for gap in text.reference[-error.depth]:
        mark = Mark(gap, f"Reference{titles.get(gap, '')}")
        if gap == error.expected and not error.found:
            mark = replace(mark, label=f"{sign} Missed by {label}: {mark.label}", color=color)
        marks.append(mark)
    for gap in text.predictions[error.method].levels[-error.depth]:
        mark = Mark(gap, label + ", could be chance" * (gap in weak), line="dashed")
        if gap == error.found:
            named = f"{sign} {error.kind.capitalize()}: {mark.label}"
            mark = replace(mark, label=named, color=color)
        marks.append(mark)
    return marks


def _excerpt(document: Document, first: int, end: int) -> Document:
    offset = document.sentences[first][0]
    return Document(
        document.passage(first, end),
        [(start - offset, stop - offset) for start, stop in document.sentences[first:end]],
        document.language,
        paragraphs=[gap - first for gap in document.paragraphs or () if first < gap < end],
        times=document.times and document.times[first:end],
        speakers=document.speakers and document.speakers[first:end],
        pages=document.pages and document.pages[first:end],
    )


def _signed(value: float) -> str:
    return f"{value:+.1f}".replace("-", "−")
