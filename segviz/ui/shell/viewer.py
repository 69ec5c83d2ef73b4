"""The viewer as a component: its data, and the answers to its questions."""

from bisect import bisect_right
from collections.abc import Callable, Hashable
from contextlib import suppress
from html import escape
from itertools import count
from pathlib import Path
from typing import Any
from uuid import uuid4

import streamlit as st
from streamlit.components.v1 import declare_component

from segviz.errors import InputError
from segviz.figures.browser import plotly_script
from segviz.figures.evidence import explanation_data
from segviz.figures.runs import run_part, starts_part
from segviz.figures.viewer import fit_part, outline_part, text_part, viewer_script, viewer_style
from segviz.topics.result import Result
from segviz.topics.titles.choosing import alternatives
from segviz.topics.titles.retitled import suggested_for
from segviz.ui import editing
from segviz.ui.dials import show_effect
from segviz.ui.editing import Subject
from segviz.ui.shell.fitting import check_ready, explained
from segviz.ui.shell.messages import show_error
from segviz.ui.shell.progress import progress
from segviz.ui.shell.state import remember
from segviz.ui.shell.widgets import note_viewer_message

_HERE = Path(__file__).parent
_viewer = st.components.v2.component(
    "segviz_viewer",
    css=viewer_style(),
    js=viewer_script()
    + "".join((_HERE / name).read_text(encoding="utf-8") for name in ("dials.js", "viewer.js")),
    isolate_styles=False,  # Plotly puts its styles in the document's head.
)
_messenger = st.components.v2.component(
    "segviz_messenger", js=(_HERE / "messenger.js").read_text(encoding="utf-8")
)


def load_plotly() -> None:
    """Have the browser fetch Plotly from this server. Call it first, to overlap the fit."""
    # Declaring a component is the one way to make Streamlit serve a folder of an installed package.
    script = plotly_script()
    folder = declare_component("plotly", path=script.parent)
    _send("plotly", f"component/{folder.name}/{script.name}")


def viewer(subject: Subject, paragraphs: list[int] | None = None) -> None:
    """Show the pyramid, the outline and the text, with the editor. Needs `load_plotly`."""
    result, is_outline = subject.result, subject.field == "outline"
    key = "viewer" if is_outline else f"viewer-{subject.field}"
    document = result.document
    text = _part(
        ("text", document.digest, result.tokens.digest, document.name), lambda: text_part(result)
    )
    fit_key = ("fit part", subject.levels, result.trace if result.steps else None)
    fit = _part(fit_key, lambda: fit_part(result, subject.levels))
    suggested = tuple(suggested_for(result).items())
    outline = _part(
        ("outline", text["id"], fit["id"], result.segmentation, suggested, *(paragraphs or ())),
        lambda: outline_part(result, paragraphs, is_outline, subject.can_write),
    )

    def edits_sent() -> None:
        note_viewer_message()
        editing.receive(subject, st.session_state[key]["edits"])

    asked = _viewer(
        key=key,
        data=({"key": key, "explains": is_outline},),
        on_edits_change=edits_sent,
        on_question_change=note_viewer_message,
        on_place_change=note_viewer_message,
        on_run_change=note_viewer_message,
        on_dial_change=lambda: None,
    )
    # A newer message can end a run before its callbacks, which Streamlit then does not repeat.
    if asked.get("edits") and editing.receive(subject, asked["edits"]):
        st.rerun()
    parts = {"text": text, "fit": fit, "outline": outline}
    for name, part in parts.items():
        _send(name, part)
    question, place = asked.get("question"), asked.get("place")
    is_asked = question and question["text"] == text["source"]["id"]
    reply = {
        **editing.status(subject),
        "key": key,
        "ids": {name: part["id"] for name, part in parts.items()},
        "explanation": _explanation(result, question) if question and is_asked else None,
        "help": place
        and remember(("help", outline["id"], *place.values()), lambda: _help(subject, **place)),
    }
    _send("reply", reply)
    # Last, since it takes a fit or more. The request names the outline that it was made on.
    wanted = asked.get("run")
    _send("run", _run(result, wanted) if wanted and wanted["outline"] == outline["id"] else None)
    if is_outline:
        _effect(result, asked.get("dial"))


def _effect(result: Result, dial: str | None) -> None:
    slot, numbers = st.container(key="signal-effect").empty(), count()

    def send(part: dict[str, Any] | None) -> None:
        with slot:
            _send("effect", part, str(next(numbers)))

    if dial is None:
        send(None)
        return
    with suppress(InputError):
        show_effect(result, dial, send)


def _run(result: Result, wanted: dict[str, Any]) -> dict[str, Any]:
    """Answer a request for another run of the ascent, or for several random ones."""
    kind, seed = wanted["kind"], int(wanted["seed"])
    key = ("run", wanted["outline"], kind, seed)

    def compute() -> dict[str, Any]:
        check_ready(result.document, result.settings)
        with progress("Running the ascent again…", key):
            return starts_part(result) if kind == "starts" else run_part(result, kind, seed)

    try:
        return remember(key, compute) | {"number": wanted["number"]}
    except InputError as error:
        show_error(error)
        return {"number": wanted["number"]}


def _part(key: tuple[Hashable, ...], compute: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    return remember(key, lambda: compute() | {"id": uuid4().hex})


def _send(name: str, part: object, suffix: str = "") -> None:
    # In a tuple, because Streamlit imports pandas to look into a dictionary.
    _messenger(key=f"signal-{name}{suffix}", data=({"name": name, "part": part},))


def _help(subject: Subject, level: int, sentence: int) -> dict[str, Any] | None:
    """Answer for the section that holds `sentence`. None if the model is not at hand."""
    segmentation = subject.result.segmentation
    if subject.help and level < segmentation.level_count and sentence < segmentation.length:
        ends = segmentation.levels[level]
        index = bisect_right(ends, sentence)
        start, end = [0, *ends][index], ends[index]
        with suppress(InputError):
            split, nearby = subject.help(level, start, end)
            titles = alternatives(subject.result, level, index)
            section = {"level": level, "start": start, "end": end}
            return section | {"split": split, "nearby": nearby, "titles": titles}
    return None


def _explanation(result: Result, question: dict[str, Any]) -> dict[str, Any] | None:
    gap, level = question["gap"], min(question["level"], len(result.levels) - 1)
    if gap >= len(result.document.sentences):  # Another language split the text differently.
        return None
    try:
        answer = explanation_data(result, explained(result, gap, level))
    except InputError as error:
        show_error(error)
        answer = {"html": f"<p>{escape(str(error))}</p>", "highlights": []}
    return question | {"level": level} | answer
