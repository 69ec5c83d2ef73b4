"""The text that this tab shows, by way of its controller. All of it is safe in a callback."""

from typing import Any

from segviz.controller.controller import Controller
from segviz.samples import SAMPLES
from segviz.storage.work import ParagraphSettings, Work
from segviz.topics.settings import Settings, changed
from segviz.ui.server import visitors
from segviz.ui.shell.state import state
from segviz.ui.workspace import saving


def current() -> Controller:
    visit, texts = state().texts, visitors.texts()
    if visit.chosen:
        if controller := texts.get(visit.chosen):
            return controller
        visit.chosen, visit.notice = None, "The text that was open here has been deleted."
    # The viewer tells no page of its changes, so a sample that has some is found to be chosen.
    for text_id in visit.samples.values():
        if (controller := texts.get(text_id)) and _is_worked_on(controller.work):
            visit.chosen = text_id
            return controller
    return sample(visit.default_sample)


def _is_worked_on(work: Work) -> bool:
    usual = (Settings(), ParagraphSettings(), False, None)
    own = (work.settings, work.paragraph_settings, work.shows_paragraphs, work.language)
    return work.is_edited or own != usual


def sample(name: str) -> Controller:
    """Return this tab's unedited copy of a sample."""
    visit, texts = state().texts, visitors.texts()
    controller = texts.get(visit.samples[name]) if name in visit.samples else None
    if controller is None or controller.work.is_edited:
        controller = texts.unedited_sample(name)
    visit.samples[name] = controller.work.id
    return controller


def current_work() -> Work:
    return current().work


def is_sample() -> bool:
    """Return whether the current text is a bundled, model-written sample."""
    return current_work().origin in SAMPLES


def show(controller: Controller) -> None:
    """Make this the text of every page."""
    visit, work = state().texts, controller.work
    visit.chosen, visit.notice, visit.errors, visit.passed_over = work.id, "", [], {}
    visit.awaited = {}
    if work.origin in SAMPLES:
        visit.samples[work.origin] = work.id
    saving.attempt(lambda store: store.touch(work.id))


def delete(text_id: str) -> None:
    visit = state().texts
    visitors.texts().delete(text_id)
    visit.rereaders.pop(text_id, None)
    if visit.chosen == text_id:
        visit.chosen, visit.samples = None, {}


def change_work(**fields: Any) -> None:
    """Change fields of the current text."""
    current().update(**fields)


def change_settings(**changes: Any) -> None:
    """Change some of the current text's topic settings."""
    controller = current()
    with controller.lock:
        controller.update(settings=changed(controller.work.settings, changes))
