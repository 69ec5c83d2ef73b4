from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from scipy import sparse

import segviz
from segviz import samples
from segviz.readers import as_document
from segviz.text import tokenize
from segviz.topics.explanation.evidence import model_of
from segviz.topics.scoring import word_vectors
from segviz.topics.scoring.cues import score, signals, speech
from segviz.topics.scoring.cues.network import DILATIONS, REACH, Network, head_mix
from segviz.topics.scoring.cues.readings import READINGS, reading
from segviz.topics.scoring.cues.words import Words, describe, distinct_pairs, wording

VOCABULARY = ["now", "so", "let", "it"]


def said(sentences, language):
    found = wording(Words.of(as_document(sentences, language)), VOCABULARY, language)
    pairs = zip(found.sentences.tolist(), found.features.tolist(), strict=True)
    return {(at, describe(feature, VOCABULARY, language)) for at, feature in pairs}


def test_word_features_worked_by_hand():
    assert said(["Rain fell on it.", "So now, let's go."], "en") == {
        (0, "has “it”"),
        (0, "ends with “it”"),
        (1, "opens with “so”"),
        *((1, f"has “{word}”") for word in ("so", "now", "let")),
    }
    assert (0, "opens with a word for “now”") in said(["Jetzt kommt Regen."], "de")
    assert said(["So now it rains."], "fi") == set()


@pytest.mark.parametrize("reach", [1, 3, 20])
def test_window_cosines_equal_the_cosines_of_summed_rows(reach):
    rng = np.random.default_rng(0)
    rows = rng.random((12, 9)) * (rng.random((12, 9)) < 0.25)
    rows[4] = 0
    table = sparse.csr_array(rows)
    found = signals.window_cosines(table.indptr, table.indices, table.data, 9, reach)
    for gap in range(12):
        before, after = rows[max(0, gap - reach) : gap].sum(0), rows[gap : gap + reach].sum(0)
        cosine = before @ after / (np.linalg.norm(before) * np.linalg.norm(after) or 1)
        assert found[gap] == pytest.approx(cosine, abs=1e-9)


@pytest.fixture(scope="module")
def tiny():
    rng = np.random.default_rng(0)
    shapes = ((5, 4), (3, 4), (len(DILATIONS), 3, 4, 4), (len(DILATIONS), 4), (4, 4))
    network = Network(*(0.3 * rng.normal(size=shape) for shape in shapes))
    return network, sparse.csr_array(1.0 * (rng.random((90, 5)) < 0.3)), rng.normal(size=(90, 3))


@pytest.mark.parametrize("count", [1, 7, 90])
def test_the_network_equals_a_loop_over_sentences(tiny, count, monkeypatch):
    monkeypatch.setattr("segviz.topics.scoring.cues.network.SENTENCES_AT_ONCE", 40)
    network, words, values = tiny[0], tiny[1][:count], tiny[2][:count]
    state = words.toarray() @ network.words + values @ network.signals
    for filters, bias, step in zip(network.filters, network.biases, DILATIONS, strict=True):
        before = state.copy()
        for at in range(count):
            taps = [(at + (k - 1) * step, filters[k]) for k in range(3)]
            total = bias + sum(before[i] @ each for i, each in taps if 0 <= i < count)
            state[at] += np.maximum(total, 0)
    assert network.log_odds(words, values) == pytest.approx(state @ network.heads)


@pytest.mark.parametrize("gap", [0, 45, 89])
def test_the_shares_within_reach_add_up_to_the_change_from_blank_features(tiny, gap):
    network, words, values = tiny
    mix, near = head_mix(25), slice(max(0, gap - REACH), gap + REACH + 1)
    change = network.log_odds(words, values) - network.log_odds(0 * words, 0 * values)
    shares = network.shares(words[near], values[near], gap - near.start, mix)
    assert sum(each.sum() for each in shares) == pytest.approx(change[gap] @ mix)


def test_the_cues_of_a_boundary_are_readable_and_add_up():
    result = segviz.segment(samples.load("lecture"))
    found = [segviz.explain(result, gap, 0) for gap in result.levels[0][:-1]]
    for evidence in found:
        assert sum(dict(evidence.cues).values()) == pytest.approx(evidence.parts["cues"], abs=1e-3)
    names = {name for evidence in found for name, _ in evidence.cues}
    assert {"few words repeated across the gap", speech.PAUSE} <= names
    assert any(name.startswith("the sentence after opens with “") for name in names)


