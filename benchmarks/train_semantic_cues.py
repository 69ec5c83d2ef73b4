"""Rebuild `semantic`'s cue networks: python -m benchmarks.train_semantic_cues CORPORA_PATH

Each of `guided`'s networks goes on learning, now with MiniLM's vectors, from a part of its English
training texts. It needs the `training` extra.
"""

import argparse
import re
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from torch.nn import functional

from benchmarks import train_cues
from benchmarks.section_corpora import Titled, load
from benchmarks.train_cues import CHANNELS, VOCABULARY_SIZE, WORD_RANK, Example, Recipe, Trainee
from segviz.readers import as_document
from segviz.text.words import tokenize
from segviz.topics.scoring.cues import signals
from segviz.topics.scoring.cues.embedded import SHIPPED_FILE, EmbeddedFeatures
from segviz.topics.scoring.cues.network import Network
from segviz.topics.scoring.cues.score import CueWeights, shipped_weights
from segviz.topics.scoring.cues.words import PLACES
from segviz.topics.scoring.embeddings import embed
from segviz.topics.scoring.embeddings.models import ENGLISH
from segviz.topics.scoring.meaning import directions, sentence_weights

SENTENCES = {
    "ami_train": 60_000,
    "qmsum_train": 36_000,
    "bitcoin_talks": 90_000,
    "bitcoin_timed": 12_000,
    "optech": 8_000,
    "openstax": 28_000,
    "papers": 6_000,
    "blog_18f": 4_000,
    "wikipedia_en": 34_000,
    "wikipedia_en_flat": 20_000,
}
"""About how much of each corpus is used. Embedding is most of the cost of training."""

CAPTIONS, CAPTIONED_TALKS, WORDS_PER_CAPTION = "captions", 100, 12
RECIPE = Recipe(
    shares=train_cues.SHARES | {CAPTIONS: 5},
    steps=400,  # With 1,000, held-out texts scored worse.
    learning_rate=2e-3,
    hidden=tuple(each for each in train_cues.HIDDEN if signals.MEANING not in each[1]),
    noise={signals.SUBJECT: 1.0},
)
SUBJECT_RANK, PARAGRAPH_WEIGHT = 32, 0.5


class SemanticTrainee(Trainee):
    """Starts as a trained network that ignores the new signals, and also learns paragraph starts.

    Paragraphs open much as sections do, and a text has several times as many of them.
    """

    def __init__(self, start: Network, names: list[str]) -> None:
        size = names.count(signals.SUBJECT)
        super().__init__(len(names) - size)
        # The file holds only the product of `meanings` and `places`, so it is factored again.
        by_word = start.words.reshape(PLACES, VOCABULARY_SIZE, CHANNELS).swapaxes(0, 1)
        left, values, right = np.linalg.svd(by_word.reshape(VOCABULARY_SIZE, -1), False)
        roots = np.sqrt(values[:WORD_RANK])
        places = (roots[:, None] * right[:WORD_RANK]).reshape(WORD_RANK, PLACES, CHANNELS)
        new_signals = len(self.measures) - len(start.signals)
        self.meanings = _parameter(left[:, :WORD_RANK] * roots)
        self.places = _parameter(places.swapaxes(0, 1))
        self.measures = _parameter(np.pad(start.signals, ((0, new_signals), (0, 0))))
        self.filters, self.biases = _parameter(start.filters), _parameter(start.biases)
        self.heads = _parameter(start.heads)
        self.projection = torch.nn.Parameter(0.02 * torch.randn(size, SUBJECT_RANK))
        self.subjects = torch.nn.Parameter(0.01 * torch.randn(SUBJECT_RANK, CHANNELS))
        self.paragraph_head = _parameter(start.heads[:, 0])
        self.paragraph_bias = _parameter(np.array(-1.0))

    @property
    def signals(self) -> torch.Tensor:
        return torch.cat([self.measures, self.projection @ self.subjects])

    def loss(self, state: torch.Tensor, batch: dict[str, torch.Tensor]) -> torch.Tensor:
        odds = state @ self.paragraph_head + self.paragraph_bias
        opens, is_known = batch["paragraphs"].T
        second = functional.binary_cross_entropy_with_logits(odds, opens, is_known)
        return super().loss(state, batch) + PARAGRAPH_WEIGHT * second


