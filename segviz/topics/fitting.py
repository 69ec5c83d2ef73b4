"""From a text and settings, or from levels, to a `Result`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from segviz.core import edits
from segviz.core.document import Document
from segviz.core.levels import MAX_LEVELS, Ends, Levels, check_levels
from segviz.core.memory import reserved
from segviz.core.reference import reference_of
from segviz.core.segmentation import Segmentation
from segviz.core.stopping import checkpoint
from segviz.errors import InputError
from segviz.readers import as_document
from segviz.text.words import tokens_of
from segviz.topics.durations import durations_for, within_limits
from segviz.topics.methods import method_named
from segviz.topics.methods.method import OnStep
from segviz.topics.notes import with_notes
from segviz.topics.result import Result, check_result
from segviz.topics.scoring.learned import Learned, shipped
from segviz.topics.search.constraints import Constraints
from segviz.topics.settings import Alpha, Settings, changed, checked
from segviz.topics.task import Task
from segviz.topics.trace import Trace

_ROOM_AT_A_JOIN = 1 / 6
"""How near to a join a method may not cut, in finest durations."""


def segment(
    source: str | list[str] | Document,
    durations: Sequence[float] | None = None,
    method: str = "guided",
    alpha: Alpha = None,
    language: str | None = None,
    seed: int = 0,
    **more: Any,
) -> Result:
    """Find the nested topics of a text.

    Args:
        source: Raw text, sentences already split, or a `Document`.
        durations: The expected segment length at each level, in sentences, finest first.
            None chooses them from the text.
        method: "guided", "semantic", "hierbayes", "greedy-bayes", "greedy-lcseg",
            "greedy-textseg", "c99", "texttiling" or "uniform".
        alpha: A number, "auto" or "learn". None is "learn" for `hierbayes`, otherwise "auto".
        language: An ISO 639-1 code. None detects it.
        seed: Seeds the random gamma that the ascent starts from.
        more: Any other field of `Settings`, such as `counts`, `max_words` or `terms`.

    Raises:
        InputError: If the text is empty or a setting is impossible.
    """
    given = {"method": method, "durations": durations, "alpha": alpha, "seed": seed, **more}
    return fit(as_document(source, language), _asked_anew(Settings(), given))


def from_levels(
    source: str | list[str] | Document, levels: Sequence[Ends], language: str | None = None
) -> Result:
    """Make a result from boundaries found elsewhere. It has no gamma, alpha or steps.

    Args:
        levels: One to four nested lists of exclusive sentence ends, finest first.
    """
    document = as_document(source, language)
    check_levels(levels, "segmentation", len(document.sentences))
    if len(levels) > MAX_LEVELS:
        raise InputError(f"There are {len(levels)} levels. Give 1 to {MAX_LEVELS}.")
    segmentation = Segmentation.of(levels)
    trace = Trace.unfitted(segmentation.levels, tokens_of(document))
    settings = Settings(durations=trace.durations)
    return Result(document, settings, segmentation=segmentation, trace=trace)


def refit(result: Result, language: str | None = None, **settings: Any) -> Result:
    """Fit again, with any settings changed. What a person cut, joined, moved or wrote stays."""
    check_result(result)
    document = as_document(result.document, language)
    return fit(document, _asked_anew(result.settings, settings), keeping=result.segmentation)


def _asked_anew(settings: Settings, changes: dict[str, Any]) -> Settings:
    """Between two calls, a program may have changed what its terms return."""
    settings = changed(settings, changes)
    return replace(settings, terms=settings.terms.renewed())


def fit(
    document: Document,
    settings: Settings | None = None,
    on_step: OnStep | None = None,
    learned: Learned | None = None,
    keeping: Segmentation | None = None,
    first_levels: Levels | None = None,
) -> Result:
    """Fit a document.

    Args:
        on_step: Called after every step; raising there cancels the fit.
        learned: Stands in for the shipped weights, for cross-validation.
        keeping: An earlier segmentation, whose edits stay.
        first_levels: Boundaries from which the ascent starts, and which it is free to leave.
    """
    learned, settings = learned or shipped(), settings or Settings()
    method = method_named(settings.method)
    settings = checked(settings)
    method.check(settings, len(document.sentences))
    durations = durations_for(document, settings, learned)
    checkpoint()
    start = starting_point(document, settings, len(durations), keeping)
    constraints = _constraints(document, settings, start)
    constraints.check()
    if settings.durations is None and settings.counts is None:
        durations = within_limits(durations, constraints)
    constraints = constraints.with_room_at_joins(int(durations[0] * _ROOM_AT_A_JOIN))
    if first_levels is not None:
        check_levels(first_levels, "start", len(document.sentences))
        first_levels = edits.with_level_count(Segmentation.of(first_levels), len(durations)).levels
    tokens = tokens_of(document, settings.stop_words)
    task = Task(document, settings, durations, tokens, learned, first_levels)
    with reserved(method.memory(task)):
        checkpoint()
        trace = with_notes(task, constraints, method.run(task, constraints, on_step))
    segmentation = edits.with_levels(start, trace.levels, by="method")
    return Result(document, settings, segmentation=segmentation, trace=trace)


def starting_point(
    document: Document, settings: Settings, level_count: int, keeping: Segmentation | None
) -> Segmentation:
    """Return the sections that a fit starts from: a person's, and the file's if they are kept."""
    headings = reference_of(document) if settings.keep_headings and document.reference else None
    if keeping is None:
        start = Segmentation.undivided(len(document.sentences), level_count)
    else:
        start = edits.release(keeping, "file")
        if headings and level_count < start.level_count:
            # Or a chapter would take the title that a person gave to its first subtopic.
            start = edits.with_headings(start, replace(headings, rows=headings.rows[-1:]))
        start = edits.release(edits.with_level_count(start, level_count), "file")
    return edits.with_headings(start, headings) if headings else start


def reachable_counts(
    document: Document, settings: Settings, wanted: Sequence[int], keeping: Segmentation | None
) -> tuple[int, ...]:
    """Return the counts nearest to `wanted` that the limits, the headings and the edits allow."""
    start = starting_point(document, settings, len(wanted), keeping)
    constraints = _constraints(document, settings, start)
    if settings.at_paragraphs and document.paragraphs:
        constraints = replace(constraints, paragraphs=frozenset(document.paragraphs))
    return constraints.nearest_counts(wanted)


def _constraints(document: Document, settings: Settings, start: Segmentation) -> Constraints:
    constraints = Constraints.of(document, start).with_lengths(document, settings)
    return replace(constraints, counts=settings.counts)
