"""Rebuild the cue network: python -m benchmarks.train_cues CORPORA_PATH

It needs the `training` extra, and learns from `sections/open/` less the held-out tenth. No topic
corpus and no measure-only show is read.
"""

import argparse
import sys
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from torch.nn import functional

from benchmarks.section_corpora import Titled, load
from segviz.text.words import tokenize
from segviz.topics.scoring.cues import signals, speech
from segviz.topics.scoring.cues.network import DILATIONS, HEAD_DURATIONS, Network, head_mix
from segviz.topics.scoring.cues.score import SHIPPED_FILE, CueFeatures, Cues, CueWeights
from segviz.topics.scoring.cues.words import PLACES, Wording, Words

SHARES = {
    "bitcoin_talks": 20,
    "bitcoin_timed": 7,
    "optech": 8,
    "ami_train": 9,
    "qmsum_train": 4,
    "openstax": 12,
    "openstax_es": 1.5,
    "papers": 4,
    "blog_18f": 1.5,
    "wikipedia_en": 11,
    "wikipedia_en_flat": 7,
    "wikipedia_de": 6,
}
"""How much of training each corpus gets. By size, Wikipedia would drown the meetings. The guides
are left out, to measure French and Chinese on."""

VOCABULARY_SIZE = 800
"""Only words common to all genres can be cues. With more, the network learns subject matter."""

NETWORKS, CHANNELS, WORD_RANK = 3, 64, 8
STEPS, BATCH_SENTENCES, LONGEST_RUN = 3500, 3000, 400
LEARNING_RATE, WEIGHT_DECAY = 4e-3, 0.3
DROPOUT, WORD_DROPOUT, SENTENCE_DROPOUT, NOISE = 0.1, 0.35, 0.3, 0.3
HIDDEN = (
    (0.4, {speech.TURN, speech.ROLE, speech.ASKING}),
    (0.2, {signals.MEANING, signals.LEANING}),
    (0.15, {signals.QUESTIONS, signals.CAPITALS, speech.ASKING}),
)
"""How often a group of signals is hidden, as it is in texts that lack it."""

_ALL_WORDS_HIDDEN = 0.1
_MARGIN = max(DILATIONS)


@dataclass(frozen=True)
class Recipe:
    """What differs between training `guided`'s networks and `semantic`'s.

    Attributes:
        noise: The signals that get another amount than `NOISE`, by name.
    """

    shares: Mapping[str, float]
    steps: int
    learning_rate: float
    hidden: tuple[tuple[float, set[str]], ...]
    noise: Mapping[str, float]


RECIPE = Recipe(SHARES, STEPS, LEARNING_RATE, HIDDEN, noise={})


@dataclass(frozen=True, eq=False)
class Example:
    """One document.

    Attributes:
        cuts: A column for each of two levels, the same one twice if need be.
        paragraphs: A column for whether a sentence opens a paragraph, and one for whether that is
            known.
    """

    names: list[str]
    signals: np.ndarray
    wording: Wording
    cuts: np.ndarray
    durations: np.ndarray
    paragraphs: np.ndarray

    @classmethod
    def of(
        cls, features: CueFeatures, vocabulary: list[str], paragraphs: list[int] | None = None
    ) -> "Example":
        document, count = features.document, features.tokens.sentence_count
        levels = [ends for ends in document.reference or () if ends[1:]][-2:] or [[count]]
        levels = [levels[0], levels[-1]]
        cuts = np.column_stack([np.isin(np.arange(count), ends) for ends in levels])
        durations = count / np.array([len(ends) for ends in levels])
        opens = np.c_[np.isin(np.arange(count), paragraphs or []), np.full(count, bool(paragraphs))]
        return cls(*features.signals, features.wording(vocabulary), cuts, durations, opens)


