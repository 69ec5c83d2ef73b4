"""Sentence embeddings for `semantic`. Nothing here loads or downloads until `embed` is called."""

from segviz.topics.scoring.embeddings.models import ENGLISH, MODELS, default_model, is_downloaded
from segviz.topics.scoring.embeddings.vectors import embed

__all__ = ["ENGLISH", "MODELS", "default_model", "embed", "is_downloaded"]
