"""The corpus's own settings and language. While Many texts is open, the URL's are these."""

from dataclasses import replace
from typing import Any

import streamlit as st

from segviz import samples, ui
from segviz.controller import links
from segviz.core.document import Document
from segviz.storage import corpus
from segviz.text import LANGUAGES
from segviz.topics import Settings
from segviz.topics.settings import changed
from segviz.topics.units import durations_used
from segviz.ui.server import visitors
from segviz.ui.shell.state import state
from segviz.ui.workspace import saving, texts
from segviz.ui.workspace.controls import Target


def target() -> Target:
    return Target(_longest_text(), state().corpus.settings, _change, _language_control)


def read_address(is_open: bool) -> None:
    """Take an arrival's settings for the corpus if it `is_open`, before any text can take them."""
    is_arriving = "language" not in state().address.taken
    given = ui.address.take("language", *links.to_parameters(Settings()))
    if not is_open:
        return
    if state().corpus.kept is None:
        _load(is_overruled=is_arriving and any(map(_is_setting, state().address.given)))
    if given.get("language") in LANGUAGES:
        state().corpus.language = given["language"]
    elif "language" in given or not (state().corpus.memo or state().corpus.language):
        state().corpus.language = saving.attempt(corpus.load_language)
    if given.keys() - {"language"}:
        visit, settings = state().corpus, links.from_parameters(given)
        if settings.counts:  # A corpus's texts share their lengths, not their counts.
            durations = durations_used(_longest_text(), settings)
            settings = replace(settings, durations=durations, counts=None)
        visit.settings = replace(settings, keep_headings=False)
    # The link still says which text the other views show.
    named = ui.address.take("text", "sample")
    if state().texts.chosen is None and any(named.values()):
        if controller := visitors.texts().get(state().address.text or named.get("text", "")):
            texts.show(controller)
        elif named.get("sample") in samples.SAMPLES:
            texts.show(texts.sample(named["sample"]))


def write_address() -> None:
    """Put the corpus's settings in the place of the text's."""
    visit, address = state().corpus, state().address
    own = links.to_parameters(visit.settings) | {"language": visit.language}
    address.wanted = {name: text for name, text in address.wanted.items() if name not in own}
    ui.address.show(own)
    _save()


def _is_setting(parameter: str) -> bool:
    return parameter.rpartition(".")[2] in links.to_parameters(Settings())


def _load(is_overruled: bool) -> None:
    """Go on with the saved settings, unless a link has brought its own."""
    visit = state().corpus
    visit.kept = saving.attempt(corpus.load_settings) or {}
    if not is_overruled:
        rows = {name: links.from_parameters(spelt) for name, spelt in visit.kept.items()}
        visit.settings = rows.pop("", visit.settings)
        state().compare.rows.setdefault("", {}).update(rows)


def _save() -> None:
    visit = state().corpus
    rows = {"": visit.settings, **state().compare.rows.get("", {})}
    spelt = {
        name: {key: text for key, text in links.to_parameters(each).items() if text}
        for name, each in rows.items()
        if each != Settings()
    }
    if spelt != visit.kept:
        visit.kept = spelt
        saving.attempt(lambda store: corpus.save_settings(store, spelt))


@st.cache_resource(show_spinner=False)
def sample_documents() -> list[Document]:
    return [samples.load(key) for key in samples.SAMPLES]


def _longest_text() -> Document:
    scored = state().corpus.evaluation
    documents = [text.document for text in scored[1].texts.values()] if scored else []
    return max(documents or sample_documents(), key=lambda each: len(each.sentences))


def _change(**changes: Any) -> None:
    state().corpus.settings = changed(state().corpus.settings, changes)


def _language_control() -> None:
    def change(code: str) -> None:
        state().corpus.language = code or None
        saving.attempt(lambda store: corpus.save_language(store, code or None))

    st.selectbox(
        "Language",
        ["", *sorted(LANGUAGES, key=LANGUAGES.__getitem__)],
        format_func=lambda code: LANGUAGES.get(code, "Detect"),
        help="Decides how every text's sentences are split, and its stems and stop words.",
        **ui.synced("corpus.language", state().corpus.language or "", change),
    )
