"""The reflowed text with its reasons, and the comparison with the per-sentence classifier."""

import math
from pathlib import Path

import streamlit as st

from segviz import ui
from segviz.core.wording import counted
from segviz.figures import paragraphs as figures
from segviz.metrics.boundaries import Tally
from segviz.paragraphs.explanation import explain_gap
from segviz.ui.paragraphs.analysis import Analysis, as_corrected
from segviz.ui.paragraphs.controls import Choices, change, choose_view
from segviz.ui.server import visitors

_NAMES = ("Semi-Markov model", "Per-sentence SVM")
_SCORES_HELP = (
    "Breaks count only at their exact place. **Precision** is the share of the model's breaks "
    "that the author made, and **recall** the share of the author's that the model found. "
    "**F1** balances the two. **Accuracy** is the share of all gaps judged rightly. Breaks that "
    "are given, such as those at headings and lists, are not counted."
)
_CONTRIBUTIONS_HELP = (
    "The margin is the score of the best paragraphs with a break here, minus that of the best "
    "without one. The bars add up to it. Hover over a bar for its strongest features."
)
_NAMES_HELP = (
    "A contribution is a feature's weight times its value. *Before* and *after* are the "
    "sentences on the two sides of the gap. In a pattern of quotes, S is speech and N is "
    "narration."
)

_MARKED = "The text shows them with ✎. Every score and margin is the model's, without them."
_WHOSE = {
    "text": _MARKED,
    "compare": _MARKED,
    "path": "The search below is the model's, without them.",
    "train": "Training learns from the file's own breaks, and not from them.",
}


def headline(analysis: Analysis, choices: Choices) -> None:
    """Show the count, the choice of view, the download and any notes on what the model found."""
    texts, controller = visitors.texts(), ui.current()
    work, found = controller.work, analysis.found

    # An edit starts no run. So the editor does its own counting, and the file is made on demand.
    def file() -> bytes:
        return as_corrected(texts.get(work.id) or controller).to_text().encode(errors="replace")

    is_editing = choices.view == "edit"
    words = "Click a gap to cut or join" if is_editing else analysis.shown.summary
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(f'<p class="segviz-headline" role="status">{words}</p>')
        choose_view(choices)
        name = f"{Path(work.document.name).stem or 'text'}-paragraphs.txt"
        st.download_button("Download text", file, name, "text/plain", on_click="ignore")
    with st.container():  # Also when empty, so that the view below keeps its place.
        for note in found.notes:
            st.info(ui.escape_markdown(note))
        if analysis.corrected and not is_editing:
            breaks = counted(len(analysis.corrected.cuts), "break")
            st.caption(
                f"The model alone makes {counted(len(found.ends), 'paragraph')}. Your corrections "
                f"add {breaks} and remove {len(analysis.corrected.joins):,}. "
                f"{_WHOSE[choices.view]}"
            )
        if not math.isclose(found.ends[-1], len(work.document.sentences), rel_tol=0.05):
            sentences = counted(found.ends[-1], "sentence")
            st.caption(f"Without its line breaks, the text splits into {sentences}.")


def text_view(analysis: Analysis, choices: Choices) -> None:
    found, truth = analysis.found, analysis.truth
    margins = analysis.candidates.margins(found.offset)
    gap = choices.gap if 0 < choices.gap < len(margins) else _first_free_gap(analysis)
    if gap is not None:
        figure = figures.margin_figure(found, margins, truth, gap, analysis.corrected)
        ui.chart(figure, "margins", on_select=_margin_clicked, selection_mode="points")
    text, side = st.columns([11, 9], gap="medium")
    with text:
        if truth:
            _scores(truth.tally(found.ends), bool(analysis.corrected))
        _reader(analysis, "paragraph-text", gap, 375)
        if gap is not None:
            st.caption(
                "Click any gap in the text, or any point in the plot, to see its reasons. "
                "In the text, the arrow keys and Enter choose one too."
            )
    with side:
        if gap is None:
            st.caption("There is no gap between sentences for the model to judge.")
        else:
            _reasons(analysis, gap)
    if truth:
        with side:
            _curves({_NAMES[0]: analysis})


