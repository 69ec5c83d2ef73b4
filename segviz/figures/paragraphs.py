"""The figures of the Paragraphs page, and the marks that its reader draws."""

from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go

from segviz.arrays import Floats
from segviz.figures import palette
from segviz.figures.palette import base_layout, escape
from segviz.figures.reading import Highlight, Mark
from segviz.metrics.boundaries import Tally
from segviz.paragraphs import Paragraphs
from segviz.paragraphs.corrected import Corrected
from segviz.paragraphs.explanation import Reasons, by_theme
from segviz.paragraphs.training import Progress
from segviz.paragraphs.truth import Truth

# Each outcome has a sign, a marker and a line as well as a colour.
_STYLES = {
    "no break": ("", palette.NEUTRAL, "circle-open", "solid"),
    "break": ("", palette.PARAGRAPH_COLOR, "circle", "solid"),
    "hit": ("✓", palette.GOOD, "circle", "solid"),
    "false break": ("✕ false", palette.BAD, "x", "dashed"),
    "missed": ("¶ missed", palette.MISSED, "diamond", "dotted"),
    "corrected: break": ("✎ cut", palette.ACCENT, "square", "solid"),
    "corrected: no break": ("✎ joined", palette.ACCENT, "square-open", "dashed"),
}
_DASHES = ("solid", "dash", "dot")
_MOST_STEMS = 600
_CONTRIBUTIONS_SHOWN = 5


def outcomes(
    found: Paragraphs, truth: Truth | None, corrected: Corrected | None = None
) -> list[str]:
    """Name what happened at each of the model's gaps, as one of the keys of `_STYLES`."""
    broken = set(found.ends)

    def outcome(gap: int) -> str:
        if corrected and corrected.gaps[gap] in corrected.cuts:
            return "corrected: break"
        if corrected and corrected.gaps[gap] in corrected.joins:
            return "corrected: no break"
        if truth is None or gap not in truth.scored_gaps:
            return "break" if gap in broken else "no break"
        if gap in broken:
            return "hit" if gap in truth.breaks else "false break"
        return "missed" if gap in truth.breaks else "no break"

    return [outcome(gap) for gap in range(len(found.document.sentences))]


def reader_marks(
    found: Paragraphs, truth: Truth | None, corrected: Corrected | None = None
) -> list[Mark]:
    """Return the breaks and headings, and with a truth the hits, false breaks and misses.

    With `corrected`, they are its breaks, at the gaps of its document.
    """
    names = dict(enumerate(outcomes(found, truth, corrected)))
    if corrected:
        names = {corrected.gaps[gap]: name for gap, name in names.items()}
        names |= dict.fromkeys(corrected.cuts, "corrected: break")
    document = (corrected.paragraphs if corrected else found).document
    marks = [Mark(heading.sentence, heading.title) for heading in document.headings]
    # A heading inside a joined paragraph has no place, here or in the download.
    marks = [mark for mark in marks if not (corrected and mark.gap in corrected.joins)]
    titled = {mark.gap for mark in marks}
    for gap, outcome in sorted(names.items()):
        if outcome != "no break" and gap not in titled:
            label, color, _, line = _STYLES[outcome]
            kind = "badge" if outcome in ("missed", "corrected: no break") else "break"
            marks.append(Mark(gap, label, color, kind, line, outcome))  # type: ignore[arg-type]
    return marks


def lost_highlights(truth: Truth) -> list[Highlight]:
    """Mark the first letter after each true break that lies inside a sentence."""
    title = "Missed: the author broke here, where no sentence was found to end"
    return [Highlight(at, at + 1, palette.MISSED, "dotted", title) for at in truth.lost]


def margin_figure(
    found: Paragraphs,
    margins: Floats,
    truth: Truth | None,
    selected: int | None,
    corrected: Corrected | None = None,
) -> go.Figure:
    """Plot by how much the model's break wins or loses at each gap. A point's x is its gap."""
    names = np.array(outcomes(found, truth, corrected))
    free = np.flatnonzero(np.isfinite(margins))
    short = len(free) <= _MOST_STEMS
    figure = go.Figure(layout=base_layout(185, dragmode=False, clickmode="event+select"))
    if short:
        stems = {"marker_color": palette.with_opacity(palette.NEUTRAL, 0.4), "width": 0.25}
        keep = {"unselected_marker_opacity": 1, "hoverinfo": "none", "showlegend": False}
        figure.add_bar(x=free, y=margins[free], **stems, **keep)
    for name, (_, color, symbol, _) in _STYLES.items():
        gaps = free[names[free] == name]
        if not len(gaps):
            continue
        openings = [_opening(found, gap) for gap in gaps.tolist()]
        figure.add_trace(
            (go.Scatter if short else go.Scattergl)(
                x=gaps,
                y=margins[gaps],
                name=name,
                showlegend=True,
                mode="markers",
                marker={"color": color, "symbol": symbol, "size": 7 if short else 4},
                unselected={"marker": {"opacity": 1}},
                text=openings,
                hovertemplate=f"{name}, margin %{{y:+.2f}}<br>before: %{{text}}<extra></extra>",
            )
        )
    if selected is not None:
        figure.add_vline(selected, line={"color": palette.ACCENT, "width": 2}, layer="below")
    figure.update_xaxes(title="Sentence")
    figure.update_xaxes(range=[0, len(margins)], zeroline=False)
    figure.update_yaxes(title="Margin", zerolinecolor=palette.NEUTRAL, fixedrange=True)
    return figure


