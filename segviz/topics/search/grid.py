"""Where a level may cut, and the shape of its score table."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from segviz.arrays import Floats, Ints
from segviz.core.document import Document


@dataclass(frozen=True, eq=False)
class Grid:
    """The segments that one level may use.

    A segment runs from one of `points` to a later one, at most `band` points on. A table on
    this grid has shape (blocks, band), and `table[i, k]` scores sentences `points[i]` to
    `points[i + k + 1] - 1`: the paper's B[u, v] with u = points[i], v = points[i + k + 1].
    Cells that reach past the last point mean nothing and are never read.
    Exact search is the grid with every sentence as a point and the full band.
    """

    points: Ints
    band: int

    @classmethod
    def of(cls, points: Sequence[int] | Ints, band: int | None = None) -> "Grid":
        """Make a grid from increasing sentence positions. The default band is the full one."""
        blocks = len(points) - 1
        return cls(np.asarray(points, dtype=np.int64), min(band or blocks, blocks))

    @classmethod
    def full(cls, sentence_count: int) -> "Grid":
        """Allow every segment of a text."""
        return cls.of(np.arange(sentence_count + 1))

    @classmethod
    def along(cls, ends: Sequence[int]) -> "Grid":
        """Allow only the segments of one segmentation, so that a table's sum is its score."""
        return cls.of([0, *ends], band=1)

    @property
    def blocks(self) -> int:
        """The number of stretches between neighbouring points."""
        return len(self.points) - 1

    def zeros(self) -> Floats:
        return np.zeros((self.blocks, self.band))


def cut_points(document: Document, duration: float, at_paragraphs: bool | None) -> Ints:
    """Return the sentence positions at which a topic may end, with 0 in front.

    Unasked, these are the paragraph breaks if the average sentence's paragraph is no longer than
    `duration`. Counting the breaks would not do: a few title lines can precede a wall of text.
    """
    sentence_count = len(document.sentences)
    if document.paragraphs:
        breaks = np.array([0, *document.paragraphs])
        are_enough = (np.diff(breaks) ** 2).sum() <= duration * sentence_count
        if at_paragraphs or (at_paragraphs is None and are_enough):
            return breaks
    return np.arange(sentence_count + 1)
