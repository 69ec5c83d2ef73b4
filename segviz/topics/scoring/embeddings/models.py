"""Find an embedding model's files: in a folder, in the local cache, or on Hugging Face."""

from pathlib import Path

from segviz.errors import InputError
from segviz.topics.scoring.embeddings.hub import OnProgress, download

ENGLISH = "Xenova/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MODELS = {ENGLISH: "English (MiniLM, 90 MB)", MULTILINGUAL: "50 languages (MiniLM, 470 MB)"}
"""The models that the pages offer, with their labels."""

# A change on the hub must not change results. Any other model comes from its main branch.
_REVISIONS = {
    ENGLISH: "751bff37182d3f1213fa05d7196b954e230abad9",
    MULTILINGUAL: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
}
# Any one of these sets of files makes a model. The weights come last.
_LAYOUTS = (
    ("tokenizer.json", "onnx/model.onnx"),
    ("tokenizer.json", "model.onnx"),
    ("tokenizer.json", "config.json", "model.safetensors"),
)


def default_model(language: str) -> str:
    return ENGLISH if language == "en" else MULTILINGUAL


def is_downloaded(model: str) -> bool:
    return _local_files(model) is not None


def model_files(model: str, on_progress: OnProgress) -> list[Path]:
    """Return the files of one layout. Only a model that is not yet on disk uses the network."""
    if files := _local_files(model):
        return files
    if Path(model).is_dir():
        raise InputError(
            f"The folder {model} holds no embedding model. It needs tokenizer.json, and either "
            "model.onnx or config.json with model.safetensors."
        )
    if files := download(model, _REVISIONS.get(model), _LAYOUTS, model in MODELS, on_progress):
        return files
    raise InputError(
        f"The model {model} has no tokenizer.json with ONNX or safetensors weights. "
        f"Choose another, such as {ENGLISH}."
    )


def _local_files(model: str) -> list[Path] | None:
    from huggingface_hub import try_to_load_from_cache

    def find(name: str) -> Path | None:
        if Path(model).is_dir():
            return Path(model, name) if Path(model, name).is_file() else None
        try:
            cached = try_to_load_from_cache(model, name, revision=_REVISIONS.get(model))
        except ValueError:  # Not a repository's name.
            return None
        return Path(cached) if isinstance(cached, str) else None

    for layout in _LAYOUTS:
        files = [file for name in layout if (file := find(name))]
        if len(files) == len(layout):
            return files
    return None
