"""Rebuild the model of English speech: python -m benchmarks.speech_training CORPORA

Needs PyTorch. It learns from the open transcripts, and chooses the offset on those held out. The
English `train/` texts show it what is not speech.
"""

import argparse
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from torch import nn

from benchmarks.paragraph_corpus import documents
from benchmarks.paragraph_network import Gaps, Network, stacked
from benchmarks.paragraph_weights import save
from benchmarks.section_corpora import Titled, load
from benchmarks.speech_corpus import TRAINING, as_wall, turns_in_wall, with_speakers
from segviz.arrays import Floats
from segviz.core.document import Document
from segviz.paragraphs import Model
from segviz.paragraphs.candidates import score
from segviz.paragraphs.features import SPOKEN, spoken
from segviz.paragraphs.features.columns import bin_labels, name_of
from segviz.paragraphs.features.network import numbered
from segviz.paragraphs.features.slides import CONSTANT
from segviz.paragraphs.model import LENGTH_PENALTY
from segviz.paragraphs.passage import split_passages
from segviz.paragraphs.training import Sweep, add_to_sweep, best_offset
from segviz.paragraphs.truth import Truth

NETWORKS, VOCABULARY = 4, 800
EPOCHS, WINDOW, BATCH = 7, 64, 16
DROPOUT, WORD_DROPOUT, TURNS_SHOWN = 0.15, 0.1, 0.35
OFFSETS = [step / 20 for step in range(-20, 11)]
_TURN_INPUTS = 4


def common_tokens(transcripts: list[Titled]) -> list[str]:
    """Return the tokens common in both the podcasts and the talks, which leaves out jargon."""
    podcasts, talks = Counter[str](), Counter[str]()
    for titled in transcripts:
        counts = talks if titled.corpus.startswith("bitcoin") else podcasts
        for unit in titled.stored["units"]:
            counts.update(spoken.tokens_of(unit["text"]))
    return [token for token, _ in (podcasts & talks).most_common(VOCABULARY)]


def gather(transcripts: list[Titled], walls: list[Truth], numbers: dict[str, int]) -> Gaps:
    """Leave out the transcripts that are barely paragraphed, or have a sentence a line."""
    rows = []
    for titled, wall in zip(transcripts, walls, strict=True):
        (passage,) = split_passages(wall.document)
        breaks = np.isin(np.arange(len(passage)), list(wall.breaks))
        if 1 / 12 < breaks.mean() < 0.6:
            seen = spoken.inputs_of(replace(passage, turns=turns_in_wall(titled, wall)), numbers)
            rows.append((seen.shape, seen.repeats, seen.tokens.astype(int), breaks))
    return Gaps(*(torch.tensor(np.concatenate(column)) for column in zip(*rows, strict=True)))


def train(gaps: Gaps, seed: int) -> Network:
    torch.manual_seed(seed)
    network = Network(
        gaps.shape.shape[1] + gaps.repeats.shape[1], VOCABULARY, DROPOUT, WORD_DROPOUT
    )
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.15, fused=True)
    steps = EPOCHS * len(gaps.breaks) // (WINDOW * BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, steps, pct_start=0.1)
    for _ in range(steps):
        rows = torch.randint(len(gaps.breaks) - WINDOW, (BATCH, 1)) + torch.arange(WINDOW)
        shape = gaps.shape[rows]
        shape[..., -_TURN_INPUTS:] *= torch.rand(BATCH, 1, 1) < TURNS_SHOWN
        is_open = 1 - shape[..., 1 - _TURN_INPUTS]  # A turn that is shown teaches nothing.
        log_odds = network(shape, gaps.repeats[rows], gaps.tokens[rows])
        loss = nn.functional.binary_cross_entropy_with_logits(
            log_odds, gaps.breaks[rows].float(), is_open
        )
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    return network.eval()


def fit_register(
    speech: list[Document], writing: list[Document], numbers: dict[str, int]
) -> Floats:
    """Tell speech from writing, on runs of 40 sentences."""
    profiles, labels = [], []
    for document, is_speech in [*((d, True) for d in speech), *((d, False) for d in writing)]:
        sentences = document.sentence_texts()
        for start, end in pairwise(range(0, len(sentences), 40)):
            profiles.append(spoken.profile(sentences[start:end], numbers))
            labels.append(is_speech)
    learner = LogisticRegression(C=30, class_weight="balanced", fit_intercept=False, max_iter=500)
    return learner.fit(profiles, labels).coef_[0]


def length_weights() -> dict[str, float]:
    """Set by judgement: paragraphs of 40 to 110 words are free, and scraps and walls are not."""
    edges = spoken.LENGTH_EDGES
    middles = np.array([(a + b) / 2 for a, b in pairwise([0, *edges, edges[-1] + 100])])
    costs = 0.5 * np.maximum(1 - middles / 40, 0) + 0.5 * np.maximum(middles / 100 - 1, 0) ** 2
    names = [name_of(spoken.LENGTH, label) for label in bin_labels(edges)]
    return {name: -round(cost, 3) for name, cost in zip(names, costs.tolist(), strict=True) if cost}


def tuned(held_out: list[Titled]) -> Model:
    weights = dict.fromkeys(spoken.PARTS, 1.0) | length_weights()
    model = Model(weights, SPOKEN, language="en", length_penalty=LENGTH_PENALTY)
    sweep: Sweep = {}
    for titled in held_out:
        truth = as_wall(titled)
        views = {
            "talks" if titled.corpus == "bitcoin_talks" else "podcasts": (truth.document, truth)
        }
        if titled.corpus == "changelog_paragraphs":
            views["inside turns"] = with_speakers(titled)
        for kind, (document, truth) in views.items():
            scored = score(document, model)
            add_to_sweep(sweep, kind, [truth.tally(scored.ends(offset)) for offset in OFFSETS])
    place, _ = best_offset(sweep)
    f1 = {kind: round(tallies[place].f1, 3) for kind, tallies in sweep.items()}
    ratio = {kind: round(tallies[place].ratio, 2) for kind, tallies in sweep.items()}
    training = {"offset": OFFSETS[place], "held_out_f1": f1, "held_out_ratio": ratio}
    return replace(model, weights=weights | {CONSTANT: OFFSETS[place]}, training=training)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder with paragraphs/ and sections/")
    corpora = parser.parse_args().corpora
    torch.set_num_threads(1)
    transcripts = [titled for name in TRAINING for titled in load(corpora, "open", name)]
    used = [titled for titled in transcripts if not titled.is_held_out]
    books, walls = documents(corpora, "en", "train"), [as_wall(titled) for titled in used]
    vocabulary = common_tokens(used)
    numbers = numbered(vocabulary)
    gaps = gather(used, walls, numbers)
    arrays = stacked([train(gaps, seed) for seed in range(NETWORKS)])
    arrays["register"] = fit_register([w.document for w in walls], books, numbers).astype("f4")
    file = Path(spoken.__file__).with_name(spoken.FILE)
    np.savez_compressed(file, vocabulary=vocabulary, **arrays)
    save(tuned([titled for titled in transcripts if titled.is_held_out]), SPOKEN)


if __name__ == "__main__":
    main()
