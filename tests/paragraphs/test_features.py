from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import entropy

from segviz import samples
from segviz.paragraphs import passage
from segviz.paragraphs.decoder import decode
from segviz.paragraphs.features import FEATURE_SETS, KERNELS, extract, weighted_sums
from segviz.paragraphs.features.overlap import WIDTH, find_overlap
from segviz.paragraphs.quotes import find_speech
from segviz.readers import as_document
from segviz.text import tokenize


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("features", FEATURE_SETS)
def test_the_decoders_score_is_weights_times_features(features, kernel):
    table = extract(samples.load("story"), features, kernel)
    weights = np.random.default_rng(0).normal(size=len(table.names))
    found = decode(table.scores(weights))
    assert len(set(table.names)) == len(table.names)
    assert found.score == pytest.approx(weights @ table.joint(found.ends))


@pytest.mark.parametrize("features", FEATURE_SETS)
def test_sums_made_without_a_table_equal_the_tables(features):
    document = samples.load("story")
    table = extract(document, features, "polynomial")
    weights = np.random.default_rng(0).normal(size=len(table.names))
    named = dict(zip(table.names, weights, strict=True))
    sums, expected = weighted_sums(document, named, features, "polynomial"), table.scores(weights)
    np.testing.assert_allclose(sums.gaps, expected.gaps, atol=1e-9)
    np.testing.assert_allclose(sums.spans, expected.spans, atol=1e-9)


def test_stems_found_in_blocks_equal_those_of_the_whole_text(monkeypatch):
    document = as_document(samples.load("story").sentence_texts())
    monkeypatch.setattr(passage, "_BLOCK", 7)
    (found,), tokens = passage.split_passages(document), tokenize(document)
    assert np.array_equal(found.stems, tokens.words)
    assert np.array_equal(found.stem_starts, tokens.sentence_starts)


def test_a_part_keeps_its_features_by_name():
    table = extract(as_document(samples.load("story").sentence_texts()[:30]))
    part = table.part(0, 12)

    def named(table, ends):
        return Counter(dict(zip(table.names, table.joint(ends).round(9), strict=True)))

    added, expected = named(part, [3, 12]), named(table, [3, 12, 30])
    added.subtract(named(part, [12]))
    expected.subtract(named(table, [12, 30]))
    assert {k: round(v, 6) for k, v in added.items() if v} == {
        k: round(v, 6) for k, v in expected.items() if v
    }


def test_features_see_no_whitespace():
    sentences = samples.load("story").sentence_texts()[:40]
    plain = extract(as_document(sentences, "en"))
    spaced = as_document([sentence.replace(" ", " \n ") for sentence in sentences], "en")
    spaced = extract(replace(spaced, paragraphs=[7, 40]))
    assert spaced.names == plain.names
    assert (spaced.gaps != plain.gaps).nnz == 0
    assert np.array_equal(spaced.spans, plain.spans)


def test_the_neutral_set_names_no_word():
    document = as_document("The zebra ran. “Zebra!” said the zebra. It hid.", "en")
    assert any("zebra" in name for name in extract(document).names)
    assert not any("zebra" in name for name in extract(document, "neutral").names)


def test_overlap_equals_a_direct_computation():
    random = np.random.default_rng(0)
    sentences = [random.integers(0, 12, random.integers(0, 6)) for _ in range(40)]
    stems = np.concatenate(sentences)
    overlap = find_overlap(stems, np.cumsum([0, *map(len, sentences)]))
    counts = np.array([np.bincount(words, minlength=12) for words in sentences])
    vectors = counts * np.log(50 / (counts.sum(axis=0) + 1) + 1)
    across = overlap.across(3, 2)
    for first in range(1, 40):
        for last in range(first, min(40, first + WIDTH)):
            bag = counts[first : last + 1].sum(axis=0)
            expected = entropy(bag) if bag.any() else 0
            assert overlap.entropies[first, last - first] == pytest.approx(expected, abs=1e-9)
            product = vectors[first] @ vectors[last]
            assert overlap.products[first, last - first] == pytest.approx(product)
        left, right = vectors[max(0, first - 3) : first].sum(0), vectors[first : first + 2].sum(0)
        norms = np.linalg.norm(left) * np.linalg.norm(right)
        assert across[first] == pytest.approx(left @ right / norms if norms else 0)
    for stem, owner, back, ahead in zip(
        stems, overlap.owners, overlap.back, overlap.ahead, strict=True
    ):
        distances = np.flatnonzero(counts[:, stem]) - owner
        assert back == min(-distances[distances < 0], default=0)
        assert ahead == min(distances[distances > 0], default=0)


@pytest.mark.parametrize("marks", ['""', "“”", "''", "‘’", "»«", "«»", "„“", ("« ", " »"), "「」"])
def test_every_convention_gives_the_same_shapes(marks):
    sentences = [
        "<Come in,> she said, <it's cold.",
        "The boys' room is warm.>",
        "He didn't.",
        "<No!>",
    ]
    written = [text.replace("<", marks[0]).replace(">", marks[1]) for text in sentences]
    assert [s.shape for s in find_speech(written)] == ["“S” N “S", "S”", "N", "“S”"]


def test_a_dash_opens_a_turn():
    sentences = ["— Hola.", "Pasa.", "— Gracias.", "Entró.", "Llovía.", "Era tarde.", "Calló."]
    assert [s.shape for s in find_speech(sentences)][:4] == ["“S", "S”", "“S”", "N"]


@pytest.mark.parametrize("ending", ["It ended.", 'Then he said "no" to it.'])
def test_a_quotation_that_never_closes_ends_with_its_sentence(ending):
    speech = find_speech(['They said, "Oh dear.', "It rained.", "We left.", ending])
    assert [sentence.shape for sentence in speech[:3]] == ["N “S", "N", "N"]