class Trainee(torch.nn.Module):
    """`Network` with its inputs, over many runs of sentences laid end to end with margins."""

    def __init__(self, signal_count: int) -> None:
        super().__init__()

        def random(scale: float, *shape: int) -> torch.nn.Parameter:
            return torch.nn.Parameter(scale * torch.randn(shape))

        self.meanings = random(0.1, VOCABULARY_SIZE, WORD_RANK)
        self.places = random(0.1, PLACES, WORD_RANK, CHANNELS)
        self.measures = random(0.08, signal_count, CHANNELS)
        self.filters = random(0.03, len(DILATIONS), 3, CHANNELS, CHANNELS)
        self.biases = random(0.0, len(DILATIONS), CHANNELS)
        self.heads = random(0.01, CHANNELS, len(HEAD_DURATIONS))

    @property
    def words(self) -> torch.Tensor:
        """A word has a few numbers, which all places share. With more, it memorises the texts."""
        return (self.meanings @ self.places).flatten(end_dim=1)

    @property
    def signals(self) -> torch.Tensor:
        return self.measures

    def forward(self, batch: dict[str, torch.Tensor]) -> torch.Tensor:
        """Return the last state."""
        said = self.words.index_select(0, batch["features"]) * batch["values"][:, None]
        state = (batch["signals"] @ self.signals).index_add(0, batch["sentences"], said)
        state = functional.dropout(state, DROPOUT)
        for filters, bias, step in zip(self.filters, self.biases, DILATIONS, strict=True):
            padded = functional.pad(state, (0, 0, step, step))
            total = torch.addmm(bias, state, filters[1])
            total = total.addmm(padded[: -2 * step], filters[0]).addmm(
                padded[2 * step :], filters[2]
            )
            state = torch.addcmul(state, total.relu(), batch["inside"])
        return functional.dropout(state, DROPOUT)

    def loss(self, state: torch.Tensor, batch: dict[str, torch.Tensor]) -> torch.Tensor:
        """Score the log-odds at both levels."""
        odds = ((state @ self.heads)[:, None] * batch["mixes"]).sum(dim=2) - batch["log_durations"]
        return functional.binary_cross_entropy_with_logits(odds, batch["cuts"], batch["importance"])


def batch_of(
    examples: list[Example], recipe: Recipe, rng: np.random.Generator
) -> dict[str, torch.Tensor]:
    """Lay a run of each example end to end, with some of its features hidden."""
    parts: dict[str, list[np.ndarray]] = defaultdict(list)
    position, names = 0, examples[0].names
    noise = np.array([recipe.noise.get(name, NOISE) for name in names], np.float32)
    for example in examples:
        count, said = len(example.cuts), example.wording
        first = int(rng.integers(max(1, count - LONGEST_RUN + 1)))
        taken = (np.arange(count) >= first) & (np.arange(count) < first + LONGEST_RUN)
        # So that no passage is met twice alike.
        taken &= (rng.random(count) > rng.uniform(0, SENTENCE_DROPOUT)) | example.cuts[:, 0]
        taken[first] = True
        values, cuts, kept = example.signals[taken], example.cuts[taken], taken[said.sentences]
        values += noise * rng.standard_normal(values.shape, np.float32)
        for chance, group in recipe.hidden:
            if rng.random() < chance:
                values[:, [name in group for name in names]] = 0
        kept &= (rng.random(len(kept)) > WORD_DROPOUT) & (rng.random() > _ALL_WORDS_HIDDEN)
        # A gap beside a boundary counts as a hit when scored, so it is hardly a negative example.
        is_beside = (np.roll(cuts, 1, axis=0) | np.roll(cuts, -1, axis=0)) & ~cuts
        importance = np.where(is_beside, 0.3, 1.0) * np.sqrt(example.durations / 20)
        importance[0] = 0
        mixes = [head_mix(duration) for duration in example.durations]
        for name, rows in {
            "signals": values,
            "cuts": cuts,
            "paragraphs": example.paragraphs[taken],
            "importance": importance,
            "inside": np.ones((len(cuts), 1)),
            "mixes": np.broadcast_to(mixes, (len(cuts), *np.shape(mixes))),
            "log_durations": np.broadcast_to(np.log(example.durations), cuts.shape),
        }.items():
            parts[name] += [rows.astype("f4"), np.zeros((_MARGIN, *rows.shape[1:]), "f4")]
        parts["sentences"].append(taken.cumsum()[said.sentences[kept]] - 1 + position)
        parts["features"].append(said.features[kept])
        parts["values"].append(said.values[kept] / np.float32(1 - WORD_DROPOUT))
        position += len(cuts) + _MARGIN
    return {name: torch.from_numpy(np.concatenate(arrays)) for name, arrays in parts.items()}


