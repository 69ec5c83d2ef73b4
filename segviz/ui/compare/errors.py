"""The list of one method's errors, each with its text and its evidence."""

from collections import Counter
from functools import partial

import streamlit as st

from segviz import ui
from segviz.core.document import Document
from segviz.core.wording import counted, level_name
from segviz.evaluation.comparison import Comparison
from segviz.figures.compare_marks import comparison_marks
from segviz.figures.compare_tracks import Wording, tracks_figure
from segviz.metrics import OUTCOME_KINDS, Outcome
from segviz.topics import Result, supported
from segviz.topics.explanation.evidence import neighbours
from segviz.ui.compare.corrections import correction_button, undo_button
from segviz.ui.compare.options import Options, choose_method, focus_on, open_view
from segviz.ui.compare.study import NOTHING_TO_COMPARE, Study, run_study
from segviz.ui.shell.state import state

_PAGE_LENGTH = 6
_PANE_PIXELS = 368
_EXCERPT_CHARACTERS = 30
_FAR_FROM_EXPECTED = 2
"""The ratio from which a segment's length is worth pointing out as the cause of an error."""
_ERROR_KINDS = [kind for kind in OUTCOME_KINDS if kind != "hit"]


def show(document: Document, options: Options) -> None:
    study = run_study(document, options)
    if not study.compared:
        st.info(NOTHING_TO_COMPARE)
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        method = choose_method(study.compared, label_visibility="collapsed", width=170)
        comparison = study.comparison(method)
        listed = _filtered(comparison, study.wording)
    chosen = _chosen(listed)
    clickable_tracks(study, [method], [comparison], chosen)
    if pairing := _pairing(comparison):
        st.caption(ui.escape_markdown(pairing))
    if chosen is None:
        st.success("Nothing of these kinds to show.")
        undo_button()
        return

    left, middle, right = st.columns([5, 8, 7])
    with left:
        _error_list(comparison, study.wording, listed, chosen)
    inspected_for, gap = state().compare.inspected or (None, 0)
    if inspected_for != chosen or gap >= len(document.sentences):
        gap = chosen.gap
    result = study.results[method]
    evidence = ui.explained(result, gap, comparison.hypothesis_level(chosen.level))
    with middle:
        ui.reader(
            document,
            key="compare-error-text",
            marks=comparison_marks(
                comparison, study.wording.reference_name, _unsupported(result, comparison)
            ),
            highlights=ui.evidence_highlights(result, evidence),
            selected=gap,
            on_gap=lambda gap: setattr(state().compare, "inspected", (chosen, gap)),
            height=_PANE_PIXELS,
        )
    with right, st.container(gap="xsmall"):
        if gap == chosen.gap:
            happened = _what_happened(comparison, study.wording, chosen)
            cause = (
                "" if method in study.predictions else _length_mismatch(comparison, result, chosen)
            )
            st.caption(f"{ui.escape_markdown(happened)} {cause}".strip())
        if document.reference:
            with st.container(horizontal=True):
                if gap == chosen.gap and chosen.kind != "hit":
                    correction_button(comparison, chosen)
                undo_button()
        ui.evidence_panel(result, evidence)


def clickable_tracks(
    study: Study, methods: list[str], comparisons: list[Comparison], chosen: Outcome | None = None
) -> None:
    """Show the tracks. A click on a mark opens that boundary in this view."""

    def clicked() -> None:
        for point in st.session_state["tracks"].selection.points:
            if "customdata" in point:
                index, place = point["customdata"]
                outcome = comparisons[index].outcomes[place]
                page = state().compare
                page.kinds = [
                    *{*(_ERROR_KINDS if page.kinds is None else page.kinds), outcome.kind}
                ]
                page.depth = page.depth and len(comparisons[index].pairs) - outcome.level
                page.error = outcome
                focus_on(methods[index])
                open_view("errors")

    figure = tracks_figure(comparisons, study.wording, chosen)
    ui.chart(figure, "tracks", on_select=clicked, selection_mode="points")


def _unsupported(result: Result, comparison: Comparison) -> set[tuple[int, int]]:
    key = ("compare.supported", result.trace)
    verdicts = ui.remember(key, lambda: supported(result))
    return {
        (level, gap)
        for level, (_, ends) in enumerate(comparison.pairs)
        for gap, is_supported in zip(
            ends, verdicts[comparison.hypothesis_level(level)], strict=False
        )
        if not is_supported
    }


