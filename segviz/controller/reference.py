"""The reference that Compare scores against. No model has a say in it."""

from dataclasses import replace

from segviz.controller.protocol import Abilities
from segviz.controller.subject import Fit, Means, Subject
from segviz.core.document import Document
from segviz.core.reference import reference_of
from segviz.core.segmentation import Segmentation
from segviz.core.wording import level_name
from segviz.figures import palette
from segviz.figures.viewer import Level
from segviz.storage.work import Work
from segviz.topics.result import Result, unfitted


class ReferenceSubject(Subject[Document]):
    fields = ("reference",)
    abilities = Abilities("the reference", True, can_release=False, has_help=False, has_model=False)

    def request(self, work: Work) -> Document:
        return work.original

    def fit(self, work: Work, means: Means) -> Fit[Document]:
        return Fit(work.original, unfitted(work.original, reference_of(work.original)))

    def segmentation(self, work: Work, fit: Fit[Document] | None) -> Segmentation:
        return work.reference or (fit.result.segmentation if fit else reference_of(work.original))

    def result(self, work: Work, fit: Fit[Document] | None, shown: Segmentation) -> Result:
        return unfitted(work.original, shown)

    def edited(self, work: Work, fit: Fit[Document] | None, segmentation: Segmentation) -> Work:
        return replace(work, reference=segmentation)

    def levels(self, count: int, scored: int) -> list[Level]:
        """Name the levels as Compare's tracks do. Only the coarsest `scored` are drawn there."""
        scored = min(scored, count)
        unscored = [
            Level(f"level {depth} section", f"Level {depth}", palette.NEUTRAL)
            for depth in range(count, scored, -1)
        ]
        return unscored + [
            Level.named(level_name(level, scored), palette.level_color(level, scored))
            for level in range(scored)
        ]
