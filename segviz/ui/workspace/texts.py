"""Opening texts, and carrying settings from one to the next. All of it is safe in a callback."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from segviz import samples
from segviz.core import cache
from segviz.core.document import Document
from segviz.storage.saved_work import writing
from segviz.storage.work import Work
from segviz.storage.workspace import matches
from segviz.text.languages import detect_language
from segviz.topics.settings import changed
from segviz.ui.shell.state import Choices, remember, state
from segviz.ui.workspace import saving

LESSON = "lesson-"
"""Starts the key of a lesson's text. A sample's key is its name."""

_SIMILAR_LENGTH = 1.25


def current_work() -> Work:
    texts = state().texts
    work = find(texts.chosen or texts.default_sample)
    return work or _sample(texts.default_sample)


def find(key: str) -> Work | None:
    """Return the text with this key, as the visitor left it."""
    works = state().texts.works
    if key not in works and (saved := saving.load(key)):
        works[key] = saved
    return works.get(key) or (_sample(key) if key in samples.SAMPLES else None)


def own_names() -> dict[str, str]:
    """Return the names of the visitor's texts by key, without loading the saved ones."""
    saved, known = saving.attempt(lambda store: store.names()), state().saving
    here = (w for w in own_works() if saved is None or w.key in known.unsaved)
    return (saved or {}) | {work.key: work.name for work in here}


def search(words: str) -> dict[str, str]:
    """Return those of `own_names` whose name, text, titles or notes hold every word."""
    if not words.strip():
        return own_names()
    keys = saving.attempt(lambda store: store.search(words)) or set()
    keys |= {w.key for w in own_works() if matches(words, f"{writing(w)} {w.original.text}")}
    return {key: name for key, name in own_names().items() if key in keys}


def own_works() -> list[Work]:
    """Return the visitor's texts, and any others that they have edited, the latest first."""
    return [work for work in reversed(state().texts.works.values()) if is_own(work)]


def is_own(work: Work) -> bool:
    return work.is_edited or not (work.key in samples.SAMPLES or work.key.startswith(LESSON))


def is_sample() -> bool:
    """Return whether the current text is a bundled, model-written sample."""
    return current_work().key in samples.SAMPLES


def keep(work: Work) -> None:
    """Store a text or a change to it, in the visit and in the workspace."""
    visit = state()
    texts = visit.texts
    texts.works[work.key] = work
    visit.saving.unsaved.add(work.key)  # If Streamlit ends this run here, the next one saves.
    if not is_own(work):
        saving.discard(work.key)
    elif (kept := saving.save(work)) is not work:
        del texts.works[work.key]
        texts.works[kept.key] = kept
        if texts.chosen == work.key:
            texts.chosen, texts.entered = kept.key, (kept.key, len(kept.original.sentences))


def rename(key: str, name: str) -> None:
    catch_up(key)
    if work := find(key):
        keep(replace(work, name=name))


def delete(key: str) -> None:
    saving.attempt(lambda store: store.delete(key))
    _forget(key)
    cache.forget()  # Tokens and embeddings are kept by content, not by visit.


def catch_up(key: str) -> None:
    """Take over what another tab has done to a text."""
    visit = state()
    if not saving.is_stale(key):
        return
    old = visit.texts.works.pop(key, None)
    if (new := find(key)) is None or not is_own(new):
        if old:
            visit.texts.notice = f"{old.name} was deleted in another tab."
        _forget(key)
    elif old and key == visit.texts.chosen and visit.choices.topics == old.settings:
        paragraphs = visit.choices.paragraphs
        if paragraphs == old.paragraph_settings:
            paragraphs = new.paragraph_settings or paragraphs
        visit.choices = Choices(new.settings or visit.choices.topics, paragraphs)
        if visit.explore.with_paragraphs == old.shows_paragraphs:
            visit.explore.with_paragraphs = bool(new.shows_paragraphs)


def save_again() -> None:
    """Retry the texts that could not be saved. What still fails sets the problem anew."""
    visit = state()
    visit.saving.problem = ""
    for key in list(visit.saving.unsaved):
        keep(visit.texts.works[key])


def _forget(key: str) -> None:
    visit = state()
    for held in (visit.texts.works, visit.texts.rereaders, visit.saving.saved):
        held.pop(key, None)
    visit.saving.unsaved.discard(key)
    visit.explore.shown = None
    if visit.texts.chosen == key:
        visit.texts.chosen = None


