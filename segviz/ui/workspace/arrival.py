"""Opening the text that a link names, with the link's settings."""

from collections.abc import Mapping
from typing import Any

from segviz.controller import links
from segviz.controller.controller import Controller
from segviz.samples import SAMPLES
from segviz.text import LANGUAGES
from segviz.ui.server import visitors
from segviz.ui.shell import address
from segviz.ui.shell.state import state
from segviz.ui.workspace import texts


def follow_link(page: links.Page) -> None:
    """Do nothing unless this run is an arrival."""
    visit, arrival = state().texts, state().address
    if "text" in arrival.taken:
        return
    address.take("text")
    given, is_return = arrival.given, arrival.is_return
    fields = links.fields_of(given, page)
    has_settings = fields != links.fields_of({}, page)
    language = given["language"] if given.get("language") in LANGUAGES else None
    if arrival.text and (controller := visitors.texts().get(arrival.text)):
        _come_back(controller, fields if is_return else {}, given)
    elif "text" in given and (controller := visitors.texts().get(given["text"])):
        texts.show(controller)
        if is_return:
            controller.update(**links.fields_for(controller.work, fields))
        elif has_settings and not _has(controller, fields):
            visit.passed_over = fields
    elif "text" in given and given.get("sample") not in SAMPLES:
        visit.chosen, visit.samples, visit.awaited = None, {}, fields
        # It may well be in a workspace that is locked, and the page says how to get in.
        if not visitors.is_locked_out():
            visit.notice = "The text of that link is not here. Paste or upload it again."
    elif given.get("sample") in SAMPLES:
        _open_sample(given["sample"], language, fields, has_settings)
    elif has_settings or language:
        _open_sample(visit.default_sample, language, fields, has_settings)
        visit.awaited = fields  # A link cannot carry a pasted text.
    elif is_return:
        _open_sample(visit.default_sample, None, fields, has_settings)
        visit.chosen, visit.samples = None, {visit.default_sample: texts.current_work().id}
    elif not (given.keys() - {"mode"} or state().runs):
        visit.chosen = next(iter(visitors.texts().names()), visit.chosen)


def _come_back(controller: Controller, fields: dict[str, Any], given: Mapping[str, str]) -> None:
    """Show the very text that the tab had here, before Back or before a lost connection."""
    texts.show(controller)
    controller.update(**links.fields_for(controller.work, fields))
    if not given.keys() & {"text", "sample"}:  # It was the page's own sample, and not a choice.
        visit = state().texts
        visit.chosen, visit.samples = None, {controller.work.origin: controller.work.id}


def _open_sample(
    name: str, language: str | None, fields: dict[str, Any], has_settings: bool
) -> None:
    visit, own = state().texts, visitors.texts()
    last = own.get(visit.samples[name]) if name in visit.samples else None
    if last and last.work.language == language and state().address.is_return:
        last.update(**fields)
    if last and last.work.language == language and _has(last, fields):
        texts.show(last)
        return
    edited = own.edited_sample(name)
    is_bare = not (has_settings or language)
    controller = edited if edited and is_bare else own.sample(name, language, **fields)
    texts.show(controller)
    if edited and not controller.work.is_edited:
        visit.notice = (
            "This is a fresh copy of the sample, with the link's settings. The one that you "
            "edited is in the list of texts."
        )


def _has(controller: Controller, fields: Mapping[str, Any]) -> bool:
    wanted = links.fields_for(controller.work, fields)
    return all(getattr(controller.work, name) == value for name, value in wanted.items())
