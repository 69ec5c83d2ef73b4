"""The paragraph models that the visitor trained or opened. A text names the one that it uses."""

from dataclasses import replace

from segviz.storage.work import key_of
from segviz.storage.workspace import Workspace
from segviz.ui.workspace import saving, texts


def is_model(data: bytes) -> bool:
    return data.lstrip()[:1] == b"{" and b'"segviz-paragraph-model"' in data[:200]


def names() -> dict[str, str]:
    """Return the models' names by key, the newest first."""
    return saving.attempt(Workspace.model_names) or {}


def file_of(key: str) -> bytes | None:
    return saving.attempt(lambda store: store.load_model(key))


def add(name: str, data: bytes) -> str:
    """Keep a model's file, and return its key. Raises `InputError` if that cannot be done."""
    from segviz.paragraphs import load_model  # Slow to import, and Explore does without it.

    load_model(data)
    saving.workspace().save_model(name, data)
    return key_of(data)


def use(key: str) -> None:
    """Have the current text, and no other, use a model."""
    settings = texts.current_work().paragraph_settings
    texts.change_work(paragraph_settings=replace(settings, model="own", model_key=key))


def delete(key: str) -> None:
    saving.workspace().delete_model(key)
