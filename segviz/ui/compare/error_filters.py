"""The controls above the table of errors."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import streamlit as st

from segviz import ui
from segviz.evaluation import Evaluation
from segviz.evaluation.boundaries import KINDS, Boundary
from segviz.evaluation.selection import ANY_TAG, NO_TAG, Selection
from segviz.evaluation.slices import ASPECTS
from segviz.ui.compare.corpus_controls import choose_depth
from segviz.ui.compare.labels import label_of
from segviz.ui.shell.state import Compare, Corpus, state

_USUAL_SAMPLE = 50


def keeper() -> Compare | Corpus:
    """Return what holds the filters and the list: the corpus has its own, and so has one text."""
    return state().corpus if state().compare.view == "corpus" else state().compare


def current() -> Selection:
    return keeper().selection or Selection()


def change(**fields: Any) -> None:
    keeper().selection = replace(current(), **fields)


def seek(boundary: Boundary) -> None:
    """Go to a boundary in the table, and lift the filters that could hide it. For callbacks."""
    page, chosen = state().compare, current()
    page.sought, page.depth = boundary, page.depth and boundary.depth
    if not ((listed := keeper().listed) and boundary in listed.errors):
        kinds = tuple(kind for kind in KINDS if kind in (*chosen.kinds, boundary.kind))
        keeper().selection = Selection(chosen.method and boundary.method, kinds)


def filters(evaluation: Evaluation, tags: Sequence[str]) -> Selection:
    """Draw the filters. One that names a system or a tag that has gone is lifted."""
    systems = evaluation.systems
    with st.container(
        horizontal=True, vertical_alignment="center", gap="xsmall", key="error-filters"
    ):
        names = {(None,): "All systems"} | {(name,): label_of(name) for name in systems}
        _choice("System", ("method",), names, 150)
        st.pills(
            "Kinds to list",
            KINDS,
            selection_mode="multi",
            format_func=str.capitalize,
            label_visibility="collapsed",
            **ui.synced(
                "errors.kinds", list(current().kinds), lambda new: change(kinds=tuple(new))
            ),
        )
        rivals: dict[tuple[Any, ...], str] = {(None, True): "Whatever others do"}
        for name in systems:
            if name != current().method and len(systems) > 1:
                rivals[name, True] = f"Where {label_of(name)} is right"
                rivals[name, False] = f"Where {label_of(name)} errs too"
        _choice("Other system", ("rival", "rival_is_right"), rivals, 215)
        depth = choose_depth(evaluation, pooled=True)
        with st.popover("Sample, search"):
            _rare_filters(tags)
    return replace(current(), depth=depth)


def applied(chosen: Selection) -> None:
    """Show the filters that are out of sight, each as a button that lifts it."""
    shown: dict[str, tuple[str, object]] = {}
    if chosen.sample:
        shown["sample"] = f"Sample of {chosen.sample:,}, seed {chosen.seed}", None
    if chosen.slice:
        shown["slice"] = _slice_name(*chosen.slice), None
    if chosen.tag:
        shown["tag"] = _tag_name(chosen.tag), None
    if chosen.words:
        shown["words"] = f"“{chosen.words}”", ""
    for field, (name, lifted) in shown.items():
        label = f"{ui.escape_markdown(name)} ✕"
        st.button(label, f"lift-{field}", on_click=change, kwargs={field: lifted}, type="tertiary")


def _rare_filters(tags: Sequence[str]) -> None:
    chosen = current()
    st.toggle(
        "Draw a random sample",
        help="The same seed draws the same errors, and a larger sample holds the smaller.",
        **ui.synced(
            "errors.sampled",
            bool(chosen.sample),
            lambda on: change(sample=on * _USUAL_SAMPLE or None),
        ),
    )
    with st.container(horizontal=True, wrap=False):
        size = ui.synced("errors.size", chosen.sample or _USUAL_SAMPLE, _setter("sample"))
        st.number_input("Size", 1, 100_000, step=10, disabled=not chosen.sample, **size)
        seed = ui.synced("errors.seed", chosen.seed, _setter("seed"))
        st.number_input("Seed", 0, 10**9, disabled=not chosen.sample, **seed)
    words = ui.synced("errors.words", chosen.words, _setter("words"))
    st.text_input("Words in the name, the two sentences or the note", **words)
    named = {(tag,): _tag_name(tag) for tag in (ANY_TAG, NO_TAG, *tags)}
    _choice("Tag", ("tag",), {(None,): "Tagged or not"} | named)
    slices = {
        ((aspect, index),): _slice_name(aspect, index)
        for aspect, each in ASPECTS.items()
        for index in range(len(each.labels))
    }
    _choice("Slice", ("slice",), {(None,): "Any slice"} | slices)


def _choice(
    label: str, fields: tuple[str, ...], names: dict[Any, str], width: Any = "stretch"
) -> None:
    """Draw a list whose every entry sets `fields`. The first entry is no filter."""
    values = {name: dict(zip(fields, each, strict=True)) for each, name in names.items()}
    chosen = names.get(tuple(getattr(current(), field) for field in fields))
    if chosen is None:
        change(**values[chosen := next(iter(values))])
    if len(names) > 1:
        synced = ui.synced(f"errors.{fields[0]}", chosen, lambda name: change(**values[name]))
        st.selectbox(label, list(values), label_visibility="collapsed", width=width, **synced)


def _setter(field: str) -> Callable[[Any], None]:
    return lambda value: change(**{field: value})


def _slice_name(aspect: str, index: int) -> str:
    return f"{ASPECTS[aspect].title}: {ASPECTS[aspect].labels[index].lower()}"


def _tag_name(tag: str) -> str:
    return {ANY_TAG: "With any tag", NO_TAG: "With no tag"}.get(tag, f"Tagged “{tag}”")