def _parameter(start: np.ndarray) -> torch.nn.Parameter:
    return torch.nn.Parameter(torch.tensor(np.array(start, np.float32, order="C")))


def chosen(corpora: Path, corpus: str) -> list[Titled]:
    """Return enough training documents, in an order unrelated to their subjects."""
    training = [each for each in load(corpora, "open", corpus) if not each.is_held_out]
    training.sort(key=lambda each: zlib.crc32(each.stored["name"].encode()))
    totals = np.cumsum([len(each.stored["units"]) for each in training])
    return training[: totals.searchsorted(SENTENCES[corpus]) + 1]


def as_captions(talk: Titled) -> Titled:
    """Return a talk as speech recognition gives it: even lines, with no case or punctuation."""
    said = [re.findall(r"[\w']+", unit["text"].lower()) for unit in talk.stored["units"]]
    starts = np.cumsum([0, *map(len, said)])
    words = [word for sentence in said for word in sentence]
    firsts = range(0, len(words), WORDS_PER_CAPTION)
    units = [{"text": " ".join(words[first : first + WORDS_PER_CAPTION])} for first in firsts]
    sections = [
        each | {"unit": min(len(units) - 1, round(starts[each["unit"]] / WORDS_PER_CAPTION))}
        for each in talk.stored["sections"]
    ]
    return Titled(CAPTIONS, talk.stored | {"units": units, "sections": sections})


def quick_vectors(texts: list[Titled]) -> np.ndarray:
    """Embed with the model's 8-bit copy: 2.6 times as fast, and at a cosine of .99 to the model."""
    sentences = [unit["text"] for each in texts for unit in each.stored["units"]]
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(hf_hub_download(ENGLISH, "tokenizer.json"), folder)
        shutil.copy(hf_hub_download(ENGLISH, "onnx/model_quantized.onnx"), f"{folder}/model.onnx")
        return embed(as_document(sentences, "en"), folder)


def examples_of(texts: list[Titled], vocabulary: list[str]) -> Iterator[Example]:
    ends = np.cumsum([len(each.stored["units"]) for each in texts])
    for each, vectors in zip(texts, np.split(quick_vectors(texts), ends[:-1]), strict=True):
        document = each.document()
        tokens = tokenize(document)
        weighted = directions(vectors, sentence_weights(tokens))
        features = EmbeddedFeatures(document, tokens, weighted, vectors=vectors)
        # A meeting's paragraphs are only its turns.
        has_paragraphs = each.corpus not in ("ami_train", "qmsum_train")
        yield Example.of(features, vocabulary, document.paragraphs if has_paragraphs else None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    parser.add_argument("corpora", type=Path, help="the folder that holds sections/")
    corpora, guided = parser.parse_args().corpora, shipped_weights()
    texts = {corpus: chosen(corpora, corpus) for corpus in SENTENCES}
    texts[CAPTIONS] = list(map(as_captions, texts["bitcoin_talks"][-CAPTIONED_TALKS:]))
    examples = {name: list(examples_of(own, guided.vocabulary)) for name, own in texts.items()}
    networks = []
    for seed, start in enumerate(guided.networks):
        torch.manual_seed(seed)
        trainee = SemanticTrainee(start, examples[CAPTIONS][0].names)
        networks.append(train_cues.train(trainee, examples, RECIPE, seed))
    train_cues.save(CueWeights(guided.vocabulary, networks, guided.pause), SHIPPED_FILE)


if __name__ == "__main__":
    main()
