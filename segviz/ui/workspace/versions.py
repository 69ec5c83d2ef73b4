"""Replacing one of the visitor's texts by a new version of its file."""

import streamlit as st

from segviz.controller.controller import Controller
from segviz.core.document import Document
from segviz.core.wording import counted
from segviz.errors import InputError
from segviz.readers import read_bytes
from segviz.ui.server import visitors
from segviz.ui.shell.messages import escape_markdown
from segviz.ui.shell.state import state, uninterrupted
from segviz.ui.workspace import texts


def replace_with_file(text_id: str, name: str, data: bytes) -> list[str]:
    """Replace a text and open it. Return what followed, and then what could not be placed."""
    controller = visitors.texts().get(text_id)
    if controller is None:
        raise InputError("That text has been deleted. Upload the file as a new text.")
    try:
        document = read_bytes(data, name, controller.work.language)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    return _replace(controller, document)


def offer(added: Controller) -> None:
    """If this text was uploaded under the name of another, offer to make it that one's version."""
    old_id = state().texts.namesakes.get(added.work.id)
    if old_id and (name := visitors.texts().names().get(old_id)):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.info(escape_markdown(f"This differs from your {name}, so it is a new text."))
            st.button(
                "Make it the new version",
                help="The other text takes these words, and keeps its outline, titles and notes.",
                on_click=_accept,
                args=(added, old_id),
            )


def _accept(added: Controller, old_id: str) -> None:
    with uninterrupted():
        visit = state().texts
        try:
            if visit.namesakes.pop(added.work.id, None) and (old := visitors.texts().get(old_id)):
                visit.notice = " ".join(_replace(old, added.work.original))
                if added.work.is_edited:
                    visit.notice += f" {added.work.name} stays too, since you have edited it."
                elif not old.saver.problem:
                    texts.delete(added.work.id)
        except InputError as error:
            visit.errors = [str(error)]


def _replace(controller: Controller, document: Document) -> list[str]:
    before = controller.work.original
    controller.revise(document)
    texts.show(controller)
    work = controller.work
    if work.original is before or work.outline is None:
        return [f"That file is the same as {work.name}, so nothing has changed."]
    sections = [section for row in work.outline.segmentation.rows for section in row]
    counts = {
        "section": len(sections),
        "title": sum(bool(section.title) for section in sections),
        "note": sum(bool(section.note) for section in sections),
        "tag": sum(len(section.tags) for section in sections),
    }
    kept = ", ".join(counted(count, thing) for thing, count in counts.items() if count)
    followed = f"{work.name} now has the new version. Its outline followed, with {kept}."
    return [f"{followed} Undo, on Explore, takes this back.", *controller.unplaced]
