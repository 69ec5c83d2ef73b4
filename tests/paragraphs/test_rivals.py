from itertools import product

import numpy as np
import pytest

from benchmarks import paragraph_rules
from segviz.paragraphs import rivals
from segviz.paragraphs.decoder import decode
from segviz.paragraphs.examples import label
from segviz.paragraphs.table import FeatureTable
from segviz.readers import as_document, read_text


@pytest.mark.parametrize("name", rivals.CLASSIFIERS)
def test_each_classifier_learns_a_plain_cue(cued_text, name, monkeypatch):
    pytest.importorskip("sklearn")
    monkeypatch.setitem(rivals.CLASSIFIERS, "stumps", (10,))
    texts = [label(read_text(cued_text(seed), "en")) for seed in range(4)]
    classifier = rivals.train_classifier(name, [[text] for text in texts[:3]])
    unseen = texts[3].sections[0]
    assert len(set(classifier.ends(unseen.table)) ^ set(unseen.ends)) <= 2
    if name != "stumps":
        weights = unseen.table.weights_from(classifier.named_weights())
        assert (unseen.table.gaps @ weights)[1:] == pytest.approx(
            classifier.scores(unseen.table)[1:]
        )


@pytest.mark.parametrize("seed", range(10))
def test_the_chain_table_decodes_like_a_first_order_chain(seed):
    random = np.random.default_rng(seed)
    evidence, pairs = random.normal(size=8), random.normal(size=(2, 2))

    def chain_score(inner):
        labels = np.array([1, *inner, 1])
        return evidence[1:] @ inner + pairs[labels[:-1], labels[1:]].sum()

    best = max(product((0, 1), repeat=7), key=chain_score)
    table = rivals.as_chain(FeatureTable.from_columns({"evidence": evidence}))
    weights = [1, pairs[1, 1] - pairs[0, 0], pairs[1, 0] + pairs[0, 1] - 2 * pairs[0, 0]]
    assert decode(table.scores(np.array(weights))).ends == [*np.flatnonzero(best) + 1, 8]


def test_the_plain_rules():
    sentences = ["It rained.", "We ran.", '"Stop," he said.', '"Wait.', 'Listen."', "We did."]
    assert paragraph_rules.quotation_rule(as_document(sentences, "en")) == [2, 5, 6]
    assert paragraph_rules.every_sentence(as_document(sentences, "en")) == [1, 2, 3, 4, 5, 6]
