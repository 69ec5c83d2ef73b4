"""The paragraph models that the visitor trained or opened. The one last used is "Your own"."""

from dataclasses import replace
from typing import TYPE_CHECKING

from segviz.storage.work import key_of
from segviz.ui.shell.state import state
from segviz.ui.workspace import saving

if TYPE_CHECKING:  # Slow to import, and Explore does without it.
    from segviz.paragraphs import Model


def is_model(data: bytes) -> bool:
    return data.lstrip()[:1] == b"{" and b'"segviz-paragraph-model"' in data[:200]


def names() -> dict[str, str]:
    here = {key: name for key, (name, _) in state().paragraphs.unsaved_models.items()}
    return here | (saving.attempt(lambda store: store.model_names()) or {})


def file_of(key: str) -> bytes | None:
    here = state().paragraphs.unsaved_models.get(key)
    return here[1] if here else saving.attempt(lambda store: store.load_model(key))


def own_model() -> "Model | None":
    from segviz.paragraphs import load_model

    page = state().paragraphs
    if page.own_model is None and (data := file_of(next(iter(names()), ""))):
        page.own_model = load_model(data)
    return page.own_model


def add(name: str, data: bytes) -> None:
    """Keep a model's file, and make it the visitor's own."""
    from segviz.paragraphs import load_model

    page, key = state().paragraphs, key_of(data)
    page.own_model = load_model(data)
    saving.attempt(lambda store: store.save_model(name, data))
    if key not in names():
        page.unsaved_models[key] = (name, data)


def use(name: str, data: bytes) -> None:
    add(name, data)
    visit = state()
    visit.choices = replace(
        visit.choices, paragraphs=replace(visit.choices.paragraphs, model="own")
    )


def delete(key: str) -> None:
    saving.attempt(lambda store: store.delete(key))
    page = state().paragraphs
    page.unsaved_models.pop(key, None)
    page.own_model = page.trained = None
