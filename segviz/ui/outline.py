"""The current text's outline: the fit, under whatever the visitor has made of it."""

from dataclasses import replace

from segviz.core import edits
from segviz.storage.work import Outline, Work
from segviz.topics import Result, Settings
from segviz.ui.fitting import fitted
from segviz.ui.texts import change_work, current_work


def current_result(settings: Settings) -> Result:
    """Return the outline under `settings`. If they are new, fit again around its edits."""
    work = current_work()
    outline = work.outline.present
    if outline is None:
        return fitted(work.document, settings)
    if outline.settings == settings:
        return _as_edited(work, outline)
    result = fitted(work.document, settings, outline.segmentation)
    refitted = Outline(result.segmentation, settings, outline.segmentation)
    change_work(outline=current_work().outline.then(refitted))
    return result


def _as_edited(work: Work, outline: Outline) -> Result:
    if work.opened and outline.around is None and outline.settings == work.opened.settings:
        fit = work.opened
    else:
        fit = fitted(work.document, outline.settings, outline.around)
    if fit.segmentation == outline.segmentation and fit.document is work.document:
        return fit
    # A later release may suggest another number of levels than the saved outline has.
    segmentation = edits.with_depth(outline.segmentation, fit.segmentation.depth)
    return replace(fit, document=work.document, segmentation=segmentation)