def change_work(**changes: Any) -> None:
    """Change fields of the current text. A page's default sample thereby becomes the chosen one."""
    work = replace(current_work(), **changes)
    visit = state()
    if "outline" in changes and (outline := work.outline.present):
        # Under any other settings, a reload would fit again.
        work = replace(work, settings=outline.settings)
        visit.choices = replace(visit.choices, topics=outline.settings)
    visit.texts.chosen = work.key
    keep(work)


def open_work(fresh: Work, reread: Callable[[str | None], Document] | None = None) -> None:
    """Show a text on every page. If it was opened before, its edits and settings come back."""
    texts = state().texts
    catch_up(fresh.key)
    work = find(fresh.key) or fresh
    texts.works.pop(work.key, None)
    texts.chosen, texts.notice = work.key, ""
    keep(work)
    saving.attempt(lambda store: store.touch(work.key))
    if reread:
        texts.rereaders[work.key] = reread
    texts.errors = []
    enter()


def lend(document: Document, choices: Choices) -> None:
    """Show a lesson's text with its settings, until the visitor moves on to another text."""
    fresh = Work.of(document)
    open_work(replace(fresh, key=LESSON + fresh.key))
    visit = state()
    if lesson := visit.texts.before_lesson:
        visit.texts.before_lesson = (_without_lesson(*lesson[:2]), choices, lesson[2])
    visit.choices = choices


def leave_lesson() -> None:
    """If a lesson's text is open, go back to the visitor's last one, and to their settings."""
    if state().texts.before_lesson:
        others = (key for key in reversed(state().texts.works) if not key.startswith(LESSON))
        state().texts.chosen = next(others, None)
        enter()


def enter() -> Work:
    """Return the current text, with the settings made to suit it if it has just changed."""
    visit, work = state(), current_work()
    texts, length = visit.texts, len(work.original.sentences)
    key, suited = texts.entered or (None, length)
    if key == work.key:
        return work
    if lesson := texts.before_lesson:
        own, lent, own_length = lesson
        suited = own_length if visit.choices.topics.durations == lent.topics.durations else suited
        visit.choices, texts.before_lesson = _without_lesson(own, lent), None
    if work.key.startswith(LESSON):
        texts.before_lesson = (visit.choices, visit.choices, suited)
    topics = visit.choices.topics
    # Lengths chosen for an article make no sense for a book, but should survive a small edit.
    if max(length, suited) > _SIMILAR_LENGTH * min(length, suited):
        topics = replace(topics, durations=None, counts=None)
    # A link cannot carry a pasted text, so its settings also last for the first text given.
    if texts.linked and key and is_own(work):
        topics, texts.linked = texts.linked, None
    if work.original.times is None:
        topics = replace(topics, min_seconds=None)
    texts.entered = (work.key, length)
    if work.shows_paragraphs is not None:
        visit.explore.with_paragraphs = work.shows_paragraphs
    visit.choices = Choices(
        work.settings or topics, work.paragraph_settings or visit.choices.paragraphs
    )
    return work


def with_choices(work: Work) -> Work:
    """Return a text with the settings in force, or the very same if it has them."""
    visit = state()
    now: dict[str, Any] = {
        "settings": visit.choices.topics,
        "paragraph_settings": visit.choices.paragraphs,
        "shows_paragraphs": visit.explore.with_paragraphs,
    }
    return work if all(getattr(work, name) == now[name] for name in now) else replace(work, **now)


def keep_choices() -> None:
    """Let a text of the visitor's own remember the settings in force."""
    work = current_work()
    if is_own(work) and (chosen := with_choices(work)) is not work:
        keep(chosen)


def set_language(language: str | None) -> None:
    """Read the current text in another language. Once it is edited, its sentences stay."""
    work = current_work()
    reread = state().texts.rereaders.get(work.key)
    if reread and not work.is_edited:
        document = reread(language)
    else:
        document = replace(work.original, language=language or detect_language(work.original.text))
    change_work(original=document, language=language, opened=None)


def _sample(key: str) -> Work:
    return remember(
        ("sample", key), lambda: Work(key, samples.SAMPLES[key].title, samples.load(key))
    )


def _without_lesson(own: Choices, lent: Choices) -> Choices:
    """Return the visitor's own settings, but for those that they changed during the lesson."""
    now = state().choices

    return Choices(
        changed(own.topics, _differences(lent.topics, now.topics)),
        replace(own.paragraphs, **_differences(lent.paragraphs, now.paragraphs)),
    )


def _differences(old: object, new: object) -> dict[str, Any]:
    return {name: value for name, value in vars(new).items() if value != getattr(old, name)}