def reasons_figure(reasons: Reasons) -> go.Figure:
    """Plot what each theme adds to a break's score. Hovering names its strongest features."""
    themes = by_theme(reasons.contributions)
    totals = {
        theme: sum(contribution for _, contribution in contributions)
        for theme, contributions in themes.items()
    }
    order = sorted(totals, key=lambda theme: -totals[theme])
    values = [totals[theme] for theme in order]
    details = [
        "<br>".join(
            f"{contribution:+.2f}  {escape(name)}"
            for name, contribution in themes[theme][:_CONTRIBUTIONS_SHOWN]
        )
        for theme in order
    ]
    reach = 1.7 * max(map(abs, values), default=1.0)
    figure = go.Figure(
        layout=base_layout(22 * len(order) + 50, margin={"t": 4, "b": 34}, dragmode=False)
    )
    figure.add_bar(
        x=values,
        y=order,
        orientation="h",
        marker_color=[palette.GOOD if value > 0 else palette.BAD for value in values],
        text=[f"{value:+.2f}" for value in values],
        textposition="outside",
        cliponaxis=False,
        customdata=details,
        hovertemplate="%{customdata}<extra></extra>",
    )
    figure.update_yaxes(autorange="reversed", showgrid=False, showline=False, dtick=1)
    figure.update_xaxes(range=[-reach, reach], showticklabels=False, zeroline=True)
    figure.update_xaxes(title="← against a break · for →", showline=False)
    figure.update_xaxes(zerolinecolor=palette.NEUTRAL)
    return figure


def precision_recall_figure(
    curves: Mapping[str, Mapping[float, Tally]], current: Mapping[str, Tally]
) -> go.Figure:
    """Plot each model's precision against its recall as the offset moves, and where it is now."""
    figure = go.Figure(layout=base_layout(265))
    for number, (name, curve) in enumerate(curves.items()):
        points = {offset: tally for offset, tally in curve.items() if tally.hits + tally.false}
        color = palette.SERIES[number]
        figure.add_scatter(
            x=[tally.recall for tally in points.values()],
            y=[tally.precision for tally in points.values()],
            customdata=[(offset, tally.f1) for offset, tally in points.items()],
            name=name,
            mode="lines",
            line={"color": color, "dash": _DASHES[number]},
            hovertemplate="offset %{customdata[0]:+.1f}: F1 %{customdata[1]:.0%}<extra></extra>",
        )
        figure.add_scatter(
            x=[current[name].recall],
            y=[current[name].precision],
            mode="markers",
            marker={"color": color, "size": 11, "symbol": ("circle", "square")[number]},
            showlegend=False,
            hovertemplate=f"now: F1 {current[name].f1:.0%}<extra></extra>",
        )
    figure.update_xaxes(title="Recall", range=[0, 1.03], tickformat=".0%")
    figure.update_yaxes(title="Precision", range=[0, 1.05], tickformat=".0%")
    return figure


def lengths_figure(segmentations: Mapping[str, Sequence[int]]) -> go.Figure:
    """Plot how many paragraphs of each length every segmentation has."""
    edges = (1, 2, 3, 4, 5, 6, 8, 11, 16, 26)
    labels = ["1", "2", "3", "4", "5", "6–7", "8–10", "11–15", "16–25", "26+"]
    figure = go.Figure(layout=base_layout(265, barmode="group"))
    for number, (name, ends) in enumerate(segmentations.items()):
        counts = np.histogram(np.diff([0, *ends]), [*edges, np.inf])[0]
        color = (*palette.SERIES[:2], palette.NEUTRAL, palette.PARAGRAPH_COLOR)[number]
        pattern = {"shape": ("", "/", ".", "x")[number], "fillmode": "overlay", "size": 5}
        figure.add_bar(x=labels, y=counts, name=name, marker={"color": color, "pattern": pattern})
    figure.update_xaxes(title="Sentences in the paragraph", type="category")
    figure.update_yaxes(title="Paragraphs")
    return figure


def held_out_figure(history: Sequence[Progress]) -> go.Figure:
    """Plot the learning curve: held-out F1 by pass, one line for each run."""
    figure = go.Figure(layout=base_layout(260))
    trials = [step for step in history if step.held_out_f1 is not None]
    choices = list(dict.fromkeys(step.c for step in trials))
    for number, c in enumerate(choices):
        runs = dict.fromkeys(step.run for step in trials if step.c == c)
        for order, run in enumerate(runs):
            steps = [step for step in trials if step.run == run]
            figure.add_scatter(
                x=[step.number for step in steps],
                y=[step.held_out_f1 for step in steps],
                name=f"C = {c:g}",
                legendgroup=str(c),
                showlegend=order == 0,
                mode="lines+markers",
                marker_size=4,
                line={"color": palette.SERIES[number], "dash": _DASHES[number % len(_DASHES)]},
            )
    figure.update_xaxes(title="Pass over the text")
    figure.update_yaxes(title="F1 on the held-out third", range=[0, 1], tickformat=".0%")
    return figure


def _opening(found: Paragraphs, gap: int) -> str:
    words = " ".join(found.document.passage(gap, gap + 1).split())
    return escape(words if len(words) <= 50 else words[:49] + "…")
