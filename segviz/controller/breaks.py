"""The paragraph breaks: the model's, under a person's cuts and joins."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from segviz.controller.protocol import Abilities
from segviz.controller.subject import Fit, Means, Places, Subject
from segviz.core import edits
from segviz.core.document import Document
from segviz.core.segmentation import Segmentation
from segviz.figures.palette import PARAGRAPH_COLOR
from segviz.figures.viewer import Level
from segviz.storage.work import ParagraphSettings, Work
from segviz.topics.result import Result, unfitted


class Request(NamedTuple):
    document: Document
    settings: ParagraphSettings


@dataclass(frozen=True)
class Substitute(Fit[Request]):
    """A fit that moves no corrected text, since another model may have made its breaks.

    The text's own model is gone, or the text was saved by a release with other bundled weights.
    """


class BreaksSubject(Subject[Request]):
    fields = ("breaks",)
    abilities = Abilities(
        "paragraph breaks", False, can_release=True, has_help=True, has_model=False
    )

    def request(self, work: Work) -> Request:
        return Request(work.document, work.paragraph_settings)

    def fit(self, work: Work, means: Means) -> Fit[Request]:
        from segviz.controller.paragraphs import analysed, default_model, model_for
        from segviz.paragraphs.truth import same_gaps

        document, settings = request = self.request(work)
        means.report("Finding paragraphs…", None)
        model = model_for(document, settings, means)
        found, candidates, _ = analysed(document, model or default_model(document), settings)
        # The model reads the text without its line breaks, which can split it differently.
        gaps = same_gaps(found.document, document)
        ends = sorted(gaps[end] for end in found.ends if end in gaps)
        margins = enumerate(candidates.margins(found.offset))
        by_gap = {gaps[gap]: float(m) for gap, m in margins if gap in gaps and np.isfinite(m)}
        kind = Substitute if model is None and settings.model == "own" else Fit
        return kind(request, unfitted(document, Segmentation.of([ends])), by_gap)

    def adopted(self, work: Work, fit: Fit[Request]) -> Work:
        """The model does not choose again around the edits, so an edit moves no other break."""
        own = work.breaks
        if own is None or isinstance(fit, Substitute) or fit.request != self.request(work):
            return work
        kept = {section.start for section in own.rows[0][1:] if section.is_kept}
        ends = {*fit.result.levels[0], *kept} - dict(own.joined).keys()
        if ends == set(own.levels[0]):
            return work
        return replace(work, breaks=edits.with_levels(own, [sorted(ends)], by="method"))

    def segmentation(self, work: Work, fit: Fit[Request] | None) -> Segmentation | None:
        if fit is None:
            return work.breaks
        # Undo can bring back the model's breaks of an earlier setting.
        return self.adopted(work, fit).breaks or fit.result.segmentation

    def result(self, work: Work, fit: Fit[Request] | None, shown: Segmentation) -> Result:
        return unfitted(work.document, shown)

    def edited(self, work: Work, fit: Fit[Request] | None, segmentation: Segmentation) -> Work:
        return replace(work, breaks=segmentation)

    def released(self, work: Work, fit: Fit[Request] | None) -> Work:
        return replace(work, breaks=None)

    def levels(self, count: int, scored: int) -> list[Level]:
        return [Level.named("paragraph", PARAGRAPH_COLOR)]

    def places(self, fit: Fit[Request], result: Result, level: int, start: int, end: int) -> Places:
        """Rank places by the margin with which the model would break there."""
        margins = fit.margins

        def ranked(low: int, high: int) -> list[int]:
            return sorted(margins.keys() & range(low + 1, high), key=lambda gap: -margins[gap])

        others = ranked(*result.segmentation.neighbours(0, start)) if start in margins else []
        nearby = [(gap, margins[gap] - margins[start]) for gap in others if gap != start]
        return next(iter(ranked(start, end)), None), nearby[:3]
