from dataclasses import replace

import numpy as np

import segviz
from segviz.readers import as_document
from segviz.text import tokenize
from segviz.topics.scoring.cues.dense import dense_features
from segviz.topics.scoring.cues.wording import Words, spell, templates, weight_table

VOCABULARY = ["now", "so", "let", "it"]


def test_word_features_worked_by_hand():
    words = Words.of(as_document(["Rain fell on it.", "So now, let's go.", "Now rest."], "en"))
    found = {
        template.name: sorted(
            (int(gap), spell(code, VOCABULARY))
            for gap, code in zip(template.gaps, template.codes, strict=True)
        )
        for template in templates(words, VOCABULARY)
    }
    assert found["opens with"] == [(1, "so"), (2, "now")]
    assert found["opens with the pair"] == [(1, "so now")]
    assert found["sentence before ends with"] == [(1, "it")]
    assert found["next sentence opens with"] == [(0, "so"), (1, "now")]
    assert found["sentence before has"] == [(1, "it"), (2, "let"), (2, "now"), (2, "so")]


def test_weights_by_spelling_land_on_their_codes():
    weights = {"now": 1.0, "now so": 2.0, "it it": 3.0}
    table = weight_table(weights, VOCABULARY)
    assert {spell(code, VOCABULARY): table[code] for code in np.flatnonzero(table)} == weights


def test_repeated_words_dip_at_a_change_of_subject():
    document = as_document(["Roses bloom."] * 5 + ["Ships sail."] * 5, "en")
    features = dict(dense_features(document, tokenize(document), Words.of(document)))
    assert features["words repeated across the gap: 2"][1:].argmin() + 1 == 5
    assert features["new words that soon recur: this"][1:].argmax() + 1 == 5


def test_a_pause_or_a_new_speaker_decides_where_the_words_do_not():
    plain = as_document(["The river runs past the mill."] * 40, "en")
    (usual, _), *_ = segviz.segment(plain, [20]).levels
    gap = usual + 2
    times = [(i + 6.0 * (i >= gap), i + 0.9 + 6.0 * (i >= gap)) for i in range(40)]
    speakers = ["A"] * gap + ["B"] * (40 - gap)
    for document in (replace(plain, times=times), replace(plain, speakers=speakers)):
        assert segviz.segment(document, [20]).levels == [[gap, 40]]
        assert segviz.segment(document, [20], cues=False).levels != [[gap, 40]]
