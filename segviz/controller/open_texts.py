"""One person's texts: the workspace, and a controller for each text that is open."""

import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from segviz import samples
from segviz.controller.controller import Controller
from segviz.controller.saving import Saver
from segviz.core import cache, stopping
from segviz.readers import as_document
from segviz.storage.index import Index, add_to_index
from segviz.storage.memory import MAX_BYTES, MemoryWorkspace
from segviz.storage.work import ParagraphSettings, Work, new_id
from segviz.storage.workspace import Workspace, WorkspaceError
from segviz.storage.writing import with_headings
from segviz.text.matching import fold
from segviz.topics import Settings

Value = TypeVar("Value")

_BYTES_PER_CHARACTER = 30
_MOST_IDLE = 6
"""How many texts that no viewer shows keep their undo history."""


class OpenTexts:
    """`agreed` are the embedding models that the person agreed to download."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.agreed: set[str] = set()
        self._open: dict[str, Controller] = {}
        # A page may still hold a controller that was let go, and a text must never have two.
        self._held: WeakValueDictionary[str, Controller] = WeakValueDictionary()
        self._lock = threading.RLock()

    def get(self, text_id: str) -> Controller | None:
        """Return a text's one controller.

        Raises:
            InputError: The text is damaged, or the workspace cannot be read.
        """
        with self._lock:
            controller = self._held.get(text_id)
            if controller is None and (stored := self.workspace.load(text_id)):
                controller = Controller(stored.work, Saver(self.workspace, stored), self.agreed)
            return controller and self._keep(controller)

    def add(self, work: Work) -> Controller:
        """Add a text, under a name and an id that no other has."""
        with self._lock:
            if work.is_own:
                work = replace(work, name=_free_name(work.name, set(self.names().values())))
            if work.id in self._held or self._ask(lambda store: store.revision(work.id), None):
                work = replace(work, id=new_id())
            settings = work.paragraph_settings
            if settings.model == "own" and not settings.model_key:  # An older file names none.
                latest = next(iter(self._ask(Workspace.model_names, dict[str, str]())), "")
                work = replace(work, paragraph_settings=replace(settings, model_key=latest))
            controller = Controller(work, Saver(self.workspace), self.agreed)
            controller.save()
            self._keep(controller)
        if work.is_own and (stored := controller.saver.stored):
            with stopping.watched(None):
                add_to_index(self.workspace, stored)
        return controller

    def like(self, work: Work) -> Iterator[Controller]:
        """Yield the texts with the very same document, down to its name, times and speakers."""
        return self._among(
            self._ask(lambda store: store.ids_like(work), []),
            lambda other: other.original == work.original,
        )

    def from_origin(self, origin: str) -> Iterator[Controller]:
        ids = self._ask(lambda store: store.ids_from(origin), list[str]())
        return self._among(ids, lambda other: other.origin == origin)

    def sample(self, name: str, /, language: str | None = None, **fields: Any) -> Controller:
        """Return a copy of a sample with these fields of its `Work`, an edited one if there is one.

        Other settings open another copy, so a link changes nothing that is open elsewhere.
        """
        wanted = {"language": language, **fields}
        with self._lock:
            for each in sorted(self.from_origin(name), key=lambda each: not each.work.is_edited):
                if all(getattr(each.work, field) == value for field, value in wanted.items()):
                    return each
            document = as_document(samples.load(name), language)
            return self.add(Work(samples.SAMPLES[name].title, document, origin=name, **wanted))

    def unedited_sample(self, name: str) -> Controller:
        """Return a copy of a sample with no edits and no settings."""
        return self.sample(
            name,
            settings=Settings(),
            paragraph_settings=ParagraphSettings(),
            shows_paragraphs=False,
            outline=None,
            reference=None,
            breaks=None,
            suggested={},
        )

    def edited_sample(self, name: str) -> Controller | None:
        return next((each for each in self.from_origin(name) if each.work.is_edited), None)

    def names(self) -> dict[str, str]:
        """Return the names of the person's texts by id, the one last used first."""
        unsaved = {work.id: work.name for work in self.unsaved() if work.is_own}
        return unsaved | self._ask(Workspace.names, dict[str, str]()) | unsaved

    def search(self, words: str) -> dict[str, str]:
        """Return those of `names` whose name, text, titles or notes hold every word."""
        if not words.strip():
            return self.names()
        names, needles, found = self.names(), list(map(fold, words.split())), {}
        writing = dict(self.index().writing(list(names)))
        for text_id, folded in self.index().folded(list(names)):
            written = with_headings(writing.get(text_id, []), folded.headings)
            beside = fold("\n".join([names[text_id], *(each.text for each in written)]))
            if all(needle in beside or needle in folded.text for needle in needles):
                found[text_id] = names[text_id]
        return found

    def index(self) -> Index:
        return Index(self.workspace, self.unsaved())

    def unsaved(self) -> list[Work]:
        with self._lock:
            return [each.work for each in reversed(self._open.values()) if _is_unsaved(each)]

    def size(self) -> int:
        """Return about how many bytes of memory these texts hold, the shared cache aside."""
        characters = sum(len(each.work.original.text) for each in list(self._open.values()))
        stored = self.workspace.size() if isinstance(self.workspace, MemoryWorkspace) else 0
        return min(stored + _BYTES_PER_CHARACTER * characters, 2 * MAX_BYTES)

    def delete(self, text_id: str) -> None:
        with self._lock:
            self._open.pop(text_id, None)
            if controller := self._held.pop(text_id, None):
                controller.close()
            self.workspace.delete(text_id)
        cache.forget()  # Tokens and fits are kept by content, not by text.

    def _among(self, ids: list[str], holds: Callable[[Work], bool]) -> Iterator[Controller]:
        unsaved = [work.id for work in self.unsaved() if holds(work)]
        return filter(None, map(self.get, dict.fromkeys([*unsaved, *ids])))

    def _ask(self, question: Callable[[Workspace], Value], otherwise: Value) -> Value:
        """The app runs on without its workspace. The next save says what is wrong with it."""
        with suppress(WorkspaceError):
            return question(self.workspace)
        return otherwise

    def _keep(self, controller: Controller) -> Controller:
        self._open.pop(controller.work.id, None)
        self._open[controller.work.id] = self._held[controller.work.id] = controller
        idle = [key for key, each in self._open.items() if _is_idle(each)]
        for text_id in idle[:-_MOST_IDLE]:
            del self._open[text_id]
        return controller


def _is_unsaved(controller: Controller) -> bool:
    return not controller.saver.has(controller.work, controller.applied)


def _is_idle(controller: Controller) -> bool:
    return not (controller.listeners or _is_unsaved(controller))


def _free_name(name: str, taken: set[str]) -> str:
    choices = (f"{name} ({number})" for number in range(2, len(taken) + 3))
    return name if name not in taken else next(each for each in choices if each not in taken)
