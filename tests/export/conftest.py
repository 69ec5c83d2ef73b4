from dataclasses import replace

import pytest

from segviz.core.segmentation import Segmentation
from segviz.readers import as_document
from segviz.text import tokenize
from segviz.topics import Result, Settings
from segviz.topics.trace import Trace


@pytest.fixture
def result_of():
    """Build a result with chosen boundaries, so that no test of a format depends on a model."""

    def build(sentences, levels, **document_fields):
        document = replace(as_document(sentences, "en"), **document_fields)
        durations = tuple(len(sentences) / len(ends) for ends in levels)
        return Result(
            document,
            Settings("uniform"),
            Segmentation.of(levels),
            Trace(durations, levels, tokenize(document)),
        )

    return build


@pytest.fixture
def interview(result_of):
    """Two levels, two speakers, and times that pass one hour."""
    return result_of(
        ["The hive.", "A hive?", "The honey.", "The honey!", "The market."],
        [[2, 4, 5], [4, 5]],
        times=[(3570.0, 3580.0), (3580.0, 3599.0), (3605.25, 3610), (3610, 3620), (3725.5, 3730)],
        speakers=["Host", "Guest", "Guest", "Guest", ""],
        paragraphs=[3, 5],
    )
