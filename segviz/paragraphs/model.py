"""A trained model, and its file: versioned JSON with weights stored by feature name."""

import json
from dataclasses import dataclass, field
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any

from segviz.core.document import Document
from segviz.errors import InputError
from segviz.paragraphs.features import FEATURE_SETS, KERNELS, SPOKEN
from segviz.paragraphs.features.spoken import is_speech
from segviz.readers.files import read_file

FORMAT = "segviz-paragraph-model"
FORMAT_VERSION = 1
STRUCTURES = ("semi-markov", "per-sentence")
TRAINED_LANGUAGES = ("en", "de")
LENGTH_PENALTY = 0.5

# Trained weights are near 1. Much larger ones could outvote a forced break.
_LARGEST_WEIGHT = 100.0


@dataclass(frozen=True, eq=False)
class Model:
    """Weights that score breaks and paragraphs.

    Attributes:
        weights: By feature name. The best offset found in training is part of "any break".
        features: The name of the feature set.
        kernel: "linear" or "polynomial".
        structure: "semi-markov", or "per-sentence" for a classifier that judges each gap alone.
        language: The language of the training texts; "" if they were in several.
        training: What training chose and measured, for people to read.
        length_penalty: The strength of `decoder.Overlong`, once a mean length is asked for.
            It is 0 for a file that states none.
    """

    weights: dict[str, float] = field(repr=False)
    features: str = "rich"
    kernel: str = "linear"
    structure: str = "semi-markov"
    language: str = ""
    training: dict[str, Any] = field(default_factory=dict)
    length_penalty: float = 0.0

    def to_bytes(self) -> bytes:
        """Return the model's file."""
        content = {"format": FORMAT, "format_version": FORMAT_VERSION} | vars(self)
        del content["weights"]  # Last in the file, so that its head is readable.
        content["weights"] = dict(sorted(self.weights.items()))
        return json.dumps(content, ensure_ascii=False, indent=0, separators=(",", ":")).encode()


def load_model(source: str | Path | bytes) -> Model:
    """Open a model file, given its path or its bytes."""
    data = source if isinstance(source, bytes) else read_file(source)
    try:
        content = json.loads(data)
    except (ValueError, RecursionError):
        raise _damaged("it is not JSON") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InputError("This is not a paragraph model. Give a file made by `segviz train`.")
    version = content.get("format_version")
    if type(version) is not int or version < 1:
        raise _damaged("it states no format version")
    if version > FORMAT_VERSION:
        raise InputError(f"The model has format version {version}. Upgrade segviz to open it.")
    choices = {"features": (*FEATURE_SETS, SPOKEN), "kernel": KERNELS, "structure": STRUCTURES}
    for name, allowed in choices.items():
        if content.get(name) not in allowed:
            raise _damaged(f'"{name}" is not one of {", ".join(allowed)}')
    weights = content.get("weights")
    if not (isinstance(weights, dict) and weights and all(map(_is_weight, weights.values()))):
        raise _damaged("its weights are missing or are not small numbers")
    language, training = content.get("language", ""), content.get("training", {})
    if not (isinstance(language, str) and isinstance(training, dict)):
        raise _damaged("its description cannot be read")
    penalty = content.get("length_penalty", 0.0)
    if not (_is_weight(penalty) and penalty >= 0):
        raise _damaged("its length penalty is not a small positive number")
    features, kernel, structure = (content[name] for name in choices)
    return Model(weights, features, kernel, structure, language, training, penalty)


def shipped_name(language: str, variant: str = "") -> str:
    """Return the file in `weights/` that serves a language.

    Args:
        variant: "" for the default, "svm" for the per-sentence SVM, "slides" for the slides'
            features, which the neutral fallback lacks, or `SPOKEN`, which only English has.
    """
    stem = language if language in TRAINED_LANGUAGES else "neutral"
    return f"{stem}-{variant}.json" if variant else f"{stem}.json"


def shipped_model(language: str, variant: str = "") -> Model:
    """Return the bundled model of a language, or the one that uses no language's words."""
    return _shipped(shipped_name(language, variant))


def default_model(document: Document) -> Model:
    """Return the bundled model that suits a text's language, and whether it is speech."""
    return shipped_model(document.language, SPOKEN if is_speech(document) else "")


@cache
def _shipped(name: str) -> Model:
    return load_model((resources.files("segviz.paragraphs") / "weights" / name).read_bytes())


def _is_weight(value: object) -> bool:
    return isinstance(value, int | float) and abs(value) <= _LARGEST_WEIGHT


def _damaged(reason: str) -> InputError:
    return InputError(f"The model file is damaged: {reason}. Copy it afresh or train it again.")
