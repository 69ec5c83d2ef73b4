"""What a method is given: a text and a request, made definite."""

from dataclasses import dataclass, field

from segviz.core.document import Document
from segviz.core.levels import Levels
from segviz.text.tokens import Tokens
from segviz.topics.scoring.learned import Learned, shipped
from segviz.topics.search.counts import target_count
from segviz.topics.settings import Settings


@dataclass(frozen=True, eq=False)
class Task:
    """A text to segment.

    Attributes:
        durations: The given ones, or those that the counts, the headings or the text suggest.
        learned: The trained parts. Cross-validation swaps in some that have not seen the text.
        first_levels: Where an ascent starts, in place of the settings' start.
    """

    document: Document
    settings: Settings
    durations: tuple[float, ...]
    tokens: Tokens
    learned: Learned = field(default_factory=shipped)
    first_levels: Levels | None = None

    @property
    def targets(self) -> list[int]:
        """How many segments the durations make at each level."""
        return [target_count(self.tokens.sentence_count, each) for each in self.durations]
