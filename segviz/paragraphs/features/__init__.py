"""Document -> `FeatureTable`, for each of the feature sets."""

from collections.abc import Mapping
from itertools import combinations_with_replacement

import numpy as np

from segviz.arrays import Bools, Floats
from segviz.core.document import Document
from segviz.paragraphs.decoder import Scores
from segviz.paragraphs.features import dialogue, prose, slides, spans, spoken, written
from segviz.paragraphs.features.cohesion import cohesion
from segviz.paragraphs.features.collectors import Scorer, Tabulator
from segviz.paragraphs.features.columns import Columns
from segviz.paragraphs.features.overlap import find_overlap
from segviz.paragraphs.passage import Passage, section_ends, split_passages
from segviz.paragraphs.table import FeatureTable

FEATURE_SETS = {
    "rich": "The slides' features, with quotation state, speakers, cohesion, opening words and "
    "the reading of networks trained on English and German prose",
    "slides": "Only the features of the 2007 slides",
    "neutral": "The rich set without the networks, or any word of a particular language",
}
SPOKEN = "spoken"
"""The bundled speech model's features. They are learned, so training does not offer them."""
KERNELS = ("linear", "polynomial")

LONGEST = 60
"""M: the most sentences in a paragraph, unless a longer mean is asked for."""

# All weights share one penalty, so a feature's scale is how readily it is trusted.
_BAG_LENGTH = 1.1
_MEASURE_SCALE = 0.3
_PRODUCT_SCALE = 0.05


def extract(document: Document, features: str = "rich", kernel: str = "linear") -> FeatureTable:
    """Return the features of every possible break and paragraph.

    The polynomial kernel is an explicit map of degree two over the slides' real-valued features
    and the cohesion measures of the sentence after the gap.
    """
    columns = Tabulator(_choices(document))
    _describe(columns, document, features, kernel)
    return columns.table(LONGEST)


def weighted_sums(
    document: Document, weights: Mapping[str, float], features: str, kernel: str
) -> Scores:
    """Return the scores of `extract`'s table without making it, in a fraction of the memory."""
    columns = Scorer(_choices(document), weights)
    _describe(columns, document, features, kernel)
    return columns.scores(LONGEST)


def _choices(document: Document) -> Bools:
    return ~np.isin(np.arange(len(document.sentences)), [0, *section_ends(document)])


def _describe(columns: Columns, document: Document, features: str, kernel: str) -> None:
    for passage in split_passages(document):
        if features == SPOKEN:
            spoken.add_speech(columns, passage)
        else:
            _add_passage(columns, passage, features, kernel)
        columns.start += len(passage)


def _add_passage(columns: Columns, passage: Passage, features: str, kernel: str) -> None:
    overlap = find_overlap(passage.stems, passage.stem_starts)
    marks = [slides.final_mark(sentence) for sentence in passage.sentences]
    context = dialogue.contexts(passage)
    measures = slides.add_slides(columns, passage, overlap, marks)
    # Paragraphs come before the many words, so that their features' numbers fit in two bytes.
    spans.add_slides_spans(columns, passage, overlap)
    if features != "slides":
        spans.add_rich_spans(columns, passage, overlap, context)
    if features != "neutral":
        columns.bag("word after", passage.words, _BAG_LENGTH)
    if features != "slides":
        dialogue.add_quotation_state(columns, passage, context, marks)
        prose.add_layout(columns, passage, context)
    if features == "rich":
        dialogue.add_dashes(columns, passage, context)
        dialogue.add_speakers(columns, passage, context, _BAG_LENGTH)
        prose.add_wording(columns, passage, context, _BAG_LENGTH)
    for name, values in measures.items():
        columns.measure(name, _MEASURE_SCALE * values)
    if features != "slides":
        # Shared words tell only between narrated sentences; elsewhere the quotes decide.
        narrated = np.array([kind == "narration" for kind in context])
        cohesive = dict(cohesion(passage, overlap))
        if features == "rich" and passage.language in written.LANGUAGES:
            written.add_reading(columns, passage, context, cohesive.values())
        for name, values in cohesive.items():
            columns.measure(name, _MEASURE_SCALE * (values * narrated))
            # Every pair of the many cohesion measures would swamp the table.
            if name.endswith(", after"):
                measures[name] = values * narrated
    if kernel == "polynomial":
        _add_products(columns, measures)


def _add_products(columns: Columns, measures: dict[str, Floats]) -> None:
    for first, second in combinations_with_replacement(measures, 2):
        product = _PRODUCT_SCALE * measures[first] * measures[second]
        columns.measure(f"product: {first} × {second}", product)
