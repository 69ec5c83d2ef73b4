from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit

from segviz import samples
from segviz.errors import InputError
from segviz.paragraphs import find_paragraphs, train_model
from segviz.paragraphs.candidates import weigh
from segviz.paragraphs.explanation import by_theme, explain_gap
from segviz.paragraphs.features import network, spoken
from segviz.paragraphs.model import default_model, shipped_model
from segviz.paragraphs.passage import split_passages
from segviz.readers import as_document


@pytest.fixture(scope="module")
def talk():
    return as_document(samples.load("lecture").sentence_texts(), "en")


@pytest.fixture(scope="module")
def inputs(talk):
    return spoken.inputs_of(split_passages(talk)[0], spoken.learned().numbers)


def slowly(layers, inputs):
    """Return one network's log-odds, a sentence at a time."""
    states = []
    for shape, repeats, tokens in zip(inputs.shape, inputs.repeats, inputs.tokens, strict=True):
        bag = [layers["bag.weight"][token] for token in tokens[:32] if token]
        ordered = [layers["words.weight"][token] for token in [*tokens[32:], *tokens[:6]]]
        seen = np.concatenate([shape, repeats, sum(bag) / np.sqrt(len(bag)), *ordered])
        states.append(np.maximum(layers["sentence.weight"] @ seen + layers["sentence.bias"], 0))
    padded = [0 * states[0], *states, 0 * states[0]]
    for i in range(len(states)):
        mixed = layers["around.weight"] @ np.concatenate(padded[i : i + 3]) + layers["around.bias"]
        states[i] = states[i] + np.maximum(mixed, 0)
    passes = []
    for name, step in (("l0", 1), ("l0_reverse", -1)):
        hidden, cell, found = np.zeros(32), np.zeros(32), []
        for state in states[::step]:
            gates = layers[f"lstm.weight_ih_{name}"] @ state + layers[f"lstm.bias_ih_{name}"]
            gates += layers[f"lstm.weight_hh_{name}"] @ hidden + layers[f"lstm.bias_hh_{name}"]
            let_in, keep, new, let_out = np.split(gates, 4)
            cell = expit(keep) * cell + expit(let_in) * np.tanh(new)
            hidden = expit(let_out) * np.tanh(cell)
            found.append(hidden)
        passes.append(found[::step])
    return (states + np.hstack(passes)) @ layers["out.weight"][0] + layers["out.bias"]


def test_the_parts_add_up_to_the_mean_of_the_networks(inputs):
    networks = spoken.learned().networks
    expected = np.mean([slowly(layers, inputs) for layers in networks], axis=0)
    np.testing.assert_allclose(network.read(networks, inputs).sum(axis=0), expected, atol=1e-4)


def test_a_long_text_is_read_in_blocks_without_seams(inputs, monkeypatch):
    long, networks = inputs[np.arange(300) % len(inputs.tokens)], spoken.learned().networks[:1]
    whole = network.read(networks, long).sum(axis=0)
    monkeypatch.setattr(network, "_BLOCK", 70)
    np.testing.assert_allclose(network.read(networks, long).sum(axis=0), whole, atol=0.02)


def test_speech_is_told_from_writing_by_its_words_alone(talk):
    assert default_model(talk) is shipped_model("en", "spoken")
    for name in ("story", "article", "textbook"):
        assert default_model(samples.load(name)) is shipped_model("en")


def test_a_few_sentences_are_speech_only_with_times_or_speakers_and_in_english():
    few = as_document(["It rained.", "We left."], "en")
    assert not spoken.is_speech(few)
    assert spoken.is_speech(replace(few, speakers=["Ann", "Bo"]))
    assert spoken.is_speech(replace(few, times=[(0, 1), (1, 2)]))
    assert not spoken.is_speech(replace(few, speakers=["Ann", "Bo"], language="de"))


def test_a_speaker_who_moves_on_gets_a_new_paragraph():
    first = (
        "So the first thing we did was look at the cache. It was way too small, and you could see "
        "that in the logs. It kept throwing away pages that we needed a second later. So we made "
        "the cache bigger, and that helped a lot. It really did."
    )
    second = (
        "Okay, now let's talk about the network. The network is a different kind of problem, "
        "because you don't own it. Packets get lost, and you can't do much about that. All you can "
        "do is send those packets again."
    )
    assert find_paragraphs(f"{first} {second}").texts() == [first, second]


def test_turns_are_measured_in_words():
    document = as_document(["One two.", "Three.", "Four five six.", "Seven."], "en")
    (passage,) = split_passages(replace(document, speakers=["Ann", "Ann", "Bo", "Bo"]))
    known, starts, since, until = spoken.turn_inputs(passage)
    assert known.all() and starts.tolist() == [1, 0, 1, 0]
    assert np.expm1(6 * since) == pytest.approx([0, 2, 0, 3])
    assert np.expm1(6 * until) == pytest.approx([3, 1, 4, 1])


@pytest.mark.parametrize("sentences", [["Hi."], ["...", "♪", "好。"], ["so " * 500, "Yes."]])
def test_odd_speech_has_finite_scores(sentences):
    document = replace(as_document(sentences, "en"), speakers=["Ann"] * len(sentences))
    assert np.isfinite(weigh(document).scores.gaps).all()


def test_each_part_is_explained_under_a_theme_of_its_own(talk):
    themes = by_theme(explain_gap(weigh(talk), 0.0, 5).contributions)
    found = {name: theme for theme, features in themes.items() for name, _ in features}
    expected = ["Sentence lengths", "Repeated words", "Other words", "Opening words"]
    assert [found[part] for part in spoken.PARTS] == expected


def test_the_learned_features_cannot_be_trained_on():
    with pytest.raises(InputError, match="No feature set"):
        train_model([samples.load("story")], features="spoken")
