"""The topic outline: the fit, under whatever the person has made of it."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from segviz.controller.protocol import Abilities
from segviz.controller.subject import Fit, Means, Places, Subject
from segviz.core import cache, edits
from segviz.core.document import Document
from segviz.core.reference import reference_of
from segviz.core.segmentation import Segmentation
from segviz.figures.viewer import Level, topic_levels
from segviz.storage.work import Outline, Work
from segviz.topics import Result, Settings, Step, fit
from segviz.topics.explanation.places import best_split, nearby_places
from segviz.topics.fitting import reachable_counts, starting_point
from segviz.topics.methods import method_named
from segviz.topics.result import unfitted


class Request(NamedTuple):
    """`kept` is the segmentation whose edits the fit must keep."""

    document: Document
    settings: Settings
    kept: Segmentation | None = None


def fitted(request: Request, means: Means) -> Result:
    """Return a fit, from the cache if it is there."""
    document, settings, kept = request
    steps: list[Step] = []

    def on_step(step: Step) -> None:
        steps.append(step)
        # Nobody knows how many steps there will be, so the bar slows as it fills.
        means.report("Finding topics…", len(steps) / (len(steps) + 4))

    def compute() -> Result:
        means.report("Finding topics…", None)
        method_named(settings.method).prepare(document, settings, means.agreed, means.report)
        return fit(document, settings, on_step, keeping=kept)

    headings = reference_of(document) if settings.keep_headings else None
    result = cache.cached(("fit", document.digest, settings, kept, headings), compute)
    # The same text may have come under another name, or with another reference.
    return result if result.document is document else replace(result, document=document)


def settings_in_force(work: Work) -> Settings:
    """An exact number of sections follows the person's cuts and joins."""
    outline, settings = work.outline, work.settings
    if outline and settings.counts and not _needs_refit(work):
        return replace(settings, counts=tuple(map(len, outline.segmentation.rows)))
    return settings


def is_waiting(work: Work, is_fitted: bool) -> bool:
    """Return whether the outline has yet to get a fit that the person asked for."""
    return work.outline is not None and _needs_refit(work) and not is_fitted


def with_settings(work: Work, settings: Settings) -> Work:
    """Change the settings to some that were derived from `settings_in_force`."""
    if settings == settings_in_force(work):
        return work
    after = replace(work, settings=settings)
    if (outline := work.outline) and settings != settings_in_force(after):
        # Back to the count from before the edits, which only a new fit can give.
        return replace(after, outline=replace(outline, kept=outline.segmentation))
    return after


def with_outline(work: Work, segmentation: Segmentation) -> Work:
    """Replace the outline, and ask for lengths under which a fit adds nothing to it."""
    durations = tuple(round(segmentation.length / len(row), 2) for row in segmentation.rows)
    settings = replace(work.settings, durations=durations, counts=None, keep_headings=False)
    return replace(work, settings=settings, outline=Outline(segmentation, settings))


def with_room_for_edits(work: Work, settings: Settings) -> Settings:
    """Fit the exact counts of a new number of levels to what must be kept, so none is refused."""
    if not settings.counts:
        return settings
    kept = _last_edited(work.document, work.outline) if work.outline else None
    reachable = partial(reachable_counts, work.document, settings, keeping=kept)
    wanted, now = settings.counts, settings_in_force(work).counts
    # A count that the edits had forced up was nobody's choice, and goes back with the levels.
    if kept and now and kept.level_count == len(wanted) and now == reachable([1] * len(now)):
        wanted = tuple(map(len, kept.rows))
    return replace(settings, counts=reachable(wanted))


class OutlineSubject(Subject[Request]):
    fields = ("settings", "outline")
    abilities = Abilities("the outline", True, can_release=True, has_help=True, has_model=True)

    def request(self, work: Work) -> Request:
        document, outline = work.document, work.outline
        if outline is None:
            return Request(document, work.settings)
        kept = _last_edited(document, outline) if _needs_refit(work) else outline.kept
        return Request(document, work.settings, kept)

    def fit(self, work: Work, means: Means) -> Fit[Request]:
        request = self.request(work)
        if work.opened and (request.settings, request.kept) == (work.opened.settings, None):
            return Fit(request, replace(work.opened, document=work.document))
        return Fit(request, fitted(request, means))

    def adopted(self, work: Work, fit: Fit[Request]) -> Work:
        """A fit for settings that a drag has since passed is taken too, so the picture follows."""
        outline, found = work.outline, fit.result.segmentation
        if outline is None or fit.request.kept != self.request(work).kept:
            return work
        if _needs_refit(work):
            outline = Outline(found, fit.request.settings, fit.request.kept)
        elif fit.request.settings == outline.settings:
            # A later release may suggest another number of levels than the saved outline has.
            suited = edits.with_level_count(outline.segmentation, found.level_count)
            outline = replace(outline, segmentation=suited)
        return work if outline == work.outline else replace(work, outline=outline)

    def segmentation(self, work: Work, fit: Fit[Request] | None) -> Segmentation | None:
        if work.outline:
            return work.outline.segmentation
        # After an undo, the last fit may still hold edits that the text no longer has.
        return fit.result.segmentation if fit and fit.request.kept is None else None

    def result(self, work: Work, fit: Fit[Request] | None, shown: Segmentation) -> Result:
        suits = fit and fit.result.segmentation.level_count == shown.level_count
        result = fit.result if fit and suits else unfitted(work.document, shown)
        return replace(result, document=work.document, segmentation=shown, suggested=work.suggested)

    def edited(self, work: Work, fit: Fit[Request] | None, segmentation: Segmentation) -> Work:
        if outline := work.outline:
            is_fitted = fit and fit.request == self.request(work)
            is_released = outline.kept == outline.segmentation and not is_fitted
            kept = segmentation if is_released else outline.kept
            return replace(work, outline=Outline(segmentation, outline.settings, kept))
        if fit and fit.request.kept is None:
            return replace(work, outline=Outline(segmentation, fit.request.settings))
        return replace(work, outline=Outline(segmentation, work.settings, kept=segmentation))

    def released(self, work: Work, fit: Fit[Request] | None) -> Work:
        if work.outline is None:
            return work
        released = edits.release(work.outline.segmentation)
        return replace(work, outline=Outline(released, work.outline.settings, kept=released))

    def levels(self, count: int, scored: int) -> list[Level]:
        return topic_levels(count)

    def places(self, fit: Fit[Request], result: Result, level: int, start: int, end: int) -> Places:
        return best_split(result, level, start, end), nearby_places(result, start) if start else []


def _needs_refit(work: Work) -> bool:
    """An outline that is its own `kept` has yet to be fitted, as after a release."""
    outline = work.outline
    assert outline
    return outline.settings != work.settings or outline.kept == outline.segmentation


def _last_edited(document: Document, outline: Outline) -> Segmentation:
    """Skip the refits since the last edit, so that fewer levels and then more lose nothing."""
    before, now = outline.kept, outline.segmentation
    start = starting_point(document, outline.settings, now.level_count, before)
    return before if before and start.edits == now.edits else now
