"""How words carry over a gap. Every measure is relative to its own passage."""

from collections.abc import Iterable, Iterator

import numpy as np

from segviz.arrays import Floats
from segviz.paragraphs.features.columns import moved, standardised
from segviz.paragraphs.features.overlap import Overlap, cosines_of_words
from segviz.paragraphs.passage import Passage

_WINDOWS = ((1, 1), (2, 2), (3, 3), (6, 6), (3, 1), (1, 3))
_RECENT, _LONG_AGO = 3, 6
"""In sentences."""


def cohesion(passage: Passage, overlap: Overlap) -> Iterator[tuple[str, Floats]]:
    """Yield the measures by name, each with a value per gap."""
    yield from _windows(overlap).items()
    yield from _shared("all words", passage.words).items()
    # Function words carry person and tense, which tend to change with the paragraph.
    function = (filter(passage.stop_words.__contains__, words) for words in passage.words)
    yield from _shared("function words", function).items()
    for name, values in _of_sentences(passage, overlap).items():
        relative = standardised(values)
        yield f"{name}, after", relative
        yield f"{name}, before", moved(relative, 1)
        yield f"{name}, second after", moved(relative, -1)


def _windows(overlap: Overlap) -> dict[str, Floats]:
    measures: dict[str, Floats] = {}
    for before, after in _WINDOWS:
        cosines = np.sqrt(overlap.across(before, after))
        name = f"cohesion of {before} before with {after} after"
        measures[name] = standardised(cosines)
        if before == after and before > 1:
            dip = (moved(cosines, 1) + moved(cosines, -1)) / 2 - cosines
            dip[[min(1, len(dip) - 1), -1]] = 0
            measures[f"dip in {name}"] = 8 * dip
    return measures


def _shared(name: str, sentences: Iterable[Iterable[str]]) -> dict[str, Floats]:
    found = cosines_of_words(sentences, (1, 2, 4))
    cosines = {size: standardised(np.sqrt(values)) for size, values in found.items()}
    return {f"{name} shared, {size} a side": values for size, values in cosines.items()} | {
        f"{name} shared at the gap before": moved(cosines[1], 1),
        f"{name} shared at the gap after": moved(cosines[1], -1),
    }


def _of_sentences(passage: Passage, overlap: Overlap) -> dict[str, Floats]:
    back, ahead = overlap.back, overlap.ahead
    fresh, fading = (back == 0) | (back > _LONG_AGO), (ahead == 0) | (ahead > _LONG_AGO)
    sizes = np.diff(passage.stem_starts) + 2
    chosen = {
        "new words": fresh,
        "new words that soon return": fresh & (ahead > 0) & (ahead <= _RECENT),
        "recent words that then stop": fading & (back > 0) & (back <= _RECENT),
        "words that never return": fading,
        "words from further back": back > _RECENT,
    }
    uses = np.bincount(passage.stems)[passage.stems]
    return {name: np.sqrt(overlap.count(words) / sizes) for name, words in chosen.items()} | {
        "relative length": np.log1p(passage.lengths),
        "share of content words": sizes / (passage.lengths + 3),
        # A paragraph tends to open by naming what the whole text is about.
        "the text's key words": overlap.count(np.log(uses)) / sizes,
        "chains of repeated words": _chains(overlap, uses),
    }


def _chains(overlap: Overlap, uses: np.ndarray) -> Floats:
    """Weigh the repetitions that span the gap before each sentence: near and rare count most."""
    linked = (overlap.back > 0) & (overlap.back <= _LONG_AGO)
    distances, owners = overlap.back[linked], overlap.owners[linked]
    weights, size = 1 / distances / np.sqrt(uses[linked]), len(overlap.products) + 1
    change = np.bincount(owners - distances + 1, weights, size) - np.bincount(
        owners + 1, weights, size
    )
    return np.sqrt(np.maximum(np.cumsum(change)[:-1], 0).round(9))