@pytest.mark.parametrize("name", ["lecture", "article"])
def test_a_cue_s_name_is_true_of_the_text_and_fits_its_sign(name):
    document = samples.load(name)
    result = segviz.segment(document)
    term, tokens = model_of(result).extras["cues"], result.tokens
    named = READINGS.keys() - {signals.TYPICAL, signals.SUBJECT}  # Only `semantic` has these.
    assert set(term.cues.features.signals[0]) - {signals.STYLE} == named
    said = [set(tokens.words[low:high]) for low, high in pairwise(tokens.sentence_starts)]
    lengths = [len(sentence.split()) for sentence in document.sentence_texts()]
    repeats, scores = defaultdict(list), defaultdict(list)
    for gap in range(4, len(said) - 4):
        shared = set().union(*said[gap - 4 : gap]) & set().union(*said[gap : gap + 4])
        for cue, share in term.reasons(gap, range(1)).items():
            repeats[cue].append(len(shared))
            scores[cue].append(share)
            if cue == "the sentence after is a question":
                assert document.passage(gap, gap + 1).endswith("?")
            if cue in ("the sentence after is long", "the sentence after is short"):
                assert (lengths[gap] > np.median(lengths)) == cue.endswith("long")
    few, many = (f"{amount} words repeated across the gap" for amount in ("few", "many"))
    assert 2 * np.mean(repeats[few]) < np.mean(repeats[many])
    assert np.median(scores[few]) > 0 > np.median(scores[many])


@pytest.mark.parametrize(
    ("gap", "shares", "expected"),
    [
        (1, [0, 5, 0, 0], "a change of speaker"),
        (2, [0, 0, -5, 0], "the same speaker goes on"),
        (2, [0, 9, -5, 0], "how speakers take turns around here"),
    ],
)
def test_a_cue_claims_nothing_of_a_gap_whose_neighbours_outweigh_it(gap, shares, expected):
    values = np.array([[1, 0], [1, 2], [1, 0], [1, 2]])
    assert reading(speech.TURN, values, gap, np.array(shares), first=0) == expected


def test_repeated_words_dip_at_a_change_of_subject():
    tokens = tokenize(as_document(["Roses bloom."] * 5 + ["Ships sail."] * 5, "en"))
    dips = [values for name, values in signals.word_signals(tokens) if name == signals.REPEATED]
    assert {int(values[1:].argmin()) + 1 for values in dips} == {5}


def test_fixed_vectors_know_that_different_words_share_a_subject():
    text = ["The chef baked bread.", "Soup simmered in a kitchen.", "Rockets orbit Mars.", "Qzx."]
    baking, soup, rockets, unknown = word_vectors.sentence_vectors(
        tokenize(as_document(text, "en"))
    )
    assert baking @ soup > baking @ rockets + 0.3
    assert not unknown.any()


def test_a_pause_is_the_time_that_the_words_before_it_do_not_need():
    document = as_document(["One two three.", "One.", "One.", "One."], "en")
    document = replace(document, times=[(0, 4), (4, 6), (6, 11), (11, 13)])
    assert np.expm1(speech.pauses(document, Words.of(document))) == pytest.approx([0, 0, 0, 3])


def test_a_pause_or_a_new_speaker_decides_where_the_words_do_not():
    plain = as_document(["The river runs past the mill."] * 40, "en")
    (usual, _), *_ = segviz.segment(plain, [20]).levels
    gap = usual + 2
    times = [(i + 6.0 * (i >= gap), i + 0.9 + 6.0 * (i >= gap)) for i in range(40)]
    speakers = ["A"] * gap + ["B"] * (40 - gap)
    for document in (replace(plain, times=times), replace(plain, speakers=speakers)):
        assert segviz.segment(document, [20]).levels == [[gap, 40]]
        assert segviz.segment(document, [20], cues=False).levels != [[gap, 40]]


def test_the_weights_stay_under_five_megabytes():
    assert sum(module.SHIPPED_FILE.stat().st_size for module in (score, word_vectors)) < 5e6


@pytest.mark.parametrize("step", [1, 300, 10**6])
@pytest.mark.parametrize("count", [0, 200])
def test_distinct_pairs_equal_a_sorted_set(step, count):
    firsts, seconds = step * np.random.default_rng(0).integers(0, 9, (2, count))
    found = np.column_stack(distinct_pairs(firsts, seconds)).tolist()
    assert list(map(tuple, found)) == sorted(set(zip(firsts, seconds, strict=True)))
