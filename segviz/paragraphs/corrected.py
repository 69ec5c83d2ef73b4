"""A person's paragraphs beside the model's, although the model splits sentences its own way."""

from dataclasses import dataclass

from segviz.paragraphs.finding import Paragraphs
from segviz.paragraphs.truth import hide_breaks, same_gaps


@dataclass(frozen=True)
class Corrected:
    """The paragraphs as a person left them.

    Attributes:
        paragraphs: In the model's sentences, which are split further wherever the person cut one.
        gaps: For each of the model's gaps, its number in `paragraphs`.
        cuts: The gaps of `paragraphs` that have a break where the model has none.
        joins: Those that lack one of the model's.
    """

    paragraphs: Paragraphs
    gaps: dict[int, int]
    cuts: frozenset[int]
    joins: frozenset[int]

    @classmethod
    def of(cls, found: Paragraphs, own: Paragraphs) -> "Corrected":
        """Compare the model's `found` with `own`, which is in the document's own sentences."""
        document = found.document
        known = same_gaps(own.document, document)
        if not known.keys() >= set(own.ends):
            document = hide_breaks(own.document, keep_blocks=True, keep=own.ends).document
            known = same_gaps(own.document, document)
        gaps = {0: 0, **same_gaps(found.document, document)}
        ends, models = {known[end] for end in own.ends}, {gaps[end] for end in found.ends}
        cuts, joins = frozenset(ends - models), frozenset(models - ends)
        return cls(Paragraphs(document, sorted(ends)), gaps, cuts, joins)