def train(
    trainee: Trainee, examples: dict[str, list[Example]], recipe: Recipe, seed: int
) -> Network:
    rng, steps = np.random.default_rng(seed), recipe.steps
    pool, chances = [], []
    for corpus, own in examples.items():
        sizes = np.array([len(example.cuts) for example in own])
        pool += own
        chances += list(recipe.shares[corpus] * np.maximum(1, sizes / LONGEST_RUN) / sizes.sum())
    cumulative = np.cumsum(chances) / sum(chances)
    optimiser = torch.optim.AdamW(trainee.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, recipe.learning_rate, steps, pct_start=0.1
    )
    for step in range(steps):
        chosen: list[Example] = []
        while sum(min(len(each.cuts), LONGEST_RUN) for each in chosen) < BATCH_SENTENCES:
            chosen.append(pool[cumulative.searchsorted(rng.random())])
        optimiser.zero_grad()
        batch = batch_of(chosen, recipe, rng)
        trainee.loss(trainee(batch), batch).backward()
        torch.nn.utils.clip_grad_norm_(trainee.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        if step % 500 == 0:
            print(f"Network {seed + 1}, step {step} of {steps}", file=sys.stderr)
    return Network(*(getattr(trainee, field.name).detach().numpy() for field in fields(Network)))


def common_words(texts: list[Titled]) -> list[str]:
    """Rank words by the share of English documents that have them, evenly over the corpora."""
    documents: dict[str, list[list[str]]] = defaultdict(list)
    for each in texts:
        if each.stored["language"] == "en" and len(documents[each.corpus]) < 60:
            documents[each.corpus].append(list(Words.of(each.document()).forms))
    scores: dict[str, float] = defaultdict(float)
    for corpus, own in documents.items():
        for form, count in Counter(form for forms in own for form in forms).items():
            scores[form] += SHARES[corpus] * np.sqrt(count / len(own))
    return sorted(sorted(scores, key=lambda form: (-scores[form], form))[:VOCABULARY_SIZE])


def pause_weight(meetings: list[Titled], weights: CueWeights) -> float:
    """Fit the pause beside the network's score, on the one open corpus whose times are real."""
    rows, cuts = [], []
    for document in (each.document() for each in meetings):
        assert document.reference
        features, ends = CueFeatures(document, tokenize(document)), document.reference[0]
        scores = Cues(features, weights).log_odds() @ head_mix(ends[-1] / len(ends))
        rows.append(np.c_[scores, speech.pauses(document, features.words)])
        cuts.append(np.isin(np.arange(ends[-1]), ends))
    network, pause = LogisticRegression().fit(np.vstack(rows), np.concatenate(cuts)).coef_[0]
    return float(pause / network)


def save(weights: CueWeights, file: Path) -> None:
    arrays: dict[str, Any] = {
        field.name: np.array([getattr(each, field.name) for each in weights.networks], np.float16)
        for field in fields(Network)
    }
    np.savez_compressed(file, vocabulary=weights.vocabulary, pause=weights.pause, **arrays)
    print(f"Wrote {file.name}, with a pause weight of {weights.pause:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    parser.add_argument("corpora", type=Path, help="the folder that holds sections/")
    texts = [each for each in load(parser.parse_args().corpora, "open") if each.corpus in SHARES]
    training = [each for each in texts if not each.is_held_out]
    vocabulary = common_words(training)
    examples = defaultdict(list)
    for each in training:
        document = each.document()
        features = CueFeatures(document, tokenize(document))
        examples[each.corpus].append(Example.of(features, vocabulary))
    networks = []
    for seed in range(NETWORKS):
        torch.manual_seed(seed)
        networks.append(train(Trainee(len(features.signals[0])), examples, RECIPE, seed))
    meetings = [each for each in texts if each.corpus == "ami_train"]
    pause = pause_weight(meetings, CueWeights(vocabulary, networks, 0.0))
    save(CueWeights(vocabulary, networks, pause), SHIPPED_FILE)


if __name__ == "__main__":
    main()
