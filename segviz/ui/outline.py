"""The current text's outline: the fit, under whatever the visitor has made of it."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import streamlit as st

from segviz.core import edits
from segviz.core.segmentation import Segmentation
from segviz.errors import InputError
from segviz.figures.viewer import topic_levels
from segviz.storage.work import Outline, Work
from segviz.topics import Result, Settings
from segviz.topics.explanation.places import best_split, nearby_places
from segviz.topics.scoring.embeddings import MODELS
from segviz.ui.editing import Subject
from segviz.ui.shell.fitting import fitted
from segviz.ui.workspace.settings import change_settings
from segviz.ui.workspace.texts import change_work, current_work


def current_result(settings: Settings) -> Result:
    """Return the outline under `settings`. If they are new, fit again around its edits."""
    work = current_work()
    outline = work.outline.present
    if outline is None:
        return fitted(work.document, settings)
    # A release leaves an outline that is still to be fitted around.
    is_released = outline.around == outline.segmentation
    if outline.settings == settings and not is_released:
        return _as_edited(work, outline)
    counts = tuple(map(len, outline.segmentation.rows))
    if not is_released and outline.settings.counts == settings.counts not in (None, counts):
        # The person has cut or joined since asking for a number, which now follows them.
        change_settings(counts=counts)
        st.rerun()
    around = _last_edited(outline)
    result = fitted(work.document, settings, around)
    refitted = Outline(result.segmentation, settings, around)
    history = current_work().outline
    if outline.settings != settings:
        change_work(outline=history.then(refitted))
    elif refitted != outline:
        change_work(outline=replace(history, present=refitted))
    return result


def last_good(previous: Result | None) -> Result | None:
    """Return what to show when a fit fails: the visitor's outline, or else the previous result."""
    work = current_work()
    outline = work.outline.present
    if outline is None:
        return previous
    if previous and previous.settings == outline.settings:
        return replace(previous, segmentation=outline.segmentation)
    with suppress(InputError):
        return _as_edited(work, outline)
    return previous


def outline_subject(result: Result) -> Subject:
    """Return the outline, as shown in `result`, for the editor."""

    def present() -> Outline:
        return current_work().outline.present or Outline(result.segmentation, result.settings)

    def push(outline: Outline) -> None:
        change_work(outline=replace(current_work().outline, present=present()).then(outline))

    def release() -> None:
        released = edits.release(present().segmentation)
        push(Outline(released, present().settings, around=released))

    return Subject(
        "outline",
        "the outline",
        result,
        topic_levels(len(result.levels)),
        latest=lambda: present().segmentation,
        commit=lambda edited: push(replace(present(), segmentation=edited)),
        release=release,
        help=partial(_help, result),
    )


def _help(
    result: Result, level: int, start: int, end: int
) -> tuple[int | None, list[tuple[int, float]]]:
    if result.settings.embedding_model not in (None, *MODELS):
        raise InputError("An opened analysis may not choose a folder to read a model from.")
    return best_split(result, level, start, end), nearby_places(result, start) if start else []


def _as_edited(work: Work, outline: Outline) -> Result:
    if work.opened and outline.around is None and outline.settings == work.opened.settings:
        fit = work.opened
    else:
        fit = fitted(work.document, outline.settings, outline.around)
    if fit.segmentation == outline.segmentation and fit.document is work.document:
        return fit
    # A later release may suggest another number of levels than the saved outline has.
    segmentation = edits.with_level_count(outline.segmentation, fit.segmentation.level_count)
    return replace(fit, document=work.document, segmentation=segmentation)


def _last_edited(outline: Outline) -> Segmentation:
    """Skip the refits since the last edit, so that fewer levels and then more lose nothing."""
    before, now = outline.around, outline.segmentation
    return (
        before
        if before and edits.with_level_count(before, now.level_count).edits == now.edits
        else now
    )
