"""The reference that Compare scores against. No model has a say in it."""

from dataclasses import replace

from segviz.controller.protocol import Abilities
from segviz.controller.subject import Fit, Means, Subject
from segviz.core.document import Document
from segviz.core.reference import reference_of
from segviz.core.segmentation import Segmentation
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
        # Slow to import, and Explore does without it.
        from segviz.figures.compare_marks import depth_color, depth_name

        scored, levels = min(scored, count), []
        for depth in range(count, 0, -1):
            name, color = depth_name(depth, scored), depth_color(depth, scored)
            is_scored = depth <= scored
            levels.append(
                Level.named(name, color) if is_scored else Level(name, f"Level {depth}", color)
            )
        return levels
