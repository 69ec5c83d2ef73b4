"""`semantic`: `guided`, with sentence embeddings as a term and as cues."""

from collections.abc import Container
from dataclasses import dataclass
from importlib.util import find_spec

from segviz.core.document import Document
from segviz.errors import InputError
from segviz.topics.methods.guided import Guided, cue_term
from segviz.topics.methods.method import NeedsDownload, OnShare
from segviz.topics.scoring import embeddings
from segviz.topics.scoring.cues import embedded
from segviz.topics.scoring.cues.score import CueFeatures, Cues, shipped_weights
from segviz.topics.scoring.meaning import MeaningTerm, directions, sentence_weights
from segviz.topics.scoring.model import MEANING, Term
from segviz.topics.settings import Settings
from segviz.topics.task import Task

_PACKAGES = ("huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers")
# A vector of 384 numbers, and the running sums and shifted copies that the terms make of it.
_BYTES_PER_SENTENCE = 16_000


@dataclass(frozen=True)
class Semantic(Guided):
    """Needs the optional extra, and downloads a model on first use."""

    accepts: frozenset[str] = Guided.accepts | {"embedding_model"}

    @property
    def available(self) -> bool:
        return all(find_spec(package) for package in _PACKAGES)

    def memory(self, task: Task) -> int:
        return super().memory(task) + _BYTES_PER_SENTENCE * task.tokens.sentence_count

    def terms(self, task: Task) -> dict[str, Term]:
        document, tokens, name = (
            task.document,
            task.tokens,
            _model_name(task.document, task.settings),
        )
        tuning = task.learned.methods[task.settings.method]
        vectors, weights = embeddings.embed(document, name), sentence_weights(tokens)
        weighted = directions(vectors, weights)
        if (name, document.language) == (embeddings.ENGLISH, "en"):
            features = embedded.EmbeddedFeatures(document, tokens, weighted, vectors=vectors)
            cues = Cues(features, shipped_weights(embedded.SHIPPED_FILE))
        else:
            cues = Cues(CueFeatures(document, tokens, weighted), shipped_weights())
        meaning = MeaningTerm.of(weighted, weights, tuning.meaning_strength)
        return {MEANING: meaning, **cue_term(task, cues)}

    def prepare(
        self, document: Document, settings: Settings, agreed: Container[str], on_progress: OnShare
    ) -> None:
        """Such settings may name any model, but may neither read a folder nor download unasked."""
        name = _model_name(document, settings)
        if name not in embeddings.MODELS and name not in agreed:
            raise InputError("The page does not offer that embedding model. Choose another.")
        if name not in agreed and not embeddings.is_downloaded(name):
            raise NeedsDownload(
                "The method semantic needs a model from Hugging Face, once: "
                f"{embeddings.MODELS[name]}. Your text is not sent.",
                name,
            )
        embeddings.embed(document, name, on_progress)

    def check_explainable(self, task: Task) -> None:
        """A saved analysis can name any model, and opening it is not asking for a download."""
        if not embeddings.is_downloaded(name := _model_name(task.document, task.settings)):
            raise InputError(
                f"Explaining this result needs the model {name}, which is not on this machine. "
                "Run the method semantic with it once, to download it."
            )


def _model_name(document: Document, settings: Settings) -> str:
    return settings.embedding_model or embeddings.default_model(document.language)
