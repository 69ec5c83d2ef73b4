"""Document -> `FeatureTable`, for each of the feature sets."""

from itertools import combinations_with_replacement

import numpy as np

from segviz.arrays import Floats, Ints
from segviz.core.document import Document
from segviz.paragraphs.features import dialogue, prose, slides, spans
from segviz.paragraphs.features.cohesion import cohesion
from segviz.paragraphs.features.columns import Columns
from segviz.paragraphs.features.overlap import find_overlap
from segviz.paragraphs.passage import Passage, split_passages
from segviz.paragraphs.table import FeatureTable

FEATURE_SETS = {
    "rich": "The slides' features, with quotation state, speakers, cohesion and opening words",
    "slides": "Only the features of the 2007 slides",
    "neutral": "The rich set without any word of a particular language",
}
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
    columns, starts, paragraphs = Columns(), [], []
    for passage in split_passages(document):
        starts.append(columns.start)
        paragraphs.append(_add_passage(columns, passage, features, kernel))
        columns.start += len(passage)
    gaps = columns.matrix(columns.start, starts)
    return FeatureTable(columns.names, gaps, np.concatenate(paragraphs), LONGEST)


def _add_passage(columns: Columns, passage: Passage, features: str, kernel: str) -> Ints:
    overlap = find_overlap(passage.stems, passage.stem_starts)
    marks = [slides.final_mark(sentence) for sentence in passage.sentences]
    measures = slides.add_slides(columns, passage, overlap, marks)
    paragraphs = spans.slides_spans(columns, passage, overlap)
    products = dict(measures)
    if features != "neutral":
        columns.bag("word after", passage.words, _BAG_LENGTH)
    if features != "slides":
        context = dialogue.contexts(passage)
        dialogue.add_quotation_state(columns, passage, context, marks)
        prose.add_layout(columns, passage, context)
        paragraphs += spans.rich_spans(columns, passage, overlap, context)
        # Shared words tell only between narrated sentences; elsewhere the quotes decide.
        narrated = np.array([kind == "narration" for kind in context])
        carried = cohesion(passage, overlap)
        measures |= {name: values * narrated for name, values in carried.items()}
        # Every pair of the many cohesion measures would swamp the table.
        products |= {name: measures[name] for name in carried if name.endswith(", after")}
        if features == "rich":
            dialogue.add_speakers(columns, passage, context, _BAG_LENGTH)
            prose.add_wording(columns, passage, context, _BAG_LENGTH)
    for name, values in measures.items():
        columns.measure(name, _MEASURE_SCALE * values)
    if kernel == "polynomial":
        _add_products(columns, products)
    return np.stack(paragraphs, axis=2, dtype=np.int32)


def _add_products(columns: Columns, measures: dict[str, Floats]) -> None:
    for first, second in combinations_with_replacement(measures, 2):
        product = _PRODUCT_SCALE * measures[first] * measures[second]
        columns.measure(f"product: {first} × {second}", product)