def comparison_view(model: Analysis, rival: Analysis) -> None:
    both = dict(zip(_NAMES, (model, rival), strict=True))
    explanations = ("chooses whole paragraphs together", "judges each gap alone")
    for column, name, explanation in zip(st.columns(2), both, explanations, strict=True):
        analysis = both[name]
        with column:
            paragraphs = counted(len(analysis.found.ends), "paragraph")
            if analysis.corrected:
                paragraphs += f", and {len(analysis.shown.ends):,} as corrected"
            st.markdown(f"**{name}** {explanation}: {paragraphs}")
            if analysis.truth:
                _scores(analysis.truth.tally(analysis.found.ends), bool(analysis.corrected))
            _reader(analysis, f"paragraph-{name.split()[0]}", None, 255)
    lengths = {name: analysis.found.ends for name, analysis in both.items()}
    left, right = st.columns(2) if model.truth else (st.container(), None)
    if model.truth and right:
        lengths["The text's own"] = model.truth.ends
        with right:
            _curves(both)
    if model.corrected:
        lengths["As corrected"] = model.shown.ends
    with left:
        st.markdown("**Paragraph lengths**")
        ui.chart(figures.lengths_figure(lengths), "paragraph-lengths")


def _reader(analysis: Analysis, key: str, gap: int | None, height: int) -> None:
    corrected = analysis.corrected
    shown_gaps = corrected.gaps if corrected else {}

    def choose(shown: int) -> None:
        """The model has no reasons for a cut inside what it takes for one sentence."""
        model_gaps = {there: here for here, there in shown_gaps.items()}
        if chosen := model_gaps.get(shown) if corrected else shown:
            change(gap=chosen)

    ui.reader(
        analysis.shown.document,
        key=key,
        marks=figures.reader_marks(analysis.found, analysis.truth, corrected),
        highlights=figures.lost_highlights(analysis.truth) if analysis.truth else (),
        selected=gap and shown_gaps.get(gap, gap),
        on_gap=None if gap is None else choose,
        own_paragraphs=False,
        height=height,
    )


def _scores(tally: Tally, is_corrected: bool) -> None:
    whose = "The model alone: " if is_corrected else ""
    st.markdown(
        f"{whose}F1 **{tally.f1:.0%}** · precision **{tally.precision:.0%}** · "
        f"recall **{tally.recall:.0%}** · accuracy **{tally.accuracy:.0%}**",
        help=f"{counted(tally.hits, 'hit')}, {counted(tally.false, 'false break')} and "
        f"{counted(tally.missed, 'miss', 'misses')}. {_SCORES_HELP}",
    )
    if ui.is_sample():
        st.caption("The sample is model-written: these scores only illustrate.")


def _curves(analyses: dict[str, Analysis]) -> None:
    scored = {name: (each, each.truth) for name, each in analyses.items() if each.truth}
    curves = {name: each.curve(truth) for name, (each, truth) in scored.items()}
    now = {name: truth.tally(each.found.ends) for name, (each, truth) in scored.items()}
    st.markdown("**Precision and recall as the offset moves**", help="The dot is the setting now.")
    ui.chart(figures.precision_recall_figure(curves, now), "precision-recall")


def _reasons(analysis: Analysis, gap: int) -> None:
    found = analysis.found
    reasons = explain_gap(analysis.candidates, found.offset, gap)
    verdict = "Why a break here?" if gap in found.ends else "Why no break here?"
    if corrected := analysis.corrected:
        if corrected.gaps[gap] in corrected.cuts:
            verdict = "A break, as corrected. Why does the model make none?"
        elif corrected.gaps[gap] in corrected.joins:
            verdict = "No break, as corrected. Why does the model make one?"
    if reasons.forced:
        rule = "A paragraph always starts at a heading, a new speaker, a list, a table or code."
        st.markdown(f"**{verdict}** {rule}")
        return
    st.markdown(f"**{verdict}** Margin {reasons.margin:+.2f}", help=_CONTRIBUTIONS_HELP)
    before, after = (found.document.passage(i, i + 1) for i in (gap - 1, gap))
    before, after = " ".join(before.split()[-5:])[-40:], " ".join(after.split()[:5])[:40]
    st.caption(f"…{ui.escape_markdown(before)} **▍** {ui.escape_markdown(after)}…")
    ui.chart(figures.reasons_figure(reasons), "reasons")
    with st.expander(f"All features ({len(reasons.contributions)})"):
        names, contributions = (
            [name for name, _ in reasons.contributions],
            [contribution for _, contribution in reasons.contributions],
        )
        column = st.column_config.NumberColumn(format="%+.3f")
        st.dataframe(
            {"Contribution": contributions, "Feature": names},
            column_config={"Contribution": column},
        )
        st.caption(_NAMES_HELP)


def _first_free_gap(analysis: Analysis) -> int | None:
    """Return the first break that the model chose, or failing that the first gap it judged."""
    count, forced = analysis.found.ends[-1], analysis.candidates.forced
    gaps = [*analysis.found.ends[:-1], *range(1, count)]
    return next((gap for gap in gaps if gap not in forced), None)


def _margin_clicked() -> None:
    if points := st.session_state["margins"].selection.points:
        change(gap=int(points[0]["x"]))