def _filtered(comparison: Comparison, wording: Wording) -> list[Outcome]:
    count = len(comparison.pairs)
    depths = {"All levels": None} | {
        f"{level_name(count - depth, count).capitalize()}s": depth for depth in range(1, count + 1)
    }
    name = next((n for n, depth in depths.items() if depth == state().compare.depth), "All levels")
    if count > 1:
        synced = ui.synced(
            "compare.level.box", name, lambda new: setattr(state().compare, "depth", depths[new])
        )
        st.selectbox("Level", list(depths), label_visibility="collapsed", width=130, **synced)
    outcomes = [each for each in comparison.outcomes if depths[name] in (None, count - each.level)]
    tally = Counter(outcome.kind for outcome in outcomes)
    is_flawless = all(outcome.kind == "hit" for outcome in comparison.outcomes)
    usual, asked = OUTCOME_KINDS if is_flawless else _ERROR_KINDS, state().compare.kinds
    kinds = [kind for kind in OUTCOME_KINDS if kind in (usual if asked is None else asked)]
    st.pills(
        "Kinds to list",
        OUTCOME_KINDS,
        selection_mode="multi",
        format_func=lambda kind: f"{wording.name(kind)} ({tally[kind]})",
        label_visibility="collapsed",
        wrap=True,
        **ui.synced("compare.kinds.box", kinds, partial(setattr, state().compare, "kinds")),
    )
    return sorted((each for each in outcomes if each.kind in kinds), key=_reading_order)


def _reading_order(outcome: Outcome) -> tuple[int, int]:
    return -outcome.level, outcome.gap


def _chosen(listed: list[Outcome]) -> Outcome | None:
    """Return the chosen error, or the next one if a correction or a filter has removed it."""
    last = state().compare.error
    later = (each for each in listed if last and _reading_order(each) >= _reading_order(last))
    return last if last in listed else next(later, listed[0] if listed else None)


def _error_list(
    comparison: Comparison, wording: Wording, listed: list[Outcome], chosen: Outcome
) -> None:
    place = listed.index(chosen)
    first = place - place % _PAGE_LENGTH
    labels = {_label(comparison, wording, o): o for o in listed[first : first + _PAGE_LENGTH]}
    with st.container(border=True):
        st.radio(
            "Errors",
            list(labels),
            captions=[_opening(comparison.document, each.gap) for each in labels.values()],
            label_visibility="collapsed",
            **ui.synced(
                "compare.error.box",
                _label(comparison, wording, chosen),
                lambda label: _choose(labels.get(label)),
            ),
        )
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        for label, step in (("Previous", -1), ("Next", 1)):
            # They go round, because a disabled button would lose the keyboard's focus.
            st.button(label, on_click=partial(_choose, listed[(place + step) % len(listed)]))
        st.caption(f"{place + 1:,} of {len(listed):,}", width="content")


def _pairing(comparison: Comparison) -> str:
    """Say which levels are compared, where the settings and this view name them differently."""
    own, paired = len(comparison.hypothesis), len(comparison.pairs)
    renamed = [
        f"its {theirs}s are scored as {ours}s"
        for level in reversed(range(paired))
        if (theirs := level_name(comparison.hypothesis_level(level), own))
        != (ours := level_name(level, paired))
    ]
    return f"{comparison.method} has {own} levels: {', and '.join(renamed)}." if renamed else ""


def _label(comparison: Comparison, wording: Wording, outcome: Outcome) -> str:
    level = level_name(outcome.level, len(comparison.pairs))
    return f"{wording.name(outcome.kind)}: {level} at {outcome.gap + 1}"


def _opening(document: Document, gap: int) -> str:
    sentence = document.passage(gap, gap + 1)
    is_long = len(sentence) > _EXCERPT_CHARACTERS
    return ui.escape_markdown(
        sentence[:_EXCERPT_CHARACTERS].rsplit(" ", 1)[0] + "…" if is_long else sentence
    )


def _what_happened(comparison: Comparison, wording: Wording, outcome: Outcome) -> str:
    level = level_name(outcome.level, len(comparison.pairs))
    reference_name = "the reference" if comparison.document.reference else wording.reference_name
    if outcome.expected and outcome.found:
        offset = outcome.found - outcome.expected
        distance = counted(abs(offset), "sentence")
        direction = "later" if offset > 0 else "earlier"
        where = f"{distance} {direction} than" if offset else "at the same place as"
        return f"{comparison.method} starts this {level} {where} {reference_name}."
    sides = (reference_name, comparison.method)
    has, lacks = sides if outcome.expected else sides[::-1]
    instead = "has only a finer boundary" if outcome.kind == "wrong level" else "does not"
    return f"Here {has} starts a {level}, and {lacks} {instead}."


def _length_mismatch(comparison: Comparison, result: Result, outcome: Outcome) -> str:
    """Point out a common cause: the true segment is far from the length asked for."""
    if not comparison.document.reference or (outcome.expected and outcome.found):
        return ""
    start, end = neighbours(comparison.pairs[outcome.level][0], outcome.gap)
    asked = result.durations[comparison.hypothesis_level(outcome.level)]
    if outcome.found:
        which, length = "around it", end - start
        is_far = length >= asked * _FAR_FROM_EXPECTED
    else:
        sides = {"before it": outcome.gap - start, "after it": end - outcome.gap}
        which, length = min(sides.items(), key=lambda side: side[1])
        is_far = length <= asked / _FAR_FROM_EXPECTED
    level = level_name(outcome.level, len(comparison.pairs))
    sentences = counted(length, "sentence")
    return (
        f"The reference's {level} {which} has {sentences}; the setting asks for {asked:,.0f}."
        if is_far
        else ""
    )


def _choose(error: Outcome | None) -> None:
    state().compare.error = error
