"""A text scored by a model. Choosing breaks from it at any offset or length is then quick."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from segviz.arrays import Floats, Ints
from segviz.core.document import Document
from segviz.errors import InputError
from segviz.paragraphs import decoder
from segviz.paragraphs.decoder import DECISIVE, Overlong, Scores
from segviz.paragraphs.features import extract, weighted_sums
from segviz.paragraphs.features.slides import final_mark
from segviz.paragraphs.model import TRAINED_LANGUAGES, Model, default_model
from segviz.paragraphs.passage import given_gaps, words_of
from segviz.paragraphs.table import FeatureTable
from segviz.text import LANGUAGES

LARGEST_OFFSET = 100.0

_UNPUNCTUATED_WORDS = 90
_HALVINGS = 24
_LARGEST_SENTENCE = 3.0
"""In mean paragraphs. A longer one cannot be helped, and pays no more."""


@dataclass(frozen=True, eq=False, repr=False)
class Scored:
    """Every possible break of a document, with its score.

    Attributes:
        scores: Weights times features, with the `forced` gaps made certain.
        forced: The gaps at headings, blocks, changes of speaker and the caller's own ends.
        per_sentence: Each gap is judged alone, so that paragraphs have no scores or limits.
        characters: How many each sentence has, spaces aside.
        length_penalty: The model's.
        usual_length: The mean length to aim for if none is asked; None leaves it to the model.
        notes: What the reader of the result should know.
    """

    document: Document
    scores: Scores
    forced: frozenset[int]
    per_sentence: bool
    characters: Ints
    length_penalty: float
    usual_length: float | None
    notes: tuple[str, ...]

    def ends(self, offset: float) -> list[int]:
        """Return the best paragraphs when every break earns `offset`."""
        scores = self.scores.shifted(offset)
        if self.per_sentence:
            return [*np.flatnonzero(scores.gaps > 0).tolist(), len(scores.gaps)]
        return decoder.decode(scores).ends

    def ends_with(self, offset: float, gap: int, is_break: bool) -> list[int]:
        """Return the best paragraphs that do, or do not, break at a gap that is free."""
        push = np.zeros(len(self.scores.gaps))
        push[gap] = DECISIVE / 2 if is_break else -DECISIVE / 2
        return decoder.decode(self.scores.shifted(offset).shifted(push)).ends

    def is_free(self, gap: int) -> bool:
        """Return whether this is a gap that the model decides."""
        return 0 < gap < len(self.scores.gaps) and gap not in self.forced

    def margins(self, offset: float) -> Floats:
        """Return by how much a break wins or loses at each gap; infinite if it is forced."""
        scores = self.scores.shifted(offset)
        margins = scores.gaps if self.per_sentence else decoder.margins(scores)
        margins[[0, *self.forced]] = np.inf
        return margins

    def aiming_at(self, mean_length: float) -> Self:
        """Make paragraphs far over this mean pay, and lift a limit that would stand in its way."""
        count = len(self.scores.gaps)
        longest = max(self.scores.longest, int(min(2 * mean_length, count)))
        # Size is in characters, as the eye sees it: narration has longer sentences than dialogue.
        sizes = self.characters / self.characters.mean() / mean_length
        passed = np.append(0, np.cumsum(np.minimum(sizes, _LARGEST_SENTENCE)))
        overlong = Overlong(passed, self.length_penalty) if self.length_penalty else None
        return replace(self, scores=replace(self.scores, longest=longest, overlong=overlong))

    def offset_for(self, mean_length: float) -> float:
        """Search for the offset that gives this mean. The count never falls as the offset rises."""
        wanted = max(round(len(self.scores.gaps) / mean_length), len(self.forced) + 1)
        low, high, offset = -LARGEST_OFFSET, LARGEST_OFFSET, 0.0
        tried = {}
        for _ in range(_HALVINGS):
            tried[offset] = count = len(self.ends(offset))
            if count == wanted:
                break
            low, high = (offset, high) if count < wanted else (low, offset)
            offset = (low + high) / 2
        return min(tried, key=lambda offset: (abs(tried[offset] - wanted), abs(offset)))


@dataclass(frozen=True, eq=False, repr=False)
class Candidates(Scored):
    """Scores that can be explained: `table` has the features, and `weights` is in its order."""

    table: FeatureTable
    weights: Floats


def score(
    document: Document, model: Model | None = None, forced_ends: Iterable[int] = ()
) -> Scored:
    """Score a document with `model`, or else with the bundled one that suits it."""
    forced, model = _forced(document, forced_ends), model or default_model(document)
    sums = weighted_sums(document, model.weights, model.features, model.kernel)
    return _scored(document, model, forced, sums)


def weigh(
    document: Document, model: Model | None = None, forced_ends: Iterable[int] = ()
) -> Candidates:
    """Do as `score` does, and keep the features too."""
    forced, model = _forced(document, forced_ends), model or default_model(document)
    table = extract(document, model.features, model.kernel)
    weights = table.weights_from(model.weights)
    scored = _scored(document, model, forced, table.scores(weights))
    return Candidates(**vars(scored), table=table, weights=weights)


def _scored(document: Document, model: Model, forced: frozenset[int], sums: Scores) -> Scored:
    count, notes, usual_length = len(document.sentences), [], None
    language = LANGUAGES.get(document.language, document.language)
    if _is_unpunctuated(document):
        usual_length = max(_UNPUNCTUATED_WORDS * count / max(len(words_of(document.text)), 1), 1)
        notes.append("The text has little punctuation, so the breaks are rough guesses.")
    if (
        model.features == "neutral"
        and not model.language
        and document.language not in TRAINED_LANGUAGES
    ):
        notes.append(f"No model is trained on {language}, so a language-neutral fallback is used.")
    elif model.language and model.language != document.language:
        trained_on = LANGUAGES.get(model.language, model.language)
        notes.append(f"The model was trained on {trained_on}, but this text is in {language}.")
    certain = np.zeros(count)
    certain[list(forced)] = DECISIVE
    # `score` and `weigh` add in different orders, and must settle ties alike.
    scores = replace(sums, gaps=sums.gaps.round(10)).shifted(certain)
    per_sentence = model.structure == "per-sentence"
    sizes = [sum(map(len, document.text[a:b].split())) for a, b in document.sentences]
    return Scored(
        document,
        scores,
        forced,
        per_sentence,
        np.array(sizes),
        model.length_penalty,
        usual_length,
        tuple(notes),
    )


def _forced(document: Document, forced_ends: Iterable[int]) -> frozenset[int]:
    count = len(document.sentences)
    return frozenset({*checked_ends(forced_ends, count)} - {count} | given_gaps(document))


def _is_unpunctuated(document: Document) -> bool:
    block_ends = {block.end for block in document.blocks}
    spans = (span for span in document.sentences[:-1] if span[1] not in block_ends)
    marks = [final_mark(document.text[start:end]) for start, end in spans]
    return 2 * marks.count("none") > len(marks)


def checked_ends(forced_ends: Iterable[int], count: int) -> list[int]:
    ends = list(forced_ends) if isinstance(forced_ends, Iterable) else [None]
    valid = [int(end) for end in ends if isinstance(end, int | np.integer) and 0 < end <= count]
    if len(valid) < len(ends):
        raise InputError(f"forced_ends must be a list of sentence ends from 1 to {count}.")
    return valid
