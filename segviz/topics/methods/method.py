"""What every method declares and does. Nothing else tests a method's name."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container
from dataclasses import dataclass
from typing import ClassVar

from segviz.core.document import Document
from segviz.errors import InputError
from segviz.text.tokens import Tokens
from segviz.topics.scoring.model import Model
from segviz.topics.scoring.own import OwnTerm
from segviz.topics.scoring.priors import LengthPrior, log_normal_prior
from segviz.topics.search.constraints import Constraints
from segviz.topics.settings import LIMIT_NAMES, Alpha, Settings
from segviz.topics.task import Task
from segviz.topics.terms import named
from segviz.topics.trace import Step, Trace

OnStep = Callable[[Step], object]
OnShare = Callable[[str, float], None]
"""Hears what is being done, and the share of it that is."""

LENGTH_LIMITS = frozenset({"min_length", "max_length", "max_words", "min_seconds"})
LIMITS = LENGTH_LIMITS | {"counts", "keep_headings"}
"""Settings that a method must honour or refuse. It may ignore any other that it does not accept."""

LARGEST_VOCABULARY = 2500
"""The most that `guided` takes for W. Every segment pays log W for each word that it brings in,
so with a whole book's vocabulary a few huge segments and many slivers would be cheapest."""

_BYTES_PER_TOKEN = 400


class NeedsDownload(InputError):
    """The method needs a model that is not here, and nobody has agreed to fetch it."""

    def __init__(self, message: str, model: str) -> None:
        super().__init__(message)
        self.model = model


@dataclass(frozen=True)
class Method(ABC):
    """A way from a text and a request to nested topics.

    Attributes:
        label: The name to show.
        summary: One sentence on what it does.
        accepts: The settings that change its answer, besides the durations and stop words.
        default_alpha: What an alpha of None means to it.
        max_sentences: The longest text that it takes; None if only the readers limit it.
        iterative: Whether it reports steps as it goes, and gives gamma and alpha.
    """

    label: str
    summary: str
    accepts: frozenset[str] = frozenset()
    default_alpha: Alpha = None
    max_sentences: int | None = None
    iterative: ClassVar[bool] = False

    @abstractmethod
    def run(self, task: Task, constraints: Constraints, on_step: OnStep | None) -> Trace:
        """Segment the text within the constraints, which some segmentation can meet."""

    @property
    def available(self) -> bool:
        """Whether everything that it needs is installed."""
        return True

    def memory(self, task: Task) -> int:
        """Return roughly the most bytes that `run` holds at once, erring high."""
        return _BYTES_PER_TOKEN * len(task.tokens)

    def model(self, task: Task) -> Model:
        """Return the scores that explain its boundaries: by default, words and lengths alone."""
        size = self.vocabulary_size(task.tokens, task.settings)
        terms = task.settings.terms.items()
        own = {name: OwnTerm(name, score, task.document) for name, score in terms}
        return Model(task.tokens, self.prior(task.tokens, task.durations), {}, size, own=own)

    def prior(self, tokens: Tokens, durations: tuple[float, ...]) -> LengthPrior:
        return log_normal_prior(tokens, durations)

    def vocabulary_size(self, tokens: Tokens, settings: Settings) -> int | None:
        """Return the W of Equation 1, or None for the text's own."""
        # Alpha can be learned only from a proper distribution, over the whole vocabulary.
        if settings.alpha == "learn":
            return None
        return min(len(tokens.vocabulary), LARGEST_VOCABULARY)

    def check(self, settings: Settings, sentence_count: int) -> None:
        """Refuse a request that it cannot honour, before any table is made."""
        if self.max_sentences and sentence_count > self.max_sentences:
            raise InputError(
                f"The method {settings.method} takes up to {self.max_sentences:,} sentences, and "
                f"this text has {sentence_count:,}. Use the method guided, which takes whole books."
            )
        for name in sorted(LIMITS - self.accepts):
            if getattr(settings, name):
                raise InputError(
                    f"The method {settings.method} cannot honour the {LIMIT_NAMES[name]}. "
                    "Do without that setting, or use the method guided."
                )
        self.check_terms(settings)

    def check_terms(self, settings: Settings) -> None:
        if settings.terms and "terms" not in self.accepts:
            raise InputError(
                f"The method {settings.method} has no score to add the {named(settings.terms)} to. "
                "Leave out terms, or use the method guided, semantic or hierbayes."
            )

    def prepare(  # noqa: B027
        self, document: Document, settings: Settings, agreed: Container[str], on_progress: OnShare
    ) -> None:
        """Get ready for settings that came from a page, a link or a file, and are not trusted.

        Raises:
            NeedsDownload: It would have to fetch a model that is not among those `agreed`.
        """

    def check_explainable(self, task: Task) -> None:  # noqa: B027
        """Refuse if `model` would need a download."""
